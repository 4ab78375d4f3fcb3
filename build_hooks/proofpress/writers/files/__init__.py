"""A document as one file that stands by itself, for `proofpress render`."""
