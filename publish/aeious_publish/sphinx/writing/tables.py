"""Puts each table in a box of its own, which scrolls when the table is wider than the page."""

import re

from docutils import nodes
from sphinx.application import Sphinx

_BOX = '<div class="wide" tabindex="0">'
# The book's own outputs fit a phone, and a script's tables are its own affair.
_LEFT_ALONE = re.compile(r'class="[^"]*\b(calculator|printed)\b|<script')


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _box_tables)


def _box_tables(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for raw in doctree.findall(nodes.raw):
        if not _LEFT_ALONE.search(html := raw.astext()):
            html = re.sub(r"(?i)<table\b", rf"{_BOX}\g<0>", html)
            raw[:] = [nodes.Text(re.sub(r"(?i)</table>", r"\g<0></div>", html))]
    for table in list(doctree.findall(nodes.table)):
        opening, closing = (nodes.raw("", tag, format="html") for tag in (_BOX, "</div>"))
        table.parent.replace(table, [opening, table, closing])
