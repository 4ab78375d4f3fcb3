"""Gives the plugin the import path that its entry point names."""

from proofpress.hosts.importing import garbage_collection_paused

with garbage_collection_paused():
    from proofpress.hosts.mkdocs.plugin import ProofpressPlugin

__all__ = ["ProofpressPlugin"]
