"""A page's front matter. Whether the page is GM-only and what it shows are read from it alike."""

import json
import re
from typing import Any

import yaml

FRONT_MATTER = re.compile(r"\A\ufeff?\s*---+[ \t]*\r?\n(.*?)^---", re.DOTALL | re.MULTILINE)
# A template's blank, or a date, which may be in a calendar with thirteen months.
_MEANT_AS_TEXT = re.compile(r"(?m)^( *(?:-|[^:\n]+:) +)((?:\{\{|\d{4}-\d\d-\d\d).*?)(?=\s*$)")


def properties_in(front_matter: str) -> dict[Any, Any] | None:
    """None if YAML finds no names and values there."""
    try:
        properties = yaml.safe_load(front_matter) or {}
    except (yaml.YAMLError, ValueError):
        return None
    return properties if isinstance(properties, dict) else None


def with_text_quoted(page: str) -> str:
    """Quotes the values that Obsidian takes for text, if YAML would fail on them."""
    found = FRONT_MATTER.match(page)
    if not found or properties_in(found[1]) is not None:
        return page
    quoted = _MEANT_AS_TEXT.sub(lambda line: line[1] + json.dumps(line[2]), found[1])
    return page[: found.start(1)] + quoted + page[found.end(1) :]
