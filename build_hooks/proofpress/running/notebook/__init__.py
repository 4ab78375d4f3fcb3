"""Jupyter notebooks. `run_notebook` drives a kernel; only that kernel's processes are watched."""
