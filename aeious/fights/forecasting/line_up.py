"""What both games' forecasts share: who faces whom, and when a fight is over.

A combatant is a place in the line-up here, and a state is a few lists, since a forecast plays
hundreds of thousands of turns.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from functools import partial
from operator import itemgetter
from typing import Generic, NamedTuple, Self

from aeious.core.errors import RulesError
from aeious.core.working import Label, Step, Working
from aeious.fights.engine.scene import Who
from aeious.fights.engine.sides import side_names, side_of
from aeious.fights.forecasting.bearers import Cast, Stance
from aeious.fights.forecasting.field import Field
from aeious.fights.forecasting.streams import Streams, seats

LONGEST = 1000
"""In instants or periods."""
MOST_TURNS = 50_000
"""In one fight, so a crowd has less time than `LONGEST`."""


class Targeting(StrEnum):
    RANDOM = "random"
    WEAKEST = "weakest"


class Outcome(NamedTuple):
    """How one fight ended."""

    winner: str | None
    length: int
    fallen: tuple[str, ...]


class LineUp(ABC, Generic[Who, Stance]):
    """A line-up, ready to be played again and again."""

    unit: str

    def __init__(
        self,
        everyone: Sequence[Who],
        cast: Cast[Who, Stance],
        health: Sequence[float],
        turns: int,
        targeting: Targeting,
        seed: int,
        *,
        has_effects: bool,
    ) -> None:
        """`turns` is the most that one instant or period can hold, until an effect adds more."""
        if turns > MOST_TURNS:
            raise RulesError(
                f"A forecast plays {MOST_TURNS:,} turns a fight at most, "
                f"and one of these {self.unit} holds {turns:,}."
            )
        names = side_names(everyone)
        self.sides = list(names.values())
        self.side_of = [list(names).index(side_of(one)) for one in everyone]
        self.labels = [one.label for one in everyone]
        self.longest = min(LONGEST, MOST_TURNS // max(turns, 1))
        self.opponents = [
            [who for who, own in enumerate(self.side_of) if own != side]
            for side in range(len(names))
        ]
        self.has_effects = has_effects
        self.cast = cast
        # Those who are down from the start sit apart, so that listing them moves nobody.
        seated_with = [side if health[who] > 0 else -1 for who, side in enumerate(self.side_of)]
        self._streams = Streams(seed, seats(seated_with, (one.name for one in everyone)))
        self._bearers = [cast.first(one) for one in everyone]
        self._full_health = list(health)
        joins = {who: max(1, one.due) for who, one in enumerate(everyone) if health[who] > 0}
        self._due = {who: when for who, when in joins.items() if when > 1}
        self._surprised = {who: when for who, when in joins.items() if everyone[who].surprised}
        self._all_here = max(self._due.values(), default=0)
        self._settled = max((*self._due.values(), *self._surprised.values()), default=0)
        self._health = [0 if who in self._due else left for who, left in enumerate(health)]
        self._foes = [[who for who in all_ if self._health[who] > 0] for all_ in self.opponents]
        self._weakest = targeting is Targeting.WEAKEST
        # Where nothing else wounds a side, its weakest stays the weakest until they fall.
        self._queued = self._weakest and len(names) == 2 and not has_effects and not self._due
        if self._queued:
            self._foes = [sorted(standing, key=health.__getitem__) for standing in self._foes]

    @abstractmethod
    def play_round(self, field: Field[Who, Stance], number: int) -> None:
        """Plays one instant or period. The first is number 1."""

    @abstractmethod
    def can_hurt(self, field: Field[Who, Stance], who: int, target: int) -> bool:
        """It may be true of an effect that turns out harmless."""

    @abstractmethod
    def answers(self, asked: Self) -> Iterator[object]:
        """Each number that a setting can change, for the states that `asked` has reached."""

    @abstractmethod
    def assumptions(self) -> Working: ...

    def aim(self, health: list[float]) -> Callable[[list[int]], int] | None:
        """What picks the weakest of those standing. A random target is drawn without a call.

        It is drawn from all the `opponents`, and again from the standing if that one is down.
        So one foe more or less on their feet changes few targets in a paired forecast.
        """
        if not self._weakest:
            return None
        return itemgetter(0) if self._queued else partial(min, key=health.__getitem__)

    def next_fight(self) -> Outcome:
        health, foes = self._health[:], [standing[:] for standing in self._foes]
        field = Field(health, foes, self._bearers[:], self.side_of, self._streams.next_fight())
        length, before, settled = 0, None, self._settled
        while all(foes) or (length < self._all_here and len(self._sides_left(foes, length)) > 1):
            if length >= self.longest or field.turns >= MOST_TURNS:
                break
            if health == before and length > settled and self._deadlocked(field):
                break
            before, length = health[:], length + 1
            if settled and length <= settled + 1:
                self._bring_in(field, length)
            self.play_round(field, length)
        for who, when in self._due.items():
            if when > length:  # They were not needed, and have not fallen.
                health[who] = self._full_health[who]
        left = self._sides_left(foes, length)
        fallen = [self.labels[who] for who, own in enumerate(health) if own <= 0]
        return Outcome(self.sides[left.pop()] if len(left) == 1 else None, length, tuple(fallen))

    def _bring_in(self, field: Field[Who, Stance], now: int) -> None:
        field.caught_out = {who for who, when in self._surprised.items() if when == now}
        for who, when in self._due.items():
            if when == now:
                field.arrive(who, self._full_health[who])

    def _sides_left(self, foes: list[list[int]], length: int) -> set[int]:
        """A side with someone still due has not lost."""
        left = {self.side_of[who] for standing in foes for who in standing}
        if length < self._all_here:
            left.update(self.side_of[who] for who, when in self._due.items() if when > length)
        return left

    def tactics(self) -> Working:
        whom = (
            "the standing foe who is nearest to falling, or the first listed of equals"
            if self._weakest
            else "a standing foe, chosen at random"
        )
        sooner = f" or {MOST_TURNS:,} turns" if self.has_effects else ""
        return (
            *self.assumptions(),
            *self._effects(),
            *self._ambush(),
            Step(f"Each attack is on {whom}. Nobody flees or yields."),
            Step(
                "The last side standing wins. A fight is undecided if everyone falls, if nobody "
                f"can hurt their targets, or after {self.longest:,} {self.unit}{sooner}."
            ),
        )

    def _effects(self) -> Iterator[Step]:
        if self.has_effects:
            yield Step(
                "Conditions, bleeding, gear's effects and tables for hits, criticals and fumbles "
                "all count. Tables rolled by hand, and rows with no effect, are left out.",
                Label.HOUSE_RULE,
            )

    def _ambush(self) -> Iterator[Step]:
        one = self.unit.removesuffix("s")
        if self._surprised:
            names = ", ".join(self.labels[who] for who in self._surprised)
            text = f"Surprised, with no action or defence in their first {one}: {names}."
            yield Step(text, Label.HOUSE_RULE)
        for when in sorted(set(self._due.values())):
            names = ", ".join(self.labels[who] for who, own in self._due.items() if own == when)
            yield Step(f"Arriving at the start of {one} {when:,}: {names}.")
        if self._due:
            yield Step("A side with someone still due has not lost.")

    def _deadlocked(self, field: Field[Who, Stance]) -> bool:
        health, foes = field.health, field.foes
        if self._weakest:
            foes = [[min(standing, key=health.__getitem__)] for standing in foes]
        return not field.is_restless and not any(
            self.can_hurt(field, who, foe)
            for who, side in enumerate(self.side_of)
            if health[who] > 0
            for foe in foes[side]
        )
