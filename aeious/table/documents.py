"""What JSON documents share, whether they were sent or stored. Any may be a stranger's text."""

import json
import re
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from aeious.core.errors import RulesError
from aeious.core.stats import Stat
from aeious.table.ledger.changes import Arrived
from aeious.table.ledger.ledger import DEVICE

DAMAGED = "It is damaged or cut off. Ask for it again."
DEEPEST = 40
"""Lists and objects inside one another. Our own documents stay under ten."""

_ALL_BUT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^][{}"]++', re.DOTALL)
_RECORD = re.compile(r"[\w-]{1,80}")
_LATEST = 2**53


def document_in(text: str) -> dict[str, Any]:
    """The depth is measured first, since a browser's stack ends sooner than Python expects."""
    steps = (1 if bracket in "[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub("", text))
    if any(depth > DEEPEST for depth in accumulate(steps)):
        raise RulesError("It is nested more deeply than anything that this book writes.")
    try:
        document = json.loads(text)
    except ValueError:
        raise RulesError(DAMAGED) from None
    if not (isinstance(document, dict) and "format" in document):
        raise RulesError("It was not made by this book.")
    return document


def format_of(document: Mapping[str, Any], newest: int) -> int:
    number: int = Stat(int, "Its format", 1).decode(document["format"])
    if number > newest:
        raise RulesError("It was made by a newer version of the book.")
    return number


def read_document(text: str, newest_format: int) -> dict[str, Any]:
    format_of(document := document_in(text), newest_format)
    return document


def record_id(found: object) -> str:
    if not (isinstance(found, str) and _RECORD.fullmatch(found)) or found == DEVICE:
        raise RulesError(DAMAGED)
    return found


def copy_in(found: object) -> dict[str, Arrived]:
    """Fields that were written as `{name: [value, version]}`."""
    if not (isinstance(found, dict) and all(map(_is_field, found.values()))):
        raise RulesError(DAMAGED)
    return {name: Arrived(*field) for name, field in found.items()}


def values_of(copy: Mapping[str, Arrived]) -> dict[str, Any]:
    return {name: field.value for name, field in copy.items() if field.value is not None}


def is_time(found: object) -> bool:
    return type(found) is int and 0 <= found < _LATEST


def _is_field(found: object) -> bool:
    match found:
        case [_, dict(version)]:
            return all(map(is_time, version.values()))
    return False
