"""A table's own content: lists of entries, whose declarations give their checks and their TOML."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import MISSING, dataclass, field, fields
from difflib import get_close_matches
from functools import cached_property
from typing import Any, ClassVar

from aeious.core.errors import RulesError, quoted, read_number, whole
from aeious.core.working import Label, Note
from aeious.settings import aeious_notes, altreal_notes
from aeious.settings.d100_rows import TableRow, read_rows

LONGEST_TITLE = 200
LONGEST_TEXT = 5_000
LONGEST_TABLE = 30_000

CHAPTERS = {
    "aeious": ("check", "expertise", "powers", "skills", "combat", "periods"),
    "altreal": ("chart", "above-100", "loop", "action", "defence", "health", "no-charts"),
}
"""The book's own. An edition may add others."""
LOCATION, CRITICAL = "location", "critical"
TABLE_TITLES = {LOCATION: "Hit location", CRITICAL: "Criticals"}

_NOTES = {"aeious": aeious_notes.ALL, "altreal": altreal_notes.ALL}
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def notes_of(game: str) -> dict[str, Note]:
    """A game's notes, by id."""
    return {note.id: note for note in _NOTES[game]}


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


def _altreal(value: object, name: str) -> str:
    if _game(value, name) != "altreal":
        raise RulesError(f'{name} must be "altreal", since AEIOUS has no damage to use this for.')
    return "altreal"


def _gear_name(value: object, name: str) -> str:
    line = _line(value, name)
    if line and (line.casefold() in ("none", "n/a") or not any(map(str.isalpha, line))):
        raise RulesError(f"{name} cannot be {quoted(line)}, which a roster reads as a number.")
    return line


def _points(value: object, name: str) -> int:
    return read_number(value, name, 0) if isinstance(value, str) else whole(value, name, 0)


def _table_use(value: object, name: str) -> str:
    return known(_id(value, name), TABLE_TITLES, "table for")


def _rows(value: object, name: str) -> tuple[str, ...]:
    if isinstance(value, list | tuple):
        value = "\n".join(_text(line, "A row") for line in value)
    return tuple(map(str, read_rows(_text(value, name, LONGEST_TABLE).splitlines())))


def _gaps(game: str) -> dict[str, str]:
    return {n.id: n.title for n in notes_of(game).values() if n.label is Label.MISSING}


def _rewordable(game: str) -> dict[str, str]:
    return {n.id: n.title for n in notes_of(game).values() if n.label is not Label.MISSING}


def _chapters(game: str) -> dict[str, str]:
    return {f"{game}/{page}": page.replace("-", " ").capitalize() for page in CHAPTERS[game]}


def part(
    read: Callable[[object, str], object],
    example: object,
    default: object = MISSING,
    *,
    ask: str,
    choices: Callable[[str], Mapping[str, str]] | None = None,
    lines: int = 1,
) -> Any:
    """A field of an entry. `read` checks and tidies a value; one with a default is optional.

    A form labels it `ask`, and offers a game's `choices` by their titles, or a box of some `lines`.
    """
    about = {"read": read, "example": example, "ask": ask, "choices": choices, "lines": lines}
    return field(default=default, metadata=about)


@dataclass(frozen=True)
class Entry:
    """One [[heading]] of house-rules.toml. Its text is never markup, nor a format string."""

    called: ClassVar[str]
    about: ClassVar[str]
    """What the template says of this kind."""
    unique: ClassVar[str]
    """The field that no two entries of one game may share."""

    game: str = part(_game, "aeious", ask="Game")

    def __post_init__(self) -> None:
        for each in fields(self):
            value = each.metadata["read"](getattr(self, each.name), each.name)
            if value == "" and each.default is MISSING:
                raise RulesError(f"{each.name} cannot be empty.")
            object.__setattr__(self, each.name, value)

    def to_table(self) -> dict[str, object]:
        """As TOML and JSON hold it, without what is left at its default."""
        values = ((each, getattr(self, each.name)) for each in fields(self))
        kept = ((each.name, value) for each, value in values if value != each.default)
        return {name: list(value) if type(value) is tuple else value for name, value in kept}

    @property
    def identity(self) -> tuple[str, str]:
        return self.game, getattr(self, self.unique).casefold()

    @property
    def heading(self) -> str:
        """What a reader knows it by."""
        return str(getattr(self, self.unique))


