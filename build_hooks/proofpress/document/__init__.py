"""What a page says, as frozen nodes. No Jinja and no HTML."""
