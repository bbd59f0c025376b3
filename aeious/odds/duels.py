"""A duel to the end: two fighters strike in turn until one is at 0 health or less.

What one side suffers never changes what it deals. So each side reduces to how many hits it needs,
and the duel to a race between those hits, which is far smaller than a table of both healths.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import count, pairwise
from types import MappingProxyType
from typing import NamedTuple

from aeious.core.errors import RulesError, quoted, whole
from aeious.core.working import Shown, Summary, decimal, number
from aeious.odds.distribution import Distribution, leaving_out

MOST_HEALTH = 1000
MOST_ROUNDS = 200
_MOST_WORK = 6 * 10**10  # in operations on one bit: under ten seconds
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


def duel(first: Fighter, second: Fighter) -> Fraction:
    """The chance that the one who strikes first wins."""
    ours, theirs = _sides(first, second)
    if not (ours.hit and theirs.hit):
        return Fraction(bool(ours.hit))
    killing = [alive * ours.hit_total - after for alive, after in pairwise([*ours.survival(), 0])]
    return _race(ours, theirs, killing) / ours.hit_total


def duel_rounds(first: Fighter, second: Fighter) -> Fraction:
    """The mean number of rounds. In each, the first strikes and then, if able, the second."""
    ours, theirs = _sides(first, second)
    if ours.hit and theirs.hit:
        return _race(ours, theirs, ours.survival()) * Fraction(ours.total, ours.hit)
    side = ours if ours.hit else theirs
    hits = sum(Fraction(alive, side.hit_total**n) for n, alive in enumerate(side.survival()))
    return hits * Fraction(side.total, side.hit)


def duel_by_round(first: Fighter, second: Fighter, rounds: int) -> list[tuple[Fraction, Fraction]]:
    """For each round from 1 on, the chances that the first and the second have won by its end."""
    rounds = whole(rounds, "The number of rounds", 0, MOST_ROUNDS)
    ours, theirs = _sides(first, second)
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


class Standing(NamedTuple):
    rounds: int
    won: tuple[float, float]
    undecided: float


def duel_course(first: Fighter, second: Fighter) -> list[Standing]:
    """How a duel of any length stands at even steps, until it is all but sure to be over.

    In floats, good to four places, since exact fractions grow with every round.
    """
    second_stands, first_stands = (cache(side.standing()) for side in _sides(first, second))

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
    last = bisect_left(range(beyond), True, key=lambda rounds: undecided(rounds) < _ALL_BUT_OVER)
    step, won, course = -(-last // _STEPS), (0.0, 0.0), []
    for start in range(0, last, step):
        more = wins_between(start, start + step)
        won = won[0] + more[0], won[1] + more[1]
        course.append(Standing(start + step, won, undecided(start + step)))
    return course


class _Side:
    """One fighter's attacks against the other's health, in the smallest whole weights."""

    def __init__(self, attacker: Fighter, health: int) -> None:
        weights = {amount: int(weight) for amount, weight in attacker.damage.items() if weight}
        hits = {amount: weight for amount, weight in weights.items() if amount}
        self.hit, self.total = Fraction(
            sum(hits.values()), sum(weights.values())
        ).as_integer_ratio()
        self.miss = self.total - self.hit
        common = math.gcd(*hits.values()) or 1
        self.hit_total = sum(hits.values()) // common or 1
        self.step = self.total * self.hit_total
        # Damage that always comes in fives may as well come in ones.
        unit = math.gcd(*hits) or 1
        self.health = -(-health // unit)
        self.wounds = sorted((a // unit, w // common) for a, w in hits.items() if a < health)
        self.most_hits = -(-self.health // self.wounds[0][0]) if self.wounds else 1

    def survival(self) -> list[int]:
        """The victim's chance to outlive 0, 1, 2... hits, the nth over hit_total to the n."""
        alive, taken = [], {0: 1}
        while taken:
            alive.append(sum(taken.values()))
            following: dict[int, int] = {}
            for so_far, weight in taken.items():
                for amount, ways in self.wounds:
                    if (amount := amount + so_far) >= self.health:
                        break
                    following[amount] = following.get(amount, 0) + weight * ways
            taken = following
        return alive

    def standing(self) -> Callable[[int], float]:
        """The victim's chance to outlive any number of attacks."""
        alive = [ways / self.hit_total**hits for hits, ways in enumerate(self.survival())]

        def after(attacks: int) -> float:
            if not self.hit or (attacks < len(alive) and alive[attacks] == 1):
                return 1.0
            if not self.miss:
                return alive[attacks] if attacks < len(alive) else 0.0
            # The binomial chance of each number of hits, in logarithms lest it underflow.
            chance, total = attacks * math.log1p(-self.hit / self.total), 0.0
            for hits, lives in enumerate(alive[: attacks + 1]):
                if hits:
                    chance += math.log((attacks - hits + 1) * self.hit / (hits * self.miss))
                total += lives * math.exp(chance)
            return total

        return after

    def survival_by_round(self, rounds: int) -> list[int]:
        """The victim's chance to outlive 0, 1, 2... attacks, the nth over step to the n."""
        alive, standing = self.survival(), []
        for _ in range(rounds + 1):
            standing.append(alive[0])
            alive = [
                self.miss * self.hit_total * same + self.hit * worse
                for same, worse in pairwise([*alive[: rounds + 1], 0])
            ]
        return standing


