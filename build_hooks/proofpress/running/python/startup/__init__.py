"""What is on the PYTHONPATH of a listed proof's child Pythons, whichever their version."""
