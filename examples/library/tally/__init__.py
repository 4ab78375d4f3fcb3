"""Counts the values of one field in a JSON Lines log, without parsing the rest."""

import re
from collections import Counter


def count(log: bytes, field: str) -> Counter[str]:
    """For a field that holds a plain string, and whose name no other key has."""
    pattern = rb'"%s": ?"([^"\\]*)"' % re.escape(field.encode())
    found = Counter(re.findall(pattern, log))
    return Counter({value.decode(): times for value, times in found.items()})
