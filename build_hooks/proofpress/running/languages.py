"""The languages that a job can be in. A new one is a row here, and a launcher."""

from collections.abc import Callable, Mapping

from proofpress.running.launch import Launcher
from proofpress.running.processes import Scratch
from proofpress.running.python.launcher import PythonLauncher

# The keys are what `Job.language` holds.
LANGUAGES: Mapping[str, Callable[[Scratch], Launcher]] = {
    "python": PythonLauncher,
}
