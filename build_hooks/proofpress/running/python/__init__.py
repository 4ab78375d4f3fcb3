"""All that is Python's own: the code inside a proof's process, imports, and warm starts."""
