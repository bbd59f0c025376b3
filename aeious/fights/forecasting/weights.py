"""What a step in each of a hero's stats is worth to their side, and in their other stats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from operator import mul

from aeious.core.errors import known
from aeious.core.stats import stats_of
from aeious.core.working import Shown, Step, Summary, table_of
from aeious.fights.engine.scene import Combatant
from aeious.fights.engine.sides import is_on
from aeious.fights.forecasting.comparing import Comparing
from aeious.fights.forecasting.dials import STAT_STEPS
from aeious.fights.forecasting.estimates import Z, shift
from aeious.fights.forecasting.jobs import Job
from aeious.fights.forecasting.trials import Arena, Trial
from aeious.settings.ruleset import AS_WRITTEN, Ruleset


@dataclass(frozen=True)
class Weight(Shown):
    """What `step` more of one hero's stat does to the side's share of the wins."""

    who: str
    stat: str
    title: str
    step: int
    change: float
    margin: float
    is_clear: bool

    def in_words(self) -> tuple[str, str, str]:
        return self.who, f"+{self.step} {self.title}", shift(self.change, self.margin)

    def summary(self) -> Summary:
        return Summary("{}, {}: {}".format(*self.in_words()))


@dataclass(frozen=True)
class Trade(Shown):
    """One step of `given` does as much as `amount` of `taken`'s stat."""

    given: Weight
    taken: Weight
    amount: float
    margin: float

    def __str__(self) -> str:
        places = 0 if self.amount >= 10 else 1 if self.amount >= 1 else 2
        doubt = ceil(self.margin * 10**places) / 10**places
        worth = f"{self.amount:,.{places}f} ± {doubt:,.{places}f} {self.taken.title}"
        return f"{self.given.step} {self.given.title} is worth {worth}"

    def summary(self) -> Summary:
        return Summary(f"For {self.given.who}, {self}")


class Weights(Shown, list[Weight]):
    """Hero by hero."""

    def __init__(self, swings: Mapping[Weight, Sequence[int]], side: str, fights: int) -> None:
        super().__init__(swings)
        self.side, self.fights, self._swings = side, fights, swings

    @property
    def heroes(self) -> list[str]:
        return list(dict.fromkeys(one.who for one in self))

    def trades(self, who: str) -> list[Trade]:
        """Their first stat that clearly helps, in each other. Those lost in noise are left out."""
        known(who, self.heroes, "hero called")
        helpful = [one for one in self if one.who == who and one.is_clear and one.change > 0]
        trades = (self._trade(helpful[0], other) for other in helpful[1:])
        return [one for one in trades if one.margin < one.amount]

    def _trade(self, given: Weight, taken: Weight) -> Trade:
        """The margin reaches the far end of Fieller's interval for a ratio."""
        products = sum(map(mul, self._swings[given], self._swings[taken]))
        # Both are measured from the same fights, so they err together.
        shared = Z**2 * (products / self.fights - given.change * taken.change) / self.fights
        top, bottom = (one.change**2 - one.margin**2 for one in (given, taken))
        cross = given.change * taken.change - shared
        ratio, reach = given.change / taken.change, sqrt(max(0, cross**2 - top * bottom)) / bottom
        margin = abs(cross / bottom - ratio) + reach
        return Trade(given, taken, ratio * taken.step, margin * taken.step)

    def summary(self) -> Summary:
        answer = f"No stat's step makes a clear difference to {self.side}"
        if clear := [one for one in self if one.is_clear and one.change > 0]:
            best = max(clear, key=lambda one: one.change)
            answer = f"What helps {self.side} most is {best.summary().answer}"
        trades = (one for who in self.heroes for one in self.trades(who))
        table = table_of(("Hero", "Step", "Change in the chance"), (one.in_words() for one in self))
        return Summary(answer, tuple(Step(f"{one.summary().answer}.") for one in trades), table)


def stat_weights(
    combatants: Sequence[Combatant],
    *,
    side: str | None = None,
    fights: int = 1000,
    seed: int = 0,
    targeting: str = "random",
    rules: Ruleset = AS_WRITTEN,
) -> Weights:
    """Steps each stat of everyone on a side in turn, and gives what that does to its chance."""
    trial = Trial(combatants, rules, targeting)
    return Weighing(trial, side=side, fights=fights, arena=Arena(seed)).finish()


class Weighing(Job[Weights]):
    """It leaves out the fallen, and stats that are blank or at their highest."""

    def __init__(
        self,
        trial: Trial,
        *,
        side: str | None = None,
        fights: int = 1000,
        arena: Arena | None = None,
    ) -> None:
        side, everyone, trials = trial.side(side), trial.combatants, [trial]
        self._steps: list[tuple[str, str, str, int]] = []
        for hero in (one for one in everyone if is_on(one, side) and one.standing):
            for name, step in STAT_STEPS[trial.game].items():
                now, stat = getattr(hero, name), stats_of(type(hero))[name]
                if now is not None and now + step <= stat.high:
                    trials.append(trial.with_stat([hero], name, now + step))
                    self._steps.append((hero.label, name, stat.title, step))
        self._comparing = Comparing(trials, side=side, fights=fights, arena=arena)

    @property
    def progress(self) -> float:
        return self._comparing.progress

    def go_on(self) -> None:
        self._comparing.go_on()

    def result(self) -> Weights | None:
        first, *others = self._comparing.pairs
        if not first.fights:
            return None
        swings = {}
        for step, pair in zip(self._steps, others, strict=True):
            wins = pair.wins()
            swings[Weight(*step, wins.change, wins.margin, wins.is_clear)] = pair.swings[:]
        return Weights(swings, self._comparing.side, first.fights)
