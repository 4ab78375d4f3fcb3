"""From documents and records to output: HTML and downloads."""
