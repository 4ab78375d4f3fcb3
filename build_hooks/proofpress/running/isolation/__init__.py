"""Environments of their own for `isolated` proofs, which uv makes from their dependencies."""
