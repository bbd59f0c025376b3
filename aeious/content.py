"""A table's own content: lists of entries, whose declarations give their checks and their TOML."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from difflib import get_close_matches
from importlib import import_module
from typing import Any, ClassVar

from aeious.errors import RulesError, quoted
from aeious.working import Label, Note

LONGEST_TITLE = 200
LONGEST_TEXT = 5_000
MOST_ENTRIES = 200
"""In each list."""
MOST_CHARACTERS = 100_000
"""In all the lists together, so that any Ruleset fits in a file that can be read back."""

_NOTES = {"aeious": "aeious.notes", "altreal": "aeious.altreal.notes"}
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def notes_of(game: str) -> dict[str, Note]:
    """A game's notes, by id."""
    # Imported late, because AltReal's package needs the Ruleset, which needs this module.
    return {note.id: note for note in import_module(_NOTES[game]).ALL}


def known(name: str, names: Collection[str], what: str) -> str:
    """The name, if it is one of `names`. The refusal offers the nearest."""
    if name in names:
        return name
    [nearest] = get_close_matches(name[:100], names, n=1, cutoff=0)
    raise RulesError(f"There is no {what} {quoted(name)}. Did you mean {nearest}?")


def _text(value: object, name: str, longest: int = LONGEST_TEXT) -> str:
    if not isinstance(value, str):
        raise RulesError(f'{name} must be text in "quotes", not {quoted(value)}.')
    if len(value) > longest:
        raise RulesError(f"{name} has {len(value):,} characters, and the most is {longest:,}.")
    text = "\n".join(line.strip() for line in value.strip().splitlines())
    if found := _UNPRINTABLE.search(text):
        raise RulesError(f"{name} holds {quoted(found[0])}, which cannot be printed.")
    return text


def _line(value: object, name: str) -> str:
    return " ".join(_text(value, name, LONGEST_TITLE).split())


def _id(value: object, name: str) -> str:
    return _line(value, name).casefold()


def _game(value: object, name: str) -> str:
    return known(_id(value, name), _NOTES, name)


def part(read: Callable[[object, str], object], example: object, default: object = MISSING) -> Any:
    """A field of an entry. `read` checks and tidies a value; one with a default is optional."""
    return field(default=default, metadata={"read": read, "example": example})


@dataclass(frozen=True)
class Entry:
    """One [[heading]] of house-rules.toml. Its text is never markup, nor a format string."""

    about: ClassVar[str]
    """What the template says of this kind."""
    unique: ClassVar[str]
    """The field that no two entries of one game may share."""

    game: str = part(_game, "aeious")

    def __post_init__(self) -> None:
        for each in fields(self):
            value = each.metadata["read"](getattr(self, each.name), each.name)
            if value == "" and each.default is MISSING:
                raise RulesError(f"{each.name} cannot be empty.")
            object.__setattr__(self, each.name, value)

    def to_table(self) -> dict[str, object]:
        """As TOML and JSON hold it, without what is left at its default."""
        values = ((each, getattr(self, each.name)) for each in fields(self))
        return {each.name: value for each, value in values if value != each.default}


@dataclass(frozen=True)
class Rewording(Entry):
    about = "Your own words for one of our notes. The calculators do not change."
    unique = "note"

    note: str = part(_id, "who_acts")
    text: str = part(_text, "Go round the table, starting on the GM's left.")
    title: str = part(_line, "Round the table", default="")

    def __post_init__(self) -> None:
        super().__post_init__()
        notes = notes_of(self.game)
        if notes[known(self.note, notes, f"{self.game} note")].label is Label.MISSING:
            raise RulesError(
                f"{self.note} is a missing rule, so there is nothing to reword. Write yours under "
                f'[[rules_in_words]], with fills = "{self.note}".'
            )


@dataclass(frozen=True)
class RuleInWords(Entry):
    about = "A rule of your own, for the GM screen. It may fill a Missing note."
    unique = "title"

    title: str = part(_line, "Three hits")
    text: str = part(_text, "The third attack that lands on you takes you out of the fight.")
    chapter: str = part(_line, "aeious/combat", default="")
    """A page's path under book/, with no ending."""
    fills: str = part(_id, "no_damage", default="")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.fills:
            gaps = [note.id for note in notes_of(self.game).values() if note.label is Label.MISSING]
            known(self.fills, gaps, f"missing {self.game} rule")


LISTS: dict[str, type[Entry]] = {"rewordings": Rewording, "rules_in_words": RuleInWords}
"""Each is a heading of the file and a field of the Ruleset."""


def read_lists(lists: Mapping[str, object]) -> dict[str, tuple[Entry, ...]]:
    """Checked entries, from entries or from tables as TOML and JSON give them."""
    read = {key: _read_list(key, listed) for key, listed in lists.items()}
    tables = (entry.to_table() for entries in read.values() for entry in entries)
    size = sum(len(str(value)) for table in tables for value in table.values())
    if size > MOST_CHARACTERS:
        raise RulesError(
            f"{' and '.join(read)} hold {size:,} characters, and the most is {MOST_CHARACTERS:,}."
        )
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
            name = getattr(entry, kind.unique)
            if (entry.game, name.casefold()) in entries:
                raise RulesError(f"An earlier entry has the same {kind.unique}, {quoted(name)}.")
        except RulesError as error:
            raise RulesError(f"{key}, entry {place}: {error}") from None
        entries[entry.game, name.casefold()] = entry
    return tuple(entries.values())


def _read_entry(kind: type[Entry], table: object) -> Entry:
    names = [each.name for each in fields(kind)]
    if not isinstance(table, Mapping):
        raise RulesError(f"It must be a table of {_listed(names)}, not {quoted(table)}.")
    values: dict[str, Any] = {}
    for spelt, value in table.items():
        name = known(str(spelt).strip().casefold(), names, "field")
        if name in values:
            raise RulesError(f"{name} is set twice, in different letter cases.")
        values[name] = value
    needed = (each.name for each in fields(kind) if each.default is MISSING)
    if absent := [name for name in needed if name not in values]:
        raise RulesError(f"It needs {_listed(absent)}.")
    return kind(**values)


def _listed(names: Iterable[str]) -> str:
    return " and ".join(", ".join(names).rsplit(", ", 1))
