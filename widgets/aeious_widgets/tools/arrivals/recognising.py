"""Which of our files or links something is. The content decides, whatever a file is called."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from aeious import RulesError
from aeious.settings.house_rules import text_of
from aeious.table.documents import document_in
from aeious.table.night import NIGHT
from aeious.table.shared_character import is_character
from aeious_widgets.kit.link_text import kind_of, unpack
from aeious_widgets.tools.arrivals.pasted import page_in, parcel_in

_LONGEST_LINK = 3_000_000
_FIRST_LINE = re.compile(r"^[ \t]*+([^#\s].{0,200})", re.MULTILINE)
_TOML = re.compile(r"""\[\[?[\w. "']+\]\]?\s*(#|$)|[\w."'$-]+[ \t]*=""")
_LINK = re.compile(r"\s*+(<?https?://|\S{0,300}\.link=|[a-z]{1,20}[0-9]\.[\w-]{16})")


class Kind(StrEnum):
    RULES = "rules"
    CHARACTER = "character"
    NIGHT = "night"
    FIGHT = "fight"
    BACKUP = "backup"
    PAGE = "page"
    """A link to a page or to a calculator's inputs."""


@dataclass(frozen=True)
class Recognised:
    kind: Kind
    text: str
    document: dict[str, Any] = field(default_factory=dict)
    """If the text is JSON."""


def in_file(name: str, content: bytes) -> Recognised | None:
    """None if it is no file of ours."""
    try:
        text = text_of(content)
    except RulesError:
        if name.casefold().endswith((".toml", ".json")):
            raise
        return None
    if text.lstrip().startswith("{"):
        return _in_json(text)
    if _LINK.match(text):
        return in_link(text)
    first = _FIRST_LINE.search(text)
    if name.casefold().endswith(".toml") or (first and _TOML.match(first[1])):
        return Recognised(Kind.RULES, text)
    return None


def in_link(pasted: str) -> Recognised:
    if len(pasted) > _LONGEST_LINK:
        raise RulesError("This is far too long for a link. Ask for the file.")
    if (parcel := parcel_in(pasted)) is not None:
        return in_parcel(parcel)
    if page := page_in(pasted):
        return Recognised(Kind.PAGE, page)
    raise RulesError("This link is cut off, or is not from this book. Ask for it again.")


def in_parcel(parcel: str) -> Recognised:
    text = unpack(kind := kind_of(parcel), parcel)
    if kind == Kind.RULES:
        return Recognised(Kind.RULES, text)
    if kind in (Kind.CHARACTER, Kind.NIGHT) and (found := _in_json(text)).kind == kind:
        return found
    raise RulesError("This link has nothing to add to your table.")


def _in_json(text: str) -> Recognised:
    document = document_in(text)
    if document.get("kind") == NIGHT:
        kind = Kind.NIGHT
    elif is_character(document):
        kind = Kind.CHARACTER
    elif "log" in document:
        kind = Kind.FIGHT
    elif document.get("kind") == Kind.BACKUP or "items" in document:
        kind = Kind.BACKUP
    else:
        raise RulesError(
            "It is damaged, or holds something that this version of the book cannot read."
        )
    return Recognised(kind, text, document)