def _sides(first: Fighter, second: Fighter) -> tuple[_Side, _Side]:
    ours, theirs = sides = _Side(first, second.health), _Side(second, first.health)
    if not (ours.hit or theirs.hit):
        raise RulesError("Neither fighter can hurt the other, so the duel would never end.")
    hits = ours.most_hits + theirs.most_hits
    work = ours.most_hits * theirs.most_hits * hits * (ours.step * theirs.step).bit_length()
    for side in sides:
        states = side.most_hits * side.health * len(side.wounds) // 4
        work += states * (side.most_hits * side.hit_total.bit_length() // 4 + 500)
    if work > _MOST_WORK:
        raise RulesError(
            f"This duel could run to {hits:,} hits, too many to work out exactly with these "
            "weights. Lower the health, raise the least damage, or use rounder weights."
        )
    return sides


def _race(ours: _Side, theirs: _Side, worth: list[int]) -> Fraction:
    """The sum of worth[n] / hit_total**n × the chance that we live to land our hit n + 1.

    Chances are kept as whole weights and divided once, since reducing a Fraction is slow.
    """
    # A round in which both miss changes nothing, so only the other three kinds count.
    only_we_hit = ours.hit * theirs.miss
    only_they_hit = ours.miss * theirs.hit
    both_hit = ours.hit * theirs.hit
    somebody_hits = only_we_hit + only_they_hit + both_hit

    def living_to_our_first_hit() -> list[int]:
        """For each number of hits that we have taken, from the most that we can outlive to none."""
        lives, one_hit_worse = [], 0
        we_hit_now = only_we_hit + both_hit  # we strike first
        for outlived in reversed(theirs.survival()):
            lives.append(outlived * we_hit_now + only_they_hit * one_hit_worse)
            one_hit_worse = lives[-1]
            we_hit_now *= somebody_hits * theirs.hit_total  # to this place's denominator
        return lives

    def living_to_one_hit_more(lives: list[int]) -> list[int]:
        longer, traded = [0], both_hit * somebody_hits
        for one_hit_worse, unhurt in pairwise([0, *lives]):
            longer.append(
                only_we_hit * unhurt + traded * one_hit_worse + only_they_hit * longer[-1]
            )
        return longer[1:]

    lives = living_to_our_first_hit()
    total, each_hit = worth[0] * lives[-1], somebody_hits * ours.hit_total
    for value in worth[1:]:
        lives = living_to_one_hit_more(lives)
        total = total * each_hit + value * lives[-1]
    first_hit = somebody_hits ** len(lives) * theirs.hit_total ** (len(lives) - 1)
    return Fraction(total, first_hit * each_hit ** (len(worth) - 1))
