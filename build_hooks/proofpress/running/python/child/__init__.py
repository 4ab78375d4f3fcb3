"""Code that runs inside a proof's process. It uses the standard library alone."""
