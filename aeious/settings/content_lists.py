"""Reads whole lists of a table's own entries, as a file or a form gives them."""

from collections.abc import Mapping
from dataclasses import MISSING, fields
from typing import Any

from aeious.core.errors import RulesError, known, quoted
from aeious.core.working import with_and
from aeious.settings.archetypes import check_weapons
from aeious.settings.content import LISTS
from aeious.settings.effect_reading import single_braces
from aeious.settings.entry import Entry
from aeious.settings.named_conditions import check_names

MOST_ENTRIES = 200
"""In each list."""
MOST_CHARACTERS = 100_000
"""In all the lists together, so that any Ruleset fits in a file that can be read back."""


def read_lists(lists: Mapping[str, object]) -> dict[str, tuple[Entry, ...]]:
    """Checked entries, from entries or from tables as TOML and JSON give them."""
    read: dict[str, Any] = {key: _read_list(key, listed) for key, listed in lists.items()}
    tables = (entry.to_table() for entries in read.values() for entry in entries)
    size = sum(len(single_braces(str(value))) for table in tables for value in table.values())
    if size > MOST_CHARACTERS:
        raise RulesError(
            f"The table's entries hold {size:,} characters, and the most is {MOST_CHARACTERS:,}."
        )
    check_names(read)
    check_weapons(read.get("archetypes", ()), read.get("weapons", ()))
    return read


def _read_list(key: str, listed: object) -> tuple[Entry, ...]:
    if not isinstance(listed, list | tuple):
        raise RulesError(f"{key} must be a list, with [[{key}]] above each entry.")
    if len(listed) > MOST_ENTRIES:
        raise RulesError(f"{key} has {len(listed):,} entries, and the most is {MOST_ENTRIES}.")
    kind = LISTS[key]
    entries: dict[tuple[str, str], Entry] = {}
    for place, given in enumerate(listed, 1):
        try:
            entry = given if isinstance(given, kind) else _read_entry(kind, given)
            if entry.identity in entries:
                name = quoted(getattr(entry, kind.unique) or entry.heading)
                raise RulesError(f"An earlier entry has the same {kind.unique}, {name}.")
        except RulesError as error:
            raise RulesError(f"{key}, entry {place}: {error}") from None
        entries[entry.identity] = entry
    return tuple(entries.values())


def _read_entry(kind: type[Entry], table: object) -> Entry:
    names = [each.name for each in fields(kind)]
    if not isinstance(table, Mapping):
        raise RulesError(f"It must be a table of {with_and(names)}, not {quoted(table)}.")
    values: dict[str, Any] = {}
    for spelt, value in table.items():
        name = known(str(spelt).strip().casefold(), names, "field")
        if name in values:
            raise RulesError(f"{name} is set twice, in different letter cases.")
        values[name] = value
    needed = (each.name for each in fields(kind) if each.default is MISSING)
    if absent := [name for name in needed if name not in values]:
        raise RulesError(f"It needs {with_and(absent)}.")
    return kind(**values)
