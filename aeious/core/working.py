"""How a result explains itself: its summary, its steps, and whose word each step is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from aeious.core import markdown

LONGEST_REPR = 199


class Summary(NamedTuple):
    """What there is to say of a result. All of it is plain text."""

    answer: str
    working: "Working" = ()
    table: Sequence[Sequence[str]] = ()
    """Its first row is the headings."""


class Shown:
    """A result that shows its `summary()` at a prompt and in a notebook.

    A dataclass with one as a default needs a docstring, or Python takes that repr on import.
    """

    __slots__ = ()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # @dataclass writes a repr of every field, unless the class has one of its own.
        cls.__repr__ = Shown.__repr__  # type: ignore[method-assign]

    def summary(self: Any) -> Summary:
        """A dataclass with no words of its own lists the fields that are not at their defaults."""
        values = ((entry, getattr(self, entry.name)) for entry in fields(self))
        given = [f"{one.name}={as_text(value)}" for one, value in values if value != one.default]
        return Summary(", ".join(given) or "the defaults")

    def __repr__(self) -> str:
        text = markdown.one_line(f"<{type(self).__name__}: {self.summary().answer}>")
        return text if len(text) <= LONGEST_REPR else f"{text[: LONGEST_REPR - 2]}…>"

    def _repr_markdown_(self) -> str:
        answer, working, table = self.summary()
        blocks = markdown.bold(answer), markdown.table(table), markdown.numbered(map(str, working))
        return "\n\n".join(filter(None, blocks))


class Label(StrEnum):
    RULE = "Rule"
    ERRATUM = "Erratum"
    RULING = "Ruling"
    HOUSE_RULE = "House rule"
    MISSING = "Missing"


@dataclass(frozen=True)
class Note(Shown):
    """Something that the source gets wrong, leaves open or leaves out."""

    label: Label
    title: str
    text: str
    """May name its game's settings as `{s.name}`, so that it stays true in any edition."""
    why: str = ""
    keys: tuple[str, ...] = ()
    """The settings that switch it."""
    game: str = ""
    id: str = ""
    """What house-rules.toml calls it, so it never changes. Unique within its game."""
    as_written: Literal["text", "why", None] = None
    """The part that quotes the source's own figures, which no edition changes."""
    otherwise: tuple[tuple[bool | str, str], ...] = ()
    """Each other choice of its switch, with the text that holds under that choice."""
    chapter: str = ""
    """For a Missing note, the page that shows it, with any rule of the table's that fills it."""

    def summary(self) -> Summary:
        return Summary(f"{self.title} [{self.label}]")


@dataclass(frozen=True)
class Step(Shown):
    """One line of working."""

    text: str
    label: Label = Label.RULE
    note: Note | None = None
    roll: tuple[str, int] | None = field(default=None, compare=False)
    """The name and number of the d100 roll that it tells of, which the whole table may see."""

    def __str__(self) -> str:
        return self.text if self.label is Label.RULE else f"{self.text} [{self.label}]"

    def summary(self) -> Summary:
        return Summary(str(self))


Working = tuple[Step, ...]


def number(value: int) -> str:
    """A number as the book prints it: 1,500 or −20."""
    return f"{value:,}".replace("-", "−")


def signed(value: int) -> str:
    """A term of a sum: "+ 5" or "− 5"."""
    return f"{'−' if value < 0 else '+'} {abs(value):,}"


def count(amount: int, noun: str, plural: str = "") -> str:
    """An amount with its noun: "1 slot" or "3 slots". Give a `plural` that is more than an s."""
    return f"{number(amount)} {noun if abs(amount) == 1 else plural or noun + 's'}"


def with_and(names: Iterable[str]) -> str:
    """Such as "Ana, Bor and Cyra"."""
    *others, last = list(names) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def with_capital(words: str) -> str:
    """To open a sentence. Unlike `str.capitalize`, it leaves "SC" and names as they are."""
    return words[:1].upper() + words[1:]


def percent(chance: Fraction) -> str:
    """A chance to one decimal place. Only a certainty reads as 0% or 100%."""
    tenths = (chance.numerator * 2000 + chance.denominator) // (2 * chance.denominator)
    if tenths == 0 and chance != 0:
        return "<0.1%"
    if tenths == 1000 and chance != 1:
        return ">99.9%"
    return f"{tenths / 10:g}%"


def decimal(value: Fraction) -> str:
    """A mean to one decimal place, or none if it is whole."""
    units, tenths = divmod(int(value * 10 + Fraction(1, 2)), 10)
    return f"{units:,}" if value.denominator == 1 else f"{units:,}.{tenths}"


def as_text(value: object) -> str:
    """Any value of a field, for a summary."""
    if value is None:
        return "none"
    return number(value) if type(value) is int else str(value)


def table_of(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> list[Sequence[str]]:
    """A summary's table. With no rows, there is none."""
    body = list(rows)
    return [headings, *body] if body else []
