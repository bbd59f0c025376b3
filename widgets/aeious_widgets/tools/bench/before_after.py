"""The bench's fight under two sets of rules, on the same dice."""

from collections import Counter
from dataclasses import replace
from math import sqrt
from typing import NamedTuple

from aeious import Ruleset
from aeious.fights import Forecasting
from aeious.table.samples import PARTY
from aeious_widgets.tools.bench.study import Setup

FIGHTS = 2000
_STEP, _MOST_WORK = 2000, 500 * FIGHTS
"""Work is counted in combatants × instants or periods, so that a seed always ends the same."""


class Figure(NamedTuple):
    before: float
    after: float
    margin: float
    """Of the change, or of the figure itself where the rules are the same."""


class _Played:
    """Each fight as a row: its length, whether the party won or nobody did, and who fell."""

    def __init__(self, setup: Setup, rules: Ruleset) -> None:
        self.rules = rules
        self.playing = Forecasting(
            setup.everyone, seed=setup.seed, targeting=setup.targeting, rules=rules
        )
        self._heroes = len(setup.cast.party)
        self.labels: list[str] = []
        self._rows: list[tuple[int, ...]] = []

    def between(self, start: int, end: int) -> list[tuple[int, ...]]:
        outcomes = self.playing.play(max(0, end - len(self._rows)))
        self.labels = self.labels or list(self.playing.result().falls)[: self._heroes]
        self._rows += [
            (length, winner == PARTY, winner is None, *[who in fallen for who in self.labels])
            for winner, length, fallen in outcomes
        ]
        return self._rows[start:end]


class BeforeAfter:
    """It takes over what `last` has played under either set. Long fights are fewer."""

    def __init__(self, setup: Setup, last: "BeforeAfter | None") -> None:
        self.setup, self.fights, self._work = setup, 0, 0
        self._size = len(setup.everyone)
        is_same_fight = (
            last and replace(last.setup, before=setup.before, after=setup.after) == setup
        )
        known = [last.before, last.after] if last and is_same_fight else []

        def played(rules: Ruleset) -> _Played:
            known.append(
                next((it for it in known if it.rules == rules), None) or _Played(setup, rules)
            )
            return known[-1]

        self.before: _Played = played(setup.before)
        self.after: _Played = played(setup.after)
        self.is_paired = self.before is not self.after
        self._pairs = [Counter[tuple[int, int]]() for _ in range(3 + len(setup.cast.party))]

    @property
    def progress(self) -> float:
        return min(1, max(self.fights / FIGHTS, self._work / _MOST_WORK))

    def go_on(self) -> None:
        affordable = _STEP * self.fights // self._work if self._work else 1
        end = min(FIGHTS, self.fights + max(1, min(affordable, 4 * self.fights)))
        old, new = (
            list(zip(*side.between(self.fights, end), strict=True))
            for side in (self.before, self.after)
        )
        for pairs, was, now in zip(self._pairs, old, new, strict=True):
            pairs.update(zip(was, now, strict=True))
        self._work += self._size * max(end - self.fights, sum(old[0]), sum(new[0]))
        self.fights = end

    def figures(self) -> list[Figure]:
        """The length, the party's wins, the undecided, and then each hero's falls."""
        return [self._figure(pairs) for pairs in self._pairs]

    def _figure(self, pairs: Counter[tuple[int, int]]) -> Figure:
        before, after = (
            sum(pair[side] * n for pair, n in pairs.items()) / self.fights for side in (0, 1)
        )
        weight = 1 if self.is_paired else 0
        mean = after - weight * before
        spread = sum(n * (now - weight * was - mean) ** 2 for (was, now), n in pairs.items())
        # A fight either way is added, since a few that all end alike prove nothing.
        return Figure(before, after, 1.96 * sqrt(spread + 2) / self.fights)
