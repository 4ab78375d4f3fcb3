"""The plugin's released address."""

from proofpress.hosts.mkdocs.plugin import ProofpressPlugin

__all__ = ["ProofpressPlugin"]
