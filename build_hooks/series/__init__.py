"""Macros and hooks that only the series uses."""
