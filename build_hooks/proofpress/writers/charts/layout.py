"""Lays a chart out at a width."""

from proofpress.document.nodes import Chart
from proofpress.writers.charts import bars, dots
from proofpress.writers.charts.scene import Scene
from proofpress.writers.charts.series import Words


def lay_out(chart: Chart, width: int, t: Words) -> Scene:
    return bars.lay_out(chart, width, t) if chart.kind == "bar" else dots.lay_out(chart, width, t)
