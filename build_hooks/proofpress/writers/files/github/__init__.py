"""Markdown as GitHub shows it."""
