"""The one error that the rules raise, and the guards that raise it."""

import operator
import re
import reprlib
from collections.abc import Collection
from difflib import get_close_matches
from enum import StrEnum
from fractions import Fraction
from typing import Any, TypeVar

LARGEST = 10**9
"""No level, modifier or count may be further from zero than this."""

Choice = TypeVar("Choice", bound=StrEnum)

# Dashes, and the full-width signs of East Asian keyboards.
_SIGNS = str.maketrans("\u2212\u2010\u2011\u2012\u2013\u2014\uff0d\uff0b\uff0c\uff0e", "-------+,.")
_NUMBER = re.compile(
    r"(?P<sign>[+-]?) ?"
    r"(?P<units>(?!0)\d{1,3}(?P<mark>[, '’])\d{3}(?:(?P=mark)\d{3}){0,9}|\d{1,40})?"
    r"(?:(?!(?P=mark))[.,](?P<decimals>\d{0,40}))?"
    r"(?:[eE](?P<power>[+-]?\d{1,2}))?"  # as Python and spreadsheets write them
)
_EITHER = re.compile(r"[+-]? ?(?!0)\d{1,3}([.,])\d{3}")


class RulesError(ValueError):
    """Input that the rules cannot use. The message names the value and what is allowed."""

    def __init__(self, *args: object, topic: str = "", label: str = "") -> None:
        """`topic` names the rule that refuses: a note's id, or a chapter such as "periods".

        `label` is that rule's, such as "Ruling", for a page to show as a mark.
        """
        super().__init__(*args)
        self.topic, self.label = topic, label


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to spell out a huge number, even inside a list.
        return "a number of that size" if x.bit_length() > 128 else super().repr_int(x, level)


def quoted(value: object) -> str:
    """A value as a message shows it, cut short if it is long."""
    return _Brief().repr(value)


def known(name: str, names: Collection[str], what: str) -> str:
    """The name, if it is one of `names`. The refusal offers the nearest."""
    if name in names:
        return name
    [nearest] = get_close_matches(name[:100], names, n=1, cutoff=0)
    raise RulesError(f"There is no {what} {quoted(name)}. Did you mean {nearest}?")


def plain(value: Any) -> Any:
    """An integer of any type, such as NumPy's, as an int, which cannot overflow. Else the value."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        return value
    try:
        return operator.index(value)
    except TypeError:  # an array
        return value


class PlainInts:
    """A frozen dataclass that keeps each integer it is given as an int."""

    def __post_init__(self) -> None:
        for name in self.__dataclass_fields__:  # type: ignore[attr-defined]
            value = getattr(self, name)
            if type(value) is not int and hasattr(value, "__index__"):
                object.__setattr__(self, name, plain(value))


def whole(value: object, name: str, low: int = -LARGEST, high: int = LARGEST) -> int:
    """The value as an int, if it is a whole number from `low` to `high`."""
    if type(value) is not int:
        value = plain(value)
    if type(value) is not int:
        raise RulesError(f"{name} must be a whole number, not {quoted(value)}.")
    if low <= value <= high:
        return value
    if high == LARGEST:
        allowed = f"{low:,} or more" if value < low else f"{high:,} or less"
    else:
        allowed = f"from {low:,} to {high:,}"
    raise RulesError(f"{name} must be {allowed}, not {quoted(value)}.")


def read_number(
    typed: str, name: str, low: int = -LARGEST, high: int = LARGEST, *, decimal_comma: bool = False
) -> int:
    """A whole number as people type it: "1500", "1,500", "1 500", "−3" or "12.0"."""
    value = spelt_number(typed, name, decimal_comma=decimal_comma)
    is_whole = value is not None and value.denominator == 1
    return whole(int(value or 0) if is_whole else typed.strip(), name, low, high)


def spelt_number(
    typed: str, name: str, *, decimal_comma: bool = False, fractional: bool = False
) -> Fraction | None:
    """The one reader of numbers in boxes, links and files. None if the text is no number.

    What could be either of two numbers is refused. As in the book, a comma marks thousands, unless
    `decimal_comma` says that it may mark decimals. A point does so where a `fractional` is wanted.
    """
    text = re.sub(r"\s", " ", typed.strip()).translate(_SIGNS)
    found = _NUMBER.fullmatch(text)
    if not found or not (found["units"] or found["decimals"]):
        return None
    doubtful = "," if fractional else ".," if decimal_comma else "."
    if (either := _EITHER.fullmatch(text)) and either[1] in doubtful:
        large, small = text.replace(either[1], ""), text.rstrip("0").rstrip(".,")
        small = small if small != text else f"{text}0"
        raise RulesError(
            f"{name} is ambiguous: {quoted(text)} could be {large} or {small}. Write one of those."
        )
    units, decimals = re.sub(r"\D", "", found["units"] or "0"), found["decimals"] or ""
    size = Fraction(int(units + decimals), 10 ** len(decimals))
    size *= Fraction(10) ** int(found["power"] or 0)
    return -size if found["sign"] == "-" else size


def one_of(choices: type[Choice], value: object, name: str) -> Choice:
    """The member of `choices` that the value spells, in any letter case."""
    if isinstance(value, choices):
        return value
    for choice in choices:
        if isinstance(value, str) and value.strip().casefold() == choice.casefold():
            return choice
    raise RulesError(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}.")
