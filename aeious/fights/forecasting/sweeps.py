"""A side's chance at each value of a setting, a stat, or the number of a foe."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from aeious.core.errors import RulesError, plain, quoted
from aeious.core.setting import Value
from aeious.core.working import Shown, Summary, count, table_of
from aeious.fights.engine.scene import Combatant
from aeious.fights.forecasting.comparing import Comparing, Comparison
from aeious.fights.forecasting.dials import Dial, dial
from aeious.fights.forecasting.estimates import roughly, shift, value_in_words
from aeious.fights.forecasting.jobs import Job
from aeious.fights.forecasting.trials import Arena, Trial
from aeious.settings.ruleset import AS_WRITTEN, Ruleset

MOST_VALUES = 500


@dataclass(frozen=True)
class SweepRow(Shown):
    value: Value
    wins: float
    change: float
    """In `wins`, from the first row."""
    margin: float
    """Of the change, at 95%."""
    wins_margin: float
    length: float
    fights: int

    def in_words(self) -> tuple[str, str, str]:
        wins = roughly(self.wins, self.wins_margin)
        return value_in_words(self.value), wins, shift(self.change, self.margin)

    def summary(self) -> Summary:
        return Summary("{} gives {} ({})".format(*self.in_words()))


class Sweep(Shown, list[SweepRow]):
    """A row for each value, in the order given."""

    def __init__(self, rows: Iterable[SweepRow], turned: Dial, side: str) -> None:
        super().__init__(rows)
        self.key, self.title, self.now, self.side = turned.key, turned.title, turned.now, side

    def summary(self) -> Summary:
        rows = [row.in_words() for row in self]
        ends = dict.fromkeys(f"{wins} at {value}" for value, wins, _ in rows[:1] + rows[-1:])
        played = f", in {count(self[0].fights, 'fight')} each" if self else ""
        table = table_of((self.title, "Wins", "Change from the first"), rows)
        return Summary(f"{self.title}: {self.side} {' and '.join(ends)}{played}", (), table)


def sweep(
    combatants: Sequence[Combatant],
    key: str,
    values: Iterable[Value] | None = None,
    *,
    side: str | None = None,
    fights: int = 2000,
    seed: int = 0,
    targeting: str = "random",
    rules: Ruleset = AS_WRITTEN,
) -> Sweep:
    """Forecasts the fight at each value of a setting, of "Goblin.sc" or of "Goblin.number"."""
    trial = Trial(combatants, rules, targeting)
    return Sweeping(trial, key, values, side=side, fights=fights, arena=Arena(seed)).finish()


class Sweeping(Job[Sweep]):
    def __init__(
        self,
        trial: Trial,
        key: str,
        values: Iterable[Value] | None = None,
        *,
        side: str | None = None,
        fights: int = 2000,
        arena: Arena | None = None,
    ) -> None:
        self.dial = dial(trial, key)
        self.values = self.dial.spread() if values is None else _listed(values)
        trials = [self.dial.at(value) for value in self.values]
        self._comparing = Comparing(trials, side=trial.side(side), fights=fights, arena=arena)

    @property
    def progress(self) -> float:
        return self._comparing.progress

    def go_on(self) -> None:
        self._comparing.go_on()

    def result(self) -> Sweep | None:
        if not (found := self._comparing.result()):
            return None
        return Sweep(map(_row, self.values, found), self.dial, self._comparing.side)


def _listed(values: Iterable[Value]) -> list[Value]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise RulesError(f"A sweep needs a list of values, not {quoted(values)}.")
    listed = [plain(value) for value in islice(values, MOST_VALUES + 1)]
    if not 1 <= len(listed) <= MOST_VALUES:
        raise RulesError(f"A sweep takes from 1 to {MOST_VALUES} values.")
    return listed


def _row(value: Value, found: Comparison) -> SweepRow:
    wins, length = found.wins, found.length.value
    return SweepRow(
        value, wins.value, wins.change, wins.margin, wins.value_margin, length, found.fights
    )
