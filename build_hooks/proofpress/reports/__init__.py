"""From documents to findings: problems, the audit and diffs."""
