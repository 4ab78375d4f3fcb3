"""All that is a listed proof's own: the real tree, its outputs, and programs other than Python."""
