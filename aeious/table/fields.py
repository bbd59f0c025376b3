"""A dataclass of stats as a record's fields, so that two people's edits can merge.

Each stat is a field, and so is each entry of a list: `skills/<key>`. An entry keeps its key for
life, and a list is in the order in which its record first had those keys.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from zlib import crc32

from aeious.core.stats import decoded, stats_of
from aeious.fights.engine.entries import compact
from aeious.table.ledger.stamps import new_id

FILING = ("kind", "game", "shelf", "made")
"""The fields that say what a record is and where one table keeps it. They never merge."""


def fields_for(thing: Any, names: Iterable[str], known: Mapping[str, Any]) -> dict[str, Any]:
    """Some of a thing's stats, as edits to a record whose fields are now `known`."""
    stats, usual = stats_of(type(thing)), type(thing)()
    fields: dict[str, Any] = {}
    for name in names:
        value = getattr(thing, name)
        if stats[name].is_list:
            listed = json.loads(compact([_without_defaults(entry) for entry in value]))
            keyed = _keyed(listed, entries_in(known, name), is_new=not known)
            fields |= {f"{name}/{key}": entry for key, entry in keyed.items()}
        elif value != getattr(usual, name):
            # In a list, since a blank that is not the default must not be taken for it.
            fields[name] = [] if value is None else value
        elif name in known:
            fields[name] = None
    return fields


def stats_in(kind: Any, fields: Mapping[str, Any]) -> dict[str, Any]:
    """The stats that a record's fields hold. A RulesError names one that is unknown or wrong."""
    found: dict[str, Any] = {}
    for field, value in fields.items():
        name, is_entry, _ = field.partition("/")
        if is_entry:
            found[name] = [*_as_list(found.get(name)), value]
        elif name not in FILING:
            found[name] = None if value == [] else value
    return decoded(kind, found)


def entries_in(fields: Mapping[str, Any], name: str) -> dict[str, Any]:
    """One list's entries, by key."""
    start = f"{name}/"
    return {key.removeprefix(start): one for key, one in fields.items() if key.startswith(start)}


def _as_list(found: object) -> list[Any]:
    return found if isinstance(found, list) else []


def _without_defaults(entry: Any) -> dict[str, Any]:
    """So that a stat added in a later edition does not make every entry look edited."""
    usual = vars(type(entry)())
    return {name: value for name, value in vars(entry).items() if value != usual[name]}


def _keyed(listed: Sequence[Any], known: Mapping[str, Any], *, is_new: bool) -> dict[str, Any]:
    """Each entry under its key, and None under the key of each one that has gone."""
    if len(listed) == len(known):
        return dict(zip(known, listed, strict=True))
    keyed: dict[str, Any] = dict.fromkeys(known)
    for entry in listed:
        same = (key for key, was in known.items() if was == entry and keyed[key] is None)
        key = next(same, None) or (_key_by_name(entry, keyed) if is_new else new_id()[:6])
        keyed[key] = entry
    return keyed


def _key_by_name(entry: Mapping[str, Any], taken: Mapping[str, Any]) -> str:
    """Two tables that each take up one character from an older format then agree on its keys."""
    key = f"{crc32(compact(entry.get('name')).encode()):08x}"[:6]
    while key in taken:
        key = f"{crc32(key.encode()):08x}"[:6]
    return key
