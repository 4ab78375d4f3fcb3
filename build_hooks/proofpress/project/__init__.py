"""What an author has set up: options, scripts and their headers. It needs no MkDocs."""
