"""A chart's geometry and its SVG, for a page and for a file of its own."""
