"""What both games' forecasts share: who faces whom, and when a fight is over.

A combatant is a place in the line-up here, and a state is a few lists, since a forecast plays
hundreds of thousands of turns.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from aeious.core.errors import RulesError
from aeious.core.working import Step, Working
from aeious.fights.engine.scene import Combatant
from aeious.fights.engine.sides import side_names, side_of

LONGEST = 1000
"""In instants or periods."""
MOST_TURNS = 50_000
"""In one fight, so a crowd has less time than `LONGEST`."""

Chance = Callable[[], float]
"""Draws evenly from 0 up to 1."""


class Targeting(StrEnum):
    RANDOM = "random"
    WEAKEST = "weakest"


class Ending(NamedTuple):
    winner: str | None
    length: int
    health: list[float]


class LineUp(ABC):
    """A line-up, ready to be played again and again. Whoever has health above 0 is standing."""

    unit: str

    def __init__(
        self,
        everyone: Sequence[Combatant],
        health: Sequence[float],
        bleeding: Mapping[int, int],
        turns: int,
        targeting: Targeting,
    ) -> None:
        """`turns` is the most that one instant or period can hold."""
        if turns > MOST_TURNS:
            raise RulesError(
                f"A forecast plays {MOST_TURNS:,} turns a fight at most, "
                f"and one of these {self.unit} holds {turns:,}."
            )
        names = side_names(everyone)
        self.sides = list(names.values())
        self.side_of = [list(names).index(side_of(one)) for one in everyone]
        self.longest = min(LONGEST, MOST_TURNS // max(turns, 1))
        self.bleeding = bleeding
        self._weakest = targeting is Targeting.WEAKEST
        # Where nothing else wounds a side, its weakest stays the weakest until they fall.
        self._queued = self._weakest and len(self.sides) == 2 and not bleeding
        self._health = list(health)
        standing = [who for who, left in enumerate(health) if left > 0]
        if self._queued:
            standing.sort(key=health.__getitem__)
        self._foes = [
            [who for who in standing if self.side_of[who] != side] for side in range(len(names))
        ]

    @abstractmethod
    def rounds(self, health: list[float], foes: list[list[int]], chance: Chance) -> Iterator[None]:
        """Plays one instant or period at each step. `foes` has who stands against each side."""

    @abstractmethod
    def can_hurt(self, who: int, target: int) -> bool: ...

    @abstractmethod
    def assumptions(self) -> Working: ...

    def aim(self, health: list[float]) -> Callable[[list[int]], int] | None:
        """What picks the weakest of those standing. A random target is drawn without a call."""
        if not self._weakest:
            return None
        return itemgetter(0) if self._queued else partial(min, key=health.__getitem__)

    def fight(self, chance: Chance) -> Ending:
        health, foes = self._health[:], [standing[:] for standing in self._foes]
        rounds, length, before = self.rounds(health, foes, chance), 0, None
        while all(foes) and length < self.longest:
            if health == before and self._deadlocked(health, foes):
                break
            before = health[:]
            next(rounds)
            length += 1
        unopposed = [side for side, left in zip(self.sides, foes, strict=True) if not left]
        return Ending(unopposed[0] if len(unopposed) == 1 else None, length, health)

    def fell(self, who: int, foes: list[list[int]]) -> None:
        own = foes[self.side_of[who]]
        for standing in foes:
            if standing is not own:
                standing.remove(who)

    def tactics(self) -> Working:
        whom = (
            "the standing foe who is nearest to falling, or the first listed of equals"
            if self._weakest
            else "a standing foe, chosen at random"
        )
        return (
            *self.assumptions(),
            Step(f"Each attack is on {whom}. Nobody flees or yields."),
            Step(
                "The last side standing wins. A fight is undecided if everyone falls, if nobody "
                f"can hurt their targets, or after {self.longest:,} {self.unit}."
            ),
        )

    def _deadlocked(self, health: list[float], foes: list[list[int]]) -> bool:
        if self._weakest:
            foes = [[min(standing, key=health.__getitem__)] for standing in foes]
        return not any(
            who in self.bleeding or any(self.can_hurt(who, foe) for foe in foes[side])
            for who, side in enumerate(self.side_of)
            if health[who] > 0
        )
