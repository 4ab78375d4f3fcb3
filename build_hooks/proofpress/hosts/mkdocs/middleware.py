"""Stands in front of the preview's server, to see which page is open and to fill in its waits."""

import json
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import unquote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from proofpress.writers.html.waiting import ADDRESS, WaitingWriter, Waits

_LONGEST_QUESTION = 1_000_000  # bytes

Headers = list[tuple[str, str]]


class Middleware:
    """A WSGI application around the host's own."""

    def __init__(
        self, host: WSGIApplication, opened: Callable[[str], None], waits: Callable[[], Waits]
    ) -> None:
        """`opened` is told the path of whatever a browser asks for, or is still showing."""
        self._host, self._opened, self._waits = host, opened, waits
        self._writer = WaitingWriter()

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"].encode("latin-1").decode("utf-8", "ignore")
        if path == ADDRESS:
            return self._answer(environ, start)
        if path.startswith("/livereload/"):
            self._opened(unquote(urlsplit(environ.get("HTTP_REFERER", "")).path))
            return self._host(environ, start)
        self._opened(path)
        if not path.endswith(("/", ".html")):
            return self._host(environ, start)
        return self._page(environ, start)

    def _page(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        begun: list[tuple[str, Headers]] = []

        def hold_back(status: str, headers: Headers, *_: Any) -> Any:
            begun.append((status, headers))

        chunks = self._host(environ, hold_back)
        try:
            body = b"".join(chunks)
        finally:
            if hasattr(chunks, "close"):
                chunks.close()
        status, headers = begun[-1]
        if status.startswith("200"):
            html = self._writer.page(body.decode("utf-8", "surrogateescape"), self._waits())
            body = html.encode("utf-8", "surrogateescape")
        return _send(start, status, headers, body)

    def _answer(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        """The open page sends the keys of its marks, and gets their texts and the panel."""
        try:
            length = int(environ.get("CONTENT_LENGTH") or 0)
            question = environ["wsgi.input"].read(max(0, min(length, _LONGEST_QUESTION)))
            keys = list(map(str, json.loads(question)))
        except (ValueError, TypeError, RecursionError):
            return _send(start, "400 Bad Request", [], b"Send a JSON list of keys.")
        waits = self._waits()
        answer = {
            "marks": self._writer.marks(keys, waits),
            "panel": self._writer.panel(keys, waits),
        }
        headers = [("Content-Type", "application/json")]
        return _send(start, "200 OK", headers, json.dumps(answer).encode())


def _send(start: StartResponse, status: str, headers: Headers, body: bytes) -> list[bytes]:
    others = [(name, value) for name, value in headers if name.lower() != "content-length"]
    start(status, [*others, ("Content-Length", str(len(body)))])
    return [body]
