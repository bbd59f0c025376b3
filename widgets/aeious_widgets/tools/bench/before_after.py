"""The bench's fight under two sets of rules, on the same dice."""

from dataclasses import replace
from functools import lru_cache

from aeious.core.working import Working
from aeious.fights import Trial, compare
from aeious.fights.forecasting.comparing import Comparing, Comparison
from aeious.fights.forecasting.line_up import Outcome
from aeious.table.samples import PARTY
from aeious_widgets.kit.python_lines import Line
from aeious_widgets.tools.bench.study import Setup

FIGHTS = 2000
_FIRST_STEPS = 3
"""Counted and not timed, so that a prepared answer is the very one that Python gives first."""
_trial = lru_cache(maxsize=1)(Trial)  # a rule's slider leaves the line-up as it was


class BeforeAfter(Comparing):
    """It begins with a first answer. The setup's arena has what was played before."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.is_paired = setup, setup.before != setup.after
        first = _trial(tuple(setup.everyone), setup.before, setup.targeting)
        both = dict.fromkeys((setup.before, setup.after))
        self._trials = [replace(first, rules=rules) for rules in both]
        self.heroes = [one.label for one in self._trials[0].combatants[: len(setup.cast.party)]]
        super().__init__(self._trials, side=PARTY, fights=FIGHTS, arena=setup.arena)
        for _ in range(_FIRST_STEPS * len(self._trials)):
            if self.progress < 1:
                self.go_on()

    @property
    def so_far(self) -> Comparison:
        return (self.result() or self.finish())[-1]

    def undecided(self) -> float:
        outcomes = self._outcomes()
        return sum(one.winner is None for one in outcomes) / len(outcomes)

    def usual_lengths(self) -> tuple[int, int]:
        """A tenth of the fights are shorter, and a tenth longer."""
        lengths = sorted(one.length for one in self._outcomes())
        return lengths[len(lengths) // 10], lengths[-1 - len(lengths) // 10]

    def _outcomes(self) -> list[Outcome]:
        return self.setup.arena.played(self._trials[-1]).between(0, self.so_far.fights)

    def tactics(self) -> Working:
        return self.setup.arena.played(self._trials[-1]).forecasting.result().tactics

    def lines(self) -> list[Line]:
        setup, everyone = self.setup, self.setup.everyone
        named = {"before": setup.before} if self.is_paired else {}
        trials = [
            Line(name, Trial, (everyone,), {"rules": rules, "targeting": setup.targeting})
            for name, rules in (named | {"after" if named else "trial": setup.after}).items()
        ]
        options = {"side": PARTY, "fights": self.fights, "seed": setup.seed}
        return [*trials, Line("", compare, (trials,), options)]
