"""The one error that the rules raise, and the guards that raise it."""

import re
import reprlib
from enum import StrEnum
from typing import TypeVar

LARGEST = 10**9
"""No level, modifier or count may be further from zero than this."""

Choice = TypeVar("Choice", bound=StrEnum)


class RulesError(ValueError):
    """Input that the rules cannot use. The message names the value and what is allowed."""


def quoted(value: object) -> str:
    """A value as a message shows it, cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number of that size"
    return reprlib.repr(value)


def whole(value: object, name: str, low: int = -LARGEST, high: int = LARGEST) -> int:
    """The value, if it is a whole number from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, int):
        raise RulesError(f"{name} must be a whole number, not {quoted(value)}.")
    if low <= value <= high:
        return value
    if high == LARGEST:
        allowed = f"{low:,} or more" if value < low else f"{high:,} or less"
    else:
        allowed = f"from {low:,} to {high:,}"
    raise RulesError(f"{name} must be {allowed}, not {quoted(value)}.")


def read_number(typed: str, name: str, low: int = -LARGEST) -> int:
    """A whole number as people type it: "1500", "1,500", "1 500", "+3" or "12.0"."""
    text = re.sub(r"\s", " ", typed.strip()).replace("−", "-")
    found = re.fullmatch(r"([+-]?(?:\d{1,12}|\d{1,3}(?:[, ]\d{3}){1,3}))(?:[.,]00?)?", text)
    return whole(int(re.sub("[, ]", "", found[1])) if found else text, name, low)


def one_of(choices: type[Choice], value: object, name: str) -> Choice:
    """The member of `choices` that the value spells, in any letter case."""
    if isinstance(value, choices):
        return value
    for choice in choices:
        if isinstance(value, str) and value.strip().casefold() == choice.casefold():
            return choice
    raise RulesError(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}.")