@dataclass(frozen=True)
class Rewording(Entry):
    called = "Rewording"
    about = "Your own words for one of our notes. The calculators do not change."
    unique = "note"

    note: str = part(_id, "who_acts", ask="The note to reword", choices=_rewordable)
    text: str = part(_text, "Go round the table, starting on the GM's left.", ask="Text", lines=4)
    title: str = part(_line, "Round the table", default="", ask="Title")

    @property
    def heading(self) -> str:
        return self.title or notes_of(self.game)[self.note].title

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
    called = "Rule in words"
    about = "A rule of your own, for a chapter and the GM screen. It may fill a Missing note."
    unique = "title"

    title: str = part(_line, "Three hits", ask="Title")
    text: str = part(
        _text, "The third attack that lands on you takes you out of the fight.", ask="Text", lines=4
    )
    chapter: str = part(_line, "aeious/combat", default="", ask="Chapter", choices=_chapters)
    """A page's path under book/, with no ending."""
    fills: str = part(_id, "no_damage", default="", ask="The missing rule it fills", choices=_gaps)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.fills:
            known(self.fills, _gaps(self.game), f"missing {self.game} rule")


@dataclass(frozen=True, kw_only=True)
class ForAttacks(Entry):
    """What an AltReal attack draws on."""

    chapter: ClassVar[str] = "altreal/action"

    game: str = part(_altreal, "altreal", default="altreal", ask="")


@dataclass(frozen=True, kw_only=True)
class Weapon(ForAttacks):
    called = "Weapon"
    about = "An AltReal weapon, which rosters and calculators accept by name."
    unique = "name"

    name: str = part(_gear_name, "Longsword", ask="Name")
    base: int = part(_points, 14, ask="Base damage")
    text: str = part(_text, "Needs both hands.", default="", ask="Notes", lines=2)

    @property
    def points(self) -> int:
        return self.base


@dataclass(frozen=True, kw_only=True)
class Armor(ForAttacks):
    called = "Armor"
    about = "AltReal armor, which rosters and calculators accept by name."
    unique = "name"

    name: str = part(_gear_name, "Chain mail", ask="Name")
    stops: int = part(_points, 5, ask="Damage it stops")
    text: str = part(_text, "Too loud to sneak in.", default="", ask="Notes", lines=2)

    @property
    def points(self) -> int:
        return self.stops


@dataclass(frozen=True, kw_only=True)
class D100Table(ForAttacks):
    called = "d100 table"
    about = "A table that AltReal attacks roll on. Its rows are words, and change no number."
    unique = "use"

    use: str = part(_table_use, LOCATION, ask="Rolled for", choices=lambda _: TABLE_TITLES)
    rows: tuple[str, ...] = part(
        _rows, ["01-10 Head", "11-60 Body", "61-00 A limb"], ask="Rows, from 01 to 00", lines=6
    )

    @property
    def heading(self) -> str:
        return TABLE_TITLES[self.use]

    def result(self, roll: int) -> str:
        return next(row.text for row in self.bands if roll in row.rolls)

    @cached_property
    def bands(self) -> list[TableRow]:
        return read_rows(self.rows)


LISTS: dict[str, type[Entry]] = {
    "rewordings": Rewording,
    "rules_in_words": RuleInWords,
    "weapons": Weapon,
    "armor": Armor,
    "d100_tables": D100Table,
}
"""Each is a heading of the file and a field of the Ruleset."""
