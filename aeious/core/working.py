"""How a result explains itself: its steps, and the label that says whose word each one is."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Literal

from aeious.core.shown import Shown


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


@dataclass(frozen=True)
class Step(Shown):
    """One line of working."""

    text: str
    label: Label = Label.RULE
    note: Note | None = None

    def __str__(self) -> str:
        return self.text if self.label is Label.RULE else f"{self.text} [{self.label}]"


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
    return f"{units:,}" + f".{tenths}" * (value.denominator > 1)
