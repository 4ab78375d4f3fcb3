"""The Markdown extension for Zensical. Under MkDocs it does nothing."""

from markdown import Extension, Markdown

from proofpress.hosts.export import zensical_session
from proofpress.hosts.zensical.internals import is_running


class ProofpressExtension(Extension):
    """Wraps a page's whole conversion: postprocessors also run on headings, for their anchors."""

    def extendMarkdown(self, md: Markdown) -> None:
        if is_running():
            convert = md.convert
            md.convert = lambda source: zensical_session().convert(md, source, convert)  # type: ignore[method-assign]
