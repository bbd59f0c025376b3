"""Turns a picture that was pasted into a notebook's cell into a file like any other."""

import base64
import mimetypes
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from docutils import nodes
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from aeious_publish.cache import digest
from aeious_publish.sphinx.writing import markdown

_ADDRESS = re.compile(r"""attachment:((?<=["']attachment:)[^"']+|[^"'>\s]+)""")


def setup(app: Sphinx) -> None:
    markdown.use(_plugin)


def _plugin(parser: MarkdownIt) -> None:
    markdown.render_with(parser, "nb_cell_markdown", _render_cell)


def _render_cell(renderer: Any, token: SyntaxTreeNode) -> None:
    """Cell by cell, since each may have its own image.png."""
    renderer.render_nb_cell_markdown(token)
    pasted = renderer.nb_client.notebook.cells[token.meta["index"]].get("attachments")
    if not pasted:
        return

    def saved(address: re.Match[str]) -> str:
        forms = pasted.get(address[1]) or pasted.get(unquote(address[1]))
        return _save(renderer.sphinx_env, *next(iter(forms.items()))) if forms else address[0]

    for image in renderer.document.findall(nodes.image):
        image["uri"] = _ADDRESS.sub(saved, image["uri"])
    for raw in renderer.document.findall(nodes.raw):
        raw[:] = [nodes.Text(_ADDRESS.sub(saved, raw.astext()))]


def _save(env: BuildEnvironment, media_type: str, data: str) -> str:
    is_text = data.lstrip().startswith("<")  # an SVG may be stored as it is
    content = data.encode() if is_text else base64.b64decode(data)
    suffix = mimetypes.guess_extension(media_type) or f".{media_type.partition('/')[2]}"
    file = Path(env.doctreedir, "pasted", digest({"": content}) + suffix)
    if not file.exists():  # a newer file would make the page run again
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(content)
    return quote("/" + Path(os.path.relpath(file, env.srcdir)).as_posix())
