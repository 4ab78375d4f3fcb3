"""A chart's geometry and its SVG, for a page and for a file of its own."""

from proofpress.writers.charts.standalone import standalone_svg

__all__ = ["standalone_svg"]
