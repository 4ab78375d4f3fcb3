"""Records and sources as git has them from earlier commits."""
