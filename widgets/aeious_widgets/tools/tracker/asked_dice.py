"""A move that stops for the table's own dice. It is played again from the start with each roll."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple, Self

from aeious.core.dice import Amount
from aeious.fights import Dice
from aeious.fights.engine.scene import Combatant
from aeious.outcomes import RollNeededError
from aeious_widgets.kit.inputs import DICE


class Throw(NamedTuple):
    whose: str
    """Blank for a roll that is nobody's, such as one on the GM's table."""
    name: str
    dice: Amount
    shown: int
    was_typed: bool


@dataclass(frozen=True)
class AskedDice(Dice):
    """Gives the rolls `so_far` in order. After those it stops at anyone who rolls `by_hand`."""

    so_far: Sequence[tuple[int, bool]] = ()
    by_hand: Callable[[Combatant | None], bool] = lambda _: True
    roller: Combatant | None = None
    thrown: list[Throw] = field(default_factory=list)

    def of(self, who: Combatant) -> Self:
        return replace(self, roller=who)

    def roll(self, name: str, sides: int = 100) -> int:
        return self.throw(name, sides, 1)

    def throw(self, name: str, sides: int, dice: int) -> int:
        whose = self.roller.label if self.roller else ""
        if len(self.thrown) < len(self.so_far):
            given, was_typed = self.so_far[len(self.thrown)]
            source = Dice({name: given})
        elif self.by_hand(self.roller):
            raise RollNeededError(name, sides, dice, whose=whose)
        else:
            source, was_typed = Dice(random=DICE), False
        shown = source.throw(name, sides, dice)
        self.thrown.append(Throw(whose, name, Amount(0, dice, sides), shown, was_typed))
        return shown


@dataclass(frozen=True)
class WaitingMove:
    """The table keeps it as JSON, so that a reload or another tab goes on from the same roll."""

    place: str
    """The point of the fight that it starts from. Once the fight has moved on, it is void."""
    about: str
    move: str
    arguments: dict[str, Any]
    rolls: Sequence[tuple[int, bool]] = ()
    """What each showed, and whether it was typed."""

    def as_json(self) -> str:
        return json.dumps(asdict(self))
