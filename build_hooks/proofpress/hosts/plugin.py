"""Gives the plugin the import path that its entry point names."""

from proofpress.hosts.mkdocs.plugin import ProofpressPlugin

__all__ = ["ProofpressPlugin"]
