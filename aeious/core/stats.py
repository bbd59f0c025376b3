"""A combatant's stats, described once for rosters, forms and save files."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from aeious.core.errors import LARGEST, RulesError, one_of, quoted, read_number, whole

MOST_LISTED = 50
"""In any one of a character's lists."""

_YES, _NO = ("yes", "y", "true", "1", "x", "✓", "✔"), ("no", "n", "false", "0")

Default = TypeVar("Default")


@dataclass(frozen=True)
class Stat:
    kind: Any
    title: str
    low: int = -LARGEST
    high: int = LARGEST
    """For text, the most characters."""
    aliases: tuple[str, ...] = ()
    editable: bool = False
    in_roster: bool = False
    after_notes: bool = False
    """Rosters with no header were released without it, so its column comes last."""
    check: Callable[[str], object] | None = None
    """For text that must spell something, what raises RulesError if it does not."""
    means: str = ""
    """What it is, for someone who has read no rule. A sheet shows it with the box."""
    rule: str = ""
    """Where its game's pages explain it, such as "loop#one-instant"."""

    @property
    def optional(self) -> bool:
        return type(None) in get_args(self.kind)

    @property
    def is_list(self) -> bool:
        return get_origin(self.kind) is tuple

    def read(self, typed: str, *, decimal_comma: bool = False) -> object:
        """The value that a form's box or a roster's cell spells."""
        typed = typed.strip()
        if self.kind is str:
            return self.decode(typed)
        if self.kind is bool:
            if not (typed.casefold() in (*_YES, *_NO) or means_nothing(typed)):
                raise RulesError(f"{self.title} must be yes or no, not {quoted(typed)}.")
            return typed.casefold() in _YES
        if self.optional and means_nothing(typed):
            return None
        return self.decode(read_number(typed, self.title, decimal_comma=decimal_comma))

    def decode(self, value: Any, kind: Any = None) -> Any:
        """The value that some JSON stands for, if it is of the right kind and size."""
        kind = kind or self.kind
        if kind is int or (kind == int | None and value is not None):
            if _is_structure(value):
                raise RulesError(f"{self.title} must be a whole number, not {described(value)}.")
            return whole(value, self.title, self.low, self.high)
        if kind == int | None or (kind is bool and isinstance(value, bool)):
            return value
        if kind is str and isinstance(value, str):
            if len(value) > self.high:
                raise RulesError(f"{self.title} must be {self.high:,} characters or fewer.")
            if self.check:
                self.check(value)
            return value
        if get_origin(kind) is tuple:
            if isinstance(value, list | tuple):
                if self.editable and len(value) > MOST_LISTED:
                    raise RulesError(f"{self.title} may list {MOST_LISTED} at most.")
                return tuple(self.decode(item, get_args(kind)[0]) for item in value)
        elif issubclass(kind, StrEnum):
            if isinstance(value, str):
                return one_of(kind, value, self.title)
        elif hasattr(kind, "__dataclass_fields__"):
            return kind(**decoded(kind, vars(value) if isinstance(value, kind) else value))
        raise RulesError(f"{self.title} cannot be {described(value)}.")


def described(value: object) -> str:
    """A value from a file as a message shows it, with none of Python's notation."""
    if not _is_structure(value):
        return quoted(value)
    if isinstance(value, bool):
        return "a yes or no"
    return "blank" if value is None else "a list"


def _is_structure(value: object) -> bool:
    return value is None or isinstance(value, bool | list | dict)


def means_nothing(typed: str) -> bool:
    return typed.casefold().strip("-\u2010\u2011\u2012–—−") in ("", "none", "n/a")


def stat(
    default: Default,
    title: str,
    *aliases: str,
    low: int = 0,
    high: int = LARGEST,
    in_roster: bool = True,
    after_notes: bool = False,
    check: Callable[[str], object] | None = None,
    means: str = "",
    rule: str = "",
) -> Default:
    """A dataclass field that the GM can override. A roster names it by title or alias."""
    about = {"title": title, "low": low, "high": high, "aliases": aliases, "in_roster": in_roster}
    more = {"editable": True, "after_notes": after_notes, "check": check}
    return field(default=default, metadata=about | more | {"means": means, "rule": rule})


def stats_of(record: Any) -> dict[str, Stat]:
    """Each field of a dataclass."""
    return _stats_of(record)


@cache
def _stats_of(record: Any) -> dict[str, Stat]:
    hints = get_type_hints(record)
    return {
        entry.name: Stat(hints[entry.name], **{"title": entry.name, **entry.metadata})
        for entry in fields(record)
    }


def decoded(record: Any, values: object) -> dict[str, Any]:
    """Some of a record's fields, from JSON."""
    stats = stats_of(record)
    if not isinstance(values, dict):
        raise RulesError(f"Named stats are needed, not {described(values)}.")
    if not values.keys() <= stats.keys():
        unknown = next(name for name in values if name not in stats)
        raise RulesError(f"There is no stat called {quoted(unknown)}.")
    return {name: stats[name].decode(value) for name, value in values.items()}


def checked(before: object, changes: Mapping[str, Any]) -> tuple[dict[str, Any], str]:
    """The overrides that make a difference, and the same in words."""
    stats = stats_of(type(before))
    for name in changes:
        if name not in stats or not stats[name].editable:
            allowed = ", ".join(name for name, one in stats.items() if one.editable)
            raise RulesError(f"A stat to change is one of {allowed}, not {quoted(name)}.")
    values = {n: stats[n].decode(v) for n, v in changes.items() if v != getattr(before, n)}
    if not values:
        raise RulesError("Nothing has been changed.")
    told = (f"{stats[name].title} is {_in_words(value)}" for name, value in values.items())
    return values, "; ".join(told)


def _in_words(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        value = ", ".join(str(getattr(one, "name", one)) for one in value)
    return "blank" if value in (None, "") else value
