"""A link as people paste it: whole or in part, from any host, and as mail or chat has left it."""

import re
from urllib.parse import unquote

_KINDS = ("rules", "character", "night")

# A mail program breaks a long line, and a reply puts > before each piece.
_WRAPPING = re.compile(r"[\s>\u00ad\u200b\ufeff]+")
_PARCEL = rf"(?:{'|'.join(_KINDS)})[0-9]{{1,6}}\.[\w-]*+(?:\.[0-9a-f]{{0,8}})?"
_IN_LINK = re.compile(rf"\.link=({_PARCEL}|[\w.-]*+)", re.ASCII)
_ALONE = re.compile(_PARCEL, re.ASCII)
_PAGE = re.compile(
    r"/(?P<page>(?:aeious|altreal|reference)/[\w-]{1,80}+)"
    r"(?:\.html|(?![\w/-]|\.\w))"  # some hosts drop .html
    r"(?P<inputs>[?#][\w.~%&=+*#-]*+)?",
    re.ASCII,
)


def parcel_in(pasted: str) -> str | None:
    """It may still be cut off or damaged."""
    # A mail service may hide the whole link inside one of its own.
    text = unquote(_WRAPPING.sub("", pasted))
    if found := _IN_LINK.search(text):
        return found[1]
    found = None if _PAGE.search(text) else _ALONE.search(text)
    return found[0] if found else None


def page_in(pasted: str) -> str | None:
    """The part of a link that is the same on every site: its page, and the inputs it carries."""
    found = _PAGE.search(_WRAPPING.sub("", pasted))
    return f"{found['page']}.html{found['inputs'] or ''}".rstrip(".") if found else None
