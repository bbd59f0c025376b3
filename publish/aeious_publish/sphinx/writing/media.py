"""Finds the pictures that Sphinx misses: in HTML tags, in other folders, or with escaped names."""

import re
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util import logging
from sphinx.util.osutil import relative_uri

from aeious_publish.sphinx.writing.names import file_called
from aeious_publish.theme.assets import THEME

logger = logging.getLogger(__name__)

_SOURCE = re.compile(
    r"""(<(?:img|audio|video|source)\b[^>]*?\ssrc\s*=\s*)("[^"]*"|'[^']*'|[^\s>]+)""", re.IGNORECASE
)
_ELSEWHERE = re.compile(r"(https?:)?//")
_NOT_SHOWN = re.compile(r"(?is)<!--.*?-->|<script\b.*?</script>")
_SIZE = re.compile(r"(?:^|\|)\s*(?P<width>\d+)(?:x\d+)?\s*$")  # as in ![A map|300](map.png)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _collect, priority=400)  # before Sphinx looks for the files
    app.connect("doctree-resolved", _point_at_copies)


def _collect(app: Sphinx, doctree: nodes.document) -> None:
    page = app.env.docname
    for image in doctree.findall(nodes.image):
        if _ELSEWHERE.match(image["uri"]):
            _report_elsewhere(page, image["uri"])
        elif file := _file(app, page, image["uri"]):
            image["uri"] = f"/{file}"
        elif not image["uri"].startswith("data:"):
            name = unquote(image["uri"])
            found = file_called(app.env, name)
            image["uri"] = f"/{found}" if found else name  # Sphinx reports one that is missing
        if size := _SIZE.search(image.get("alt", "")):
            image["width"] = size["width"]
            image["alt"] = image["alt"][: size.start()] or Path(image["uri"]).stem
    for raw in doctree.findall(nodes.raw):
        for address in map(_address, _SOURCE.finditer(_NOT_SHOWN.sub("", raw.astext()))):
            if file := _file(app, page, address):
                app.env.images.add_file(page, file)
                app.env.note_dependency(file)
            elif _ELSEWHERE.match(address):
                _report_elsewhere(page, address)
            elif address and not (address.startswith("data:") or _is_copied(app, page, address)):
                logger.warning(f"{unquote(address)} was not found.", location=(page, raw.line))


def _report_elsewhere(page: str, address: str) -> None:
    print(f"{page}: {address} is on another host, so it is missing offline.")


def _is_copied(app: Sphinx, page: str, address: str) -> bool:
    """Whether it is in one of the folders that go into the site whole."""
    name = Path(app.env.relfn2path(_path(address), page)[0])
    places = [Path(app.srcdir, extra) for extra in app.config.html_extra_path]
    if name.is_relative_to("_static"):
        name = name.relative_to("_static")
        places = [THEME / "static", *(Path(app.srcdir, s) for s in app.config.html_static_path)]
    return any((place / name).is_file() or place.name == str(name) for place in places)


def _path(address: str) -> str:
    """Less any "?raw=true" or "#t=30"."""
    return unquote(urlsplit(address).path)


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
        place = urlsplit(_address(tag)).fragment
        return f'{tag[1]}"{folder}/{quote(name)}{place and "#" + escape(place)}"'

    for raw in doctree.findall(nodes.raw):
        raw[:] = [nodes.Text(_SOURCE.sub(copied, raw.astext()))]


def _address(tag: re.Match[str]) -> str:
    return unescape(tag[2].strip("\"'"))


def _file(app: Sphinx, page: str, address: str) -> str | None:
    """The author's file at this address, as Sphinx names it."""
    if address.startswith("data:") or _ELSEWHERE.match(address):
        return None
    places = (app.env.relfn2path(name, page) for name in (unquote(address), _path(address)))
    return next((name for name, path in places if Path(path).is_file()), None)
