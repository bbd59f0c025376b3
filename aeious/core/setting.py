"""One number or switch that a GM can change, described once for files, sliders and pages."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, TypeVar

from aeious.core.errors import PlainInts, RulesError, quoted, whole
from aeious.core.working import Label, Shown

Value = int | bool | str
Default = TypeVar("Default")


class Table(PlainInts, Shown):
    """A dataclass of settings."""


@dataclass(frozen=True)
class Setting:
    key: str
    """As a house-rules file spells it, such as "aeious.divisors.sequra"."""
    default: Value
    group: str
    title: str
    label: Label
    """Whose word the default is."""
    low: int
    high: int
    choices: tuple[str, ...]

    def validate(self, value: object) -> None:
        if self.choices:
            if value not in self.choices:
                allowed = ", ".join(f'"{choice}"' for choice in self.choices)
                raise RulesError(f"{self.key} must be one of {allowed}, not {quoted(value)}.")
        elif isinstance(self.default, bool):
            if not isinstance(value, bool):
                raise RulesError(f"{self.key} must be true or false, not {quoted(value)}.")
        else:
            whole(value, self.key, self.low, self.high)


def setting(
    default: Default,
    title: str,
    low: int = 0,
    high: int = 0,
    *,
    choices: tuple[str, ...] = (),
    label: Label = Label.RULE,
    group: str = "",
) -> Default:
    """A dataclass field that is a setting, or a table of them."""
    about = {"title": title, "low": low, "high": high, "choices": choices, "label": label}
    return field(default=default, metadata={"about": about, "group": group})


def settings_in(table: Any, path: str, group: str = "") -> Iterator[Setting]:
    """Every setting in a table and in the tables inside it."""
    for entry in fields(table):
        key, value = f"{path}.{entry.name}", getattr(table, entry.name)
        about = entry.metadata["about"]
        if is_dataclass(value):
            yield from settings_in(value, key, about["title"])
        else:
            yield Setting(key, value, entry.metadata["group"] or group, **about)
