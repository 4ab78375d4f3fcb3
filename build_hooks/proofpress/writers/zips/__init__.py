"""Zips that run as unpacked."""
