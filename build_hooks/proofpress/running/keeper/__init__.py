"""The process that stands above a proof on Linux: it sees what the proof opens, and ends strays.

It knows no language, and uses the standard library alone.
"""
