"""Finds the calculators and other widgets among a page's cell outputs."""

import re
from html import unescape
from urllib.parse import parse_qsl, urlsplit

from docutils import nodes

from aeious_widgets.live.spec import Spec

_WIDGET = "application/vnd.jupyter.widget-view+json"
_SPEC = re.compile(r'<form [^>]*data-spec="([^"]*)"')
_LOADER = re.compile(r'<a href="([^"]*)"[^>]* data-loads="([^"]*)"')


def calculators(doctree: nodes.Element) -> list[tuple[nodes.raw, Spec]]:
    found = ((node, _SPEC.match(node.astext())) for node in doctree.findall(nodes.raw))
    return [(node, Spec.from_json(unescape(match[1]))) for node, match in found if match]


def example_links(doctree: nodes.document, calculator: str) -> list[dict[str, str]]:
    """The inputs that each worked example loads into the calculator with this id."""
    html, prefix = "".join(node.astext() for node in doctree.findall(nodes.raw)), f"{calculator}."
    queries = (
        parse_qsl(urlsplit(unescape(address)).query, keep_blank_values=True)
        for address, target in _LOADER.findall(html)
        if unescape(target) == calculator
    )
    return [
        {key.removeprefix(prefix): text for key, text in query if key.startswith(prefix)}
        for query in queries
    ]


def has_bare_widget(cell: nodes.Element) -> bool:
    """A calculator's output is its HTML, so any widget that is left is the cell's own."""
    return any(form.get("mime_type") == _WIDGET for form in cell.findall(nodes.container))
