"""From a page's source to its document: the author's API, and all use of the page's Jinja."""
