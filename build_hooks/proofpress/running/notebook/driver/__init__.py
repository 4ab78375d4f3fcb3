"""Drives a kernel. Readers get these files in zips, so they import nothing of ours."""
