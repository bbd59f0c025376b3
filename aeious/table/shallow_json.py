"""A stored JSON object of a few levels, which is refused unparsed if it is nested deeper."""

import json
import re
from itertools import accumulate
from typing import Any

from aeious.core.errors import RulesError

MOST_LEVELS = 20
_TEXT_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([\[\]{}])', re.DOTALL)


def read_shallow(text: str, newest_format: int) -> dict[str, Any]:
    brackets = (found[1] for found in _TEXT_OR_BRACKET.finditer(text) if found[1])
    if any(level > MOST_LEVELS for level in accumulate(1 if b in "[{" else -1 for b in brackets)):
        raise RulesError("It is nested too deeply.")
    try:
        found: dict[str, Any] = json.loads(text)
        is_newer = found["format"] > newest_format
    except (ValueError, LookupError, TypeError):
        raise RulesError("It is damaged.") from None
    if is_newer:
        raise RulesError("It is from a newer edition.")
    return found
