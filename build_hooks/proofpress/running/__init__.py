"""From scripts to records: what must run, running it, and seeing what it used."""
