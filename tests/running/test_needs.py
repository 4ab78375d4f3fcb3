"""Which GPU a proof would get, told from a stand-in for `nvidia-smi`."""

import os
import subprocess
import sys

import pytest

NVIDIA_SMI = """#!/bin/sh
if [ "$1" = -L ]; then
  echo 'GPU 0: Small (UUID: GPU-aa11)'
  echo 'GPU 1: Large (UUID: GPU-aa22)'
  echo '  MIG 1g.5gb      Device  0: (UUID: MIG-cc33)'
else
  printf 'Small\\nLarge\\n'
fi
"""
ASK = """
from proofpress.records.machine import gpu_name
from proofpress.running.needs import unmet
print(gpu_name(), not unmet(["cuda"], []), not unmet(["cuda"], ["torch"]), sep="|")
"""
CUDA, ROCM = "cuda: Optional[str] = '13.0'\nhip = None", "cuda = None\nhip = '6.4'"
CONDA_CPU = "__version__ = '2.14.1'\ncuda: Optional[str] = None\nhip: Optional[str] = None"


@pytest.mark.parametrize(
    ("devices", "torch", "answer"),
    [
        (None, CUDA, "Small|True|True"),
        ("1", ROCM, "Large|True|True"),
        ("1,0", CONDA_CPU, "Large|True|False"),
        ("GPU-aa2", CUDA, "Large|True|True"),
        ("MIG-cc33", CUDA, "Large MIG 1g.5gb|True|True"),
        *((hidden, CUDA, "|False|False") for hidden in ("7", "7,0", "none", "-1", "", "GPU-aa")),
    ],
)
def test_the_gpu_is_the_first_that_cuda_can_see(tmp_path, devices, torch, answer):
    (tool := tmp_path / "nvidia-smi").write_text(NVIDIA_SMI)
    tool.chmod(0o755)
    (tmp_path / "torch").mkdir()
    (tmp_path / "torch/__init__.py").write_text("raise SystemExit('imported')")
    (tmp_path / "torch/version.py").write_text(torch)
    env = {name: value for name, value in os.environ.items() if name != "CUDA_VISIBLE_DEVICES"}
    env |= {"PATH": f"{tmp_path}:/usr/bin:/bin", "PYTHONPATH": str(tmp_path)}
    if devices is not None:
        env["CUDA_VISIBLE_DEVICES"] = devices
    assert (
        subprocess.check_output([sys.executable, "-c", ASK], env=env, text=True).strip() == answer
    )
