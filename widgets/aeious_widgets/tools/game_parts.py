"""What a game supplies to its sheet."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from aeious import Ruleset
from aeious.fights.engine.scene import Game, Who
from aeious_widgets.live.markup import Content


@dataclass(frozen=True)
class Rolled(Generic[Who]):
    after: Who
    word: str
    good: bool
    against: str
    """Such as "target 40"."""


@dataclass(frozen=True)
class Line(Generic[Who]):
    """Something to roll."""

    group: str
    name: str
    about: Content
    needs: Content
    """Its target or its bands."""
    roll: Callable[[Who, int], Rolled[Who]]


class Part(ABC, Generic[Who]):
    game: Game[Who, Any]
    pools: tuple[str, ...]
    has_luck = False
    choices: ClassVar[Mapping[str, Sequence[tuple[str, Any]]]] = {}
    """The labels and values of each stat that is picked from a menu."""
    blank_tables: ClassVar[Sequence[tuple[str, Sequence[str], int]]]
    """For a blank sheet: each table's title, its head, and how many rows it has."""
    facts: tuple[str, ...]
    """The stats that a player looks up, and does not roll."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules

    @abstractmethod
    def lines(self, who: Who, modifier: int = 0, luck: int = 0) -> list[Line[Who]]: ...

    @abstractmethod
    def losing(self, who: Who, pool: str, amount: int) -> Who: ...

    def caution(self, who: Who) -> str:
        """What on this sheet the table's rules do not allow."""
        return ""

    def condition(self, who: Who) -> str:
        return ""
