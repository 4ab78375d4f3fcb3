"""Zensical loads no plugins, so it renders from an export."""
