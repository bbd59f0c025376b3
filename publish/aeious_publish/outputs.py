"""Finds the calculators among a page's cell outputs, and refuses widgets that would be dead."""

import re
from html import unescape
from urllib.parse import parse_qsl, urlsplit

from docutils import nodes
from sphinx.util import logging

from aeious_widgets.live.spec import Spec

logger = logging.getLogger(__name__)

_WIDGET = "application/vnd.jupyter.widget-view+json"
_SPEC = re.compile(r'<form [^>]*data-spec="([^"]*)"')
_LOADER = re.compile(r'<a href="([^"]*)"[^>]* data-loads="([^"]*)"')


def calculators(doctree: nodes.document) -> list[tuple[nodes.raw, Spec]]:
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


def warn_of_bare_widgets(doctree: nodes.document) -> None:
    for bundle in doctree.findall(nodes.container):
        if bundle.get("nb_element") == "mime_bundle":
            forms = {
                form["mime_type"]: form
                for form in bundle.findall(nodes.container, False)
                if "mime_type" in form
            }
            if _WIDGET in forms and "text/html" not in forms:
                name = forms["text/plain"].astext().split("(")[0]
                logger.warning(
                    f"{name} is shown outside a calculator, so it would do nothing on the site. "
                    "Return it from a @calculator function in a file under calculators/.",
                    location=bundle,
                )
