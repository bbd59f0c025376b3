"""A duel to the end: two fighters strike in turn until one is at 0 health or less."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property
from itertools import count, pairwise
from types import MappingProxyType
from typing import NamedTuple

from aeious.core.errors import RulesError, quoted, whole
from aeious.core.working import Shown, Summary, decimal, number, percent
from aeious.odds.distribution import Distribution, leaving_out
from aeious.odds.races import Race, Side

MOST_HEALTH = 1000
MOST_ROUNDS = 200
_MOST_WORK = 12 * 10**9
_STEPS, _ALL_BUT_OVER, _NEGLIGIBLE = 48, 4e-4, 1e-5


@dataclass(frozen=True)
class Fighter(Shown):
    health: int
    damage: Mapping[int, int] | Distribution[int]
    """The damage of one attack, and its weight. A miss is damage 0."""
    left_out: tuple[str, ...] = field(default=(), compare=False)
    """The effects that a duel does not count, which come with a Distribution."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "health", whole(self.health, "Health", 1, MOST_HEALTH))
        if isinstance(self.damage, Distribution):
            object.__setattr__(self, "left_out", self.damage.left_out)
        weights = self.damage.weights if isinstance(self.damage, Distribution) else self.damage
        if not isinstance(weights, Mapping):
            raise RulesError(f"Damage must map each amount to its weight, not {quoted(weights)}.")
        weights = {
            whole(amount, "Damage", 0): whole(weight, "A weight", 0, 10**30)
            for amount, weight in weights.items()
        }
        if not any(weights.values()):
            raise RulesError("Damage needs at least one amount with a weight above 0.")
        object.__setattr__(self, "damage", MappingProxyType(weights))

    def __hash__(self) -> int:
        return hash((self.health, frozenset(self.damage.items())))

    def summary(self) -> Summary:
        damage = Distribution({amount: int(weight) for amount, weight in self.damage.items()})
        answer = f"Health {number(self.health)}, mean damage {decimal(damage.mean())}"
        return Summary(answer, leaving_out(self.left_out), damage.summary().table)


class Standing(NamedTuple):
    rounds: int
    won: tuple[float, float]
    undecided: float


@dataclass
class Duel(Shown):
    """The answers about one duel, which share their work. Making one does none of it."""

    first: Fighter
    second: Fighter

    def __hash__(self) -> int:
        return hash((self.first, self.second))

    def __post_init__(self) -> None:
        first, second = self.first, self.second
        self._left_out = (*first.left_out, *second.left_out)
        ours, theirs = Side(first.damage, second.health), Side(second.damage, first.health)
        if not (ours.hit or theirs.hit):
            raise RulesError("Neither fighter can hurt the other, so the duel would never end.")
        self.sides, self.most_hits = (ours, theirs), ours.most_hits + theirs.most_hits
        bits = (ours.step * theirs.step).bit_length()
        length, terms = self.most_hits * bits, min(ours.most_hits, theirs.most_hits)
        self.work = ours.most_hits * theirs.most_hits * length // 60 + terms * length**2 // 5000
        """An estimate, in which a billion takes about a second."""
        for side in self.sides:
            states = side.most_hits * side.health * len(side.wounds) // 2
            self.work += states * (side.most_hits * side.hit_total.bit_length() // 70 + 50)
        if self.work > _MOST_WORK:
            raise RulesError(
                f"This duel could run to {self.most_hits:,} hits, too many to work out exactly "
                "with these weights. Lower the health, raise the least damage, or use rounder "
                "weights."
            )

    @cached_property
    def wins(self) -> Fraction:
        """The chance that the one who strikes first wins."""
        ours, theirs = self.sides
        if not (ours.hit and theirs.hit):
            return Fraction(bool(ours.hit))
        killing = [alive * ours.hit_total - after for alive, after in pairwise([*ours.survival, 0])]
        return self._race.expected(killing) / ours.hit_total

    @cached_property
    def rounds(self) -> Fraction:
        """The mean number of rounds. In each, the first strikes and then, if able, the second."""
        ours, theirs = self.sides
        if ours.hit and theirs.hit:
            return self._race.expected(ours.survival) * Fraction(ours.total, ours.hit)
        side = ours if ours.hit else theirs
        hits = sum(Fraction(alive, side.hit_total**n) for n, alive in enumerate(side.survival))
        return hits * Fraction(side.total, side.hit)

    @cached_property
    def _race(self) -> Race:
        return Race(*self.sides)

    def course(self) -> list[Standing]:
        """How a duel of any length stands at even steps, until it is all but sure to be over.

        In floats, good to four places, since exact fractions grow with every round.
        """
        second_stands, first_stands = (cache(side.standing()) for side in self.sides)

        def undecided(rounds: int) -> float:
            return first_stands(rounds) * second_stands(rounds)

        def wins_between(start: int, end: int) -> tuple[float, float]:
            second_falls = max(0, second_stands(start) - second_stands(end))
            first_falls = max(0, first_stands(start) - first_stands(end))
            # Who falls first within these rounds matters only if both may.
            if end - start > 1 and first_falls * second_falls > _NEGLIGIBLE:
                middle = (start + end) // 2
                early, late = wins_between(start, middle), wins_between(middle, end)
                return early[0] + late[0], early[1] + late[1]
            return (
                second_falls * (first_stands(start) + first_stands(end - 1)) / 2,
                first_falls * (second_stands(start + 1) + second_stands(end)) / 2,
            )

        beyond = next(2**power for power in count() if undecided(2**power) < _ALL_BUT_OVER)
        last = bisect_left(
            range(beyond), True, key=lambda rounds: undecided(rounds) < _ALL_BUT_OVER
        )
        step, won, course = -(-last // _STEPS), (0.0, 0.0), []
        for start in range(0, last, step):
            more = wins_between(start, start + step)
            won = won[0] + more[0], won[1] + more[1]
            course.append(Standing(start + step, won, undecided(start + step)))
        return course

    def summary(self) -> Summary:
        answer = f"First wins {percent(self.wins)}. Mean rounds: {decimal(self.rounds)}"
        return Summary(answer, leaving_out(self._left_out))


def duel(first: Fighter, second: Fighter) -> Fraction:
    """The chance that the one who strikes first wins."""
    return Duel(first, second).wins


def duel_rounds(first: Fighter, second: Fighter) -> Fraction:
    """The mean number of rounds."""
    return Duel(first, second).rounds


def duel_by_round(first: Fighter, second: Fighter, rounds: int) -> list[tuple[Fraction, Fraction]]:
    """For each round from 1 on, the chances that the first and the second have won by its end."""
    rounds = whole(rounds, "The number of rounds", 0, MOST_ROUNDS)
    ours, theirs = Duel(first, second).sides
    second_stands, first_stands = ours.survival_by_round(rounds), theirs.survival_by_round(rounds)
    first_won = second_won = 0
    table = []
    for now in range(1, rounds + 1):
        second_falls = second_stands[now - 1] * ours.step - second_stands[now]
        first_falls = first_stands[now - 1] * theirs.step - first_stands[now]
        both = ours.step * theirs.step
        first_won = first_won * both + second_falls * first_stands[now - 1] * theirs.step
        second_won = second_won * both + first_falls * second_stands[now]
        table.append((Fraction(first_won, both**now), Fraction(second_won, both**now)))
    return table
