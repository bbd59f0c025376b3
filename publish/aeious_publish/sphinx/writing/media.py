"""Finds the pictures that Sphinx misses: those in HTML tags, and those whose names are escaped."""

import re
from html import unescape
from pathlib import Path
from urllib.parse import quote, unquote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.osutil import relative_uri

_SOURCE = re.compile(
    r"""(<(?:img|audio|video|source)\b[^>]*?\ssrc\s*=\s*)("[^"]*"|'[^']*'|[^\s>]+)""", re.IGNORECASE
)
_ELSEWHERE = re.compile(r"(https?:)?//")


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _collect, priority=400)  # before Sphinx looks for the files
    app.connect("doctree-resolved", _point_at_copies)


def _collect(app: Sphinx, doctree: nodes.document) -> None:
    page = app.env.docname
    for image in doctree.findall(nodes.image):
        if _ELSEWHERE.match(image["uri"]):
            _report(page, image["uri"])
        elif _file(app, page, image["uri"]):
            image["uri"] = unquote(image["uri"])
    for raw in doctree.findall(nodes.raw):
        for address in map(_address, _SOURCE.finditer(raw.astext())):
            if file := _file(app, page, address):
                app.env.images.add_file(page, file)
                app.env.note_dependency(file)
            elif not address.startswith("data:"):
                _report(page, address)


def _report(page: str, address: str) -> None:
    fault = "is on another host, so it is missing offline"
    print(f"{page}: {address} {fault if _ELSEWHERE.match(address) else 'was not found'}.")


def _point_at_copies(app: Sphinx, doctree: nodes.document, page: str) -> None:
    builder = app.builder
    if not isinstance(builder, StandaloneHTMLBuilder):
        return

    def copied(tag: re.Match[str]) -> str:
        file = _file(app, page, _address(tag))
        if file is None or file not in app.env.images:
            return tag[0]
        builder.images[file] = name = app.env.images[file][1]
        folder = relative_uri(builder.get_target_uri(page), builder.imagedir)
        return f'{tag[1]}"{folder}/{quote(name)}"'

    for raw in doctree.findall(nodes.raw):
        raw[:] = [nodes.Text(_SOURCE.sub(copied, raw.astext()))]


def _address(tag: re.Match[str]) -> str:
    return unescape(tag[2].strip("\"'"))


def _file(app: Sphinx, page: str, address: str) -> str | None:
    """The author's file at this address, as Sphinx names it."""
    if address.startswith("data:") or _ELSEWHERE.match(address):
        return None
    name, path = app.env.relfn2path(unquote(address), page)
    return name if Path(path).is_file() else None
