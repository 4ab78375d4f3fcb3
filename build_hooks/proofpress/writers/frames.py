"""A saved HTML page, such as Plotly's or Altair's, wrapped so that it never has the site's origin."""

from html import escape

# Runs inside, and tells the site's page how tall the content is. See `proofpress.js`.
_MEASURE = """
<style>
html,body{margin:0}body{background:#fff}
.vega-embed.vega-embed{display:flex;justify-content:safe center;width:100%;padding-block:10px}
</style>
<script>addEventListener("load", () => {
  const tell = () => top.postMessage({proofpressHeight: Math.ceil(scrollY + innerHeight
    - document.documentElement.clientHeight
    + Math.max(0, ...[...document.body.children].map((it) => it.getBoundingClientRect().bottom)))}, "*");
  const observer = new ResizeObserver(tell);
  for (const it of document.body.children) observer.observe(it);
})</script>
"""


def framed(content: bytes, title: str) -> bytes:
    """A page that holds only a sandboxed frame, so it is as harmless when opened by itself."""
    inner = content.decode("utf-8-sig", "replace") + _MEASURE
    quoted = inner.replace("&", "&amp;").replace('"', "&quot;").replace("<", "&lt;")
    return (
        '<!doctype html>\n<html><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width"><meta name="robots" content="noindex">'
        f"<title>{escape(title)}</title>"
        "<style>html,body,iframe{display:block;width:100%;height:100%;margin:0;border:0}</style>"
        f'</head>\n<body><iframe sandbox="allow-scripts" title="{escape(title)}" srcdoc="{quoted}">'
        "</iframe></body></html>\n"
    ).encode()
