"""One entry of a table's own content, whose declaration gives its checks, its form and its TOML."""

import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING, Field, dataclass, field, fields
from typing import Any, ClassVar

from aeious.core.errors import RulesError, known, quoted
from aeious.settings.effects import Effect, spelt

LONGEST_TITLE = 200
LONGEST_TEXT = 5_000

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def read_text(value: object, name: str, longest: int = LONGEST_TEXT) -> str:
    if not isinstance(value, str):
        raise RulesError(f'{name} must be text in "quotes", not {quoted(value)}.')
    if len(value) > longest:
        raise RulesError(f"{name} has {len(value):,} characters, and the most is {longest:,}.")
    text = "\n".join(line.strip() for line in value.strip().splitlines())
    if found := _UNPRINTABLE.search(text):
        raise RulesError(f"{name} holds {quoted(found[0])}, which cannot be printed.")
    return text


def read_line(value: object, name: str) -> str:
    return " ".join(read_text(value, name, LONGEST_TITLE).split())


def read_id(value: object, name: str) -> str:
    return read_line(value, name).casefold()


def read_game(value: object, name: str) -> str:
    return known(read_id(value, name), ("aeious", "altreal"), name)


def part(
    read: Callable[[object, str], object],
    example: object,
    default: object = MISSING,
    *,
    ask: str,
    choices: Callable[[str], Mapping[str, str]] | None = None,
    lines: int = 1,
    by_game: Mapping[str, object] | None = None,
) -> Any:
    """A field of an entry. `read` checks and tidies a value; one with a default is optional.

    A form labels it `ask`, and offers a game's `choices` by their titles, or a box of some `lines`.
    `by_game` has an example for each game, where one will not do for both.
    """
    about = {"read": read, "example": example, "ask": ask, "choices": choices, "lines": lines}
    return field(default=default, metadata=about | {"by_game": by_game or {}})


@dataclass(frozen=True)
class Entry:
    """One [[heading]] of house-rules.toml. Its text is never markup, nor a format string."""

    called: ClassVar[str]
    about: ClassVar[str]
    """What the template says of this kind."""
    unique: ClassVar[str]
    """The field that no two entries of one game may share."""

    game: str = part(read_game, "aeious", ask="Game")

    def __post_init__(self) -> None:
        for each in fields(self):
            value = self._read(each)
            if value == "" and each.default is MISSING:
                raise RulesError(f"{each.name} cannot be empty.")
            object.__setattr__(self, each.name, value)

    def _read(self, each: Field[Any]) -> object:
        return each.metadata["read"](getattr(self, each.name), each.name)

    def to_table(self) -> dict[str, object]:
        """As TOML and JSON hold it, without what is left at its default."""
        values = ((each, getattr(self, each.name)) for each in fields(self))
        return {each.name: _written(value) for each, value in values if value != each.default}

    @property
    def all_effects(self) -> tuple[Effect, ...]:
        return ()

    @property
    def identity(self) -> tuple[str, str]:
        return self.game, getattr(self, self.unique).casefold()

    @property
    def heading(self) -> str:
        """What a reader knows it by."""
        return str(getattr(self, self.unique))


def _written(value: object) -> object:
    if type(value) is not tuple:
        return value
    return spelt(value) if isinstance(value[0], Effect) else list(value)
