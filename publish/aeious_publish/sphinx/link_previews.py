"""What a chat shows for a link to a page: its Open Graph title, description and picture.

They are read from the page as a reader first sees it. sphinxext-opengraph reads the document tree,
and so would quote a closed fold or hidden text.
"""

import os
import textwrap
from typing import Any
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from sphinx.application import Sphinx
from sphinx.config import Config

from aeious_publish.sphinx.sections import HIDDEN

ADDRESS_VARIABLE = "AEIOUS_SITE_URL"
_LONGEST = 200
# An author's own styles can hide anything that has a class or a style.
_MAY_BE_HIDDEN = (
    "div, details, script, style, [style]:not(img), img[style*=none], img[style*=hidden], "
    "p[class], span[class]:not(.computed, .computed *, .pre, .std, .xref)"
)
_PARAGRAPHS = "section > p"
_PICTURES = ":is(section, section > a, section > :is(p, figure), section > figure > a) > img"
_CHATS_SHOW = (".png", ".jpg", ".jpeg", ".gif", ".webp")


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _take_address)
    app.connect("html-page-context", _describe, priority=900)


def preview_of(body: str) -> tuple[str, list[str]]:
    """The first paragraph and the pictures that stand in the open, before the second heading."""
    opening = BeautifulSoup("<section".join(body.split("<section")[:2]), "html.parser")
    for hidden in opening.select(f"{HIDDEN}, {_MAY_BE_HIDDEN}"):
        hidden.extract()
    pictures = [str(picture.get("src", "")) for picture in opening.select(_PICTURES)]
    paragraphs = (one.get_text().strip() for one in opening.select(_PARAGRAPHS))
    return textwrap.shorten(next(filter(None, paragraphs), ""), _LONGEST, placeholder="…"), pictures


def _take_address(app: Sphinx, config: Config) -> None:
    if address := config.html_baseurl or os.environ.get(ADDRESS_VARIABLE):
        config.html_baseurl = f"{address.rstrip('/')}/"


def _describe(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    description, pictures = preview_of(context.get("body", "") if doctree else "")
    own = (context.get("meta") or {}).get("description")
    context["description"] = own or description or f"A page of {app.config.html_title}."
    if address := context.get("pageurl"):
        pictures += [context.get("logo_url") or "", context["pathto"]("_static/icon-512.png", 1)]
        served = (one for one in pictures if not urlsplit(one).netloc)
        picture = next(one for one in served if one.lower().endswith(_CHATS_SHOW))
        context["preview_picture"] = urljoin(address, picture)
