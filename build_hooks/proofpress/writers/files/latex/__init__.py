"""Named values as LaTeX macros."""
