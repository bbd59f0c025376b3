"""What each format of house rules can hold, and what the braces in its rows mean.

Format 1 has settings, 2 adds a table's own content, and 3 adds effects and archetypes. A Ruleset
and its `differences()` always spell rows as format 3 does, with a plain brace doubled.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from aeious.core.errors import whole
from aeious.settings.content import LISTS
from aeious.settings.effect_reading import doubled_braces, single_braces
from aeious.settings.fight_content import BY_HAND, FUMBLE, HIT
from aeious.settings.ruleset import AS_WRITTEN, Ruleset

SETTINGS_ONLY, WITH_CONTENT, WITH_EFFECTS = 1, 2, 3


def as_meant(changes: Mapping[str, Any], stated: int | None) -> dict[str, Any]:
    """A file's changes. With no `format` line it is of format 2, unless it cannot be."""
    has_effects = stated == WITH_EFFECTS if stated else _is_past_format_2(changes)
    return dict(changes) if has_effects else _with_rows(changes, doubled_braces)


def as_written_down(rules: Ruleset) -> tuple[int, dict[str, Any]]:
    """The oldest format that holds these rules, so that older versions read it, and its changes."""
    changes = rules.differences()
    if _is_past_format_2(changes) or any(table.effects for table in rules.d100_tables):
        return WITH_EFFECTS, changes
    oldest = SETTINGS_ONLY if LISTS.keys().isdisjoint(changes) else WITH_CONTENT
    return oldest, _with_rows(changes, single_braces)


def rules_in_a_log(rules: Ruleset) -> dict[str, Any]:
    """For a fight's first line. It has its own format, since lines are copied between files."""
    oldest, changes = as_written_down(rules)
    return {"rules": changes} | ({"rules_format": oldest} if oldest >= WITH_EFFECTS else {})


def logged_rules(changes: Mapping[str, Any], stated: object) -> Ruleset:
    stated = WITH_CONTENT if stated is None else stated
    return AS_WRITTEN.changed(
        as_meant(changes, whole(stated, "Its rules' format", 1, WITH_EFFECTS))
    )


def _is_past_format_2(changes: Mapping[str, Any]) -> bool:
    gear = [*_entries(changes, "weapons"), *_entries(changes, "armor")]
    return (
        "conditions" in changes
        or "archetypes" in changes
        or any("effects" in one or "d" in one.get("base", "") for one in gear)
        or any(
            one.keys() & {"name", "die"}
            or one.get("game") == "aeious"
            or one.get("use") in (HIT, FUMBLE, BY_HAND)
            for one in _entries(changes, "d100_tables")
        )
    )


def _entries(changes: Mapping[str, Any], key: str) -> Iterator[dict[str, str]]:
    """Their fields and any text in them, in lower case. They are not checked yet."""
    listed = changes.get(key)
    for entry in listed if isinstance(listed, list) else ():
        if isinstance(entry, dict):
            yield {_folded(name): _folded(value) for name, value in entry.items()}


def _folded(value: object) -> str:
    return value.strip().casefold() if isinstance(value, str) else ""


def _with_rows(changes: Mapping[str, Any], respell: Callable[[str], str]) -> dict[str, Any]:
    def text(value: object) -> object:
        return respell(value) if isinstance(value, str) else value

    def table(entry: object) -> object:
        if not isinstance(entry, dict):
            return entry
        return entry | {
            name: list(map(text, value)) if isinstance(value, list) else text(value)
            for name, value in entry.items()
            if _folded(name) == "rows"
        }

    tables = changes.get("d100_tables")
    if not isinstance(tables, list):
        return dict(changes)
    return {**changes, "d100_tables": list(map(table, tables))}
