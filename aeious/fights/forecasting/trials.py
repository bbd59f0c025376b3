"""A fight to be tried, and the store that saves playing one twice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from aeious.core.errors import RulesError, known, one_of, quoted, whole
from aeious.core.stats import stats_of
from aeious.fights.engine.scene import Combatant
from aeious.fights.engine.sides import side_called, side_names
from aeious.fights.forecasting.forecasts import LARGEST_SEED, Forecasting, lined_up
from aeious.fights.forecasting.line_up import Outcome, Targeting
from aeious.fights.forecasting.result import Forecast
from aeious.settings.ruleset import AS_WRITTEN, Ruleset

_KEPT_TRIALS = 64
_BLOWS_A_STEP = 200
"""Fights times combatants, so that a step takes a few milliseconds whatever the crowd."""


@dataclass(frozen=True)
class Trial:
    """Who fights, under which rules, and how they choose their targets."""

    combatants: Sequence[Combatant]
    rules: Ruleset = AS_WRITTEN
    targeting: str = "random"

    def __post_init__(self) -> None:
        object.__setattr__(self, "targeting", one_of(Targeting, self.targeting, "Targeting").value)
        object.__setattr__(self, "combatants", lined_up(self.combatants, self.rules))

    def with_stat(self, chosen: Sequence[Combatant], name: str, value: object) -> "Trial":
        change, ids = (
            {name: stats_of(type(chosen[0]))[name].decode(value)},
            [it.id for it in chosen],
        )
        everyone = [replace(one, **change) if one.id in ids else one for one in self.combatants]
        return replace(self, combatants=everyone)

    @property
    def game(self) -> str:
        return self.combatants[0].game

    @property
    def fights_a_step(self) -> int:
        return max(1, _BLOWS_A_STEP // len(self.combatants))

    def side(self, name: str | None) -> str:
        """A side as this line-up spells it. None is that of the first combatant."""
        sides = side_names(self.combatants)
        if name is None:
            return next(iter(sides.values()))
        if not isinstance(name, str):
            raise RulesError(f"A side is given by its name, not {quoted(name)}.")
        return sides.get(side_called(name)) or known(name, list(sides.values()), "side called")


class Played:
    """One trial's fights so far, in order."""

    def __init__(self, trial: Trial, seed: int) -> None:
        self.trial, self._seed = trial, seed
        self.outcomes: list[Outcome] = []

    @cached_property
    def forecasting(self) -> Forecasting:
        trial = self.trial
        return Forecasting(
            trial.combatants, seed=self._seed, targeting=trial.targeting, rules=trial.rules
        )

    def between(self, start: int, stop: int) -> list[Outcome]:
        if stop > len(self.outcomes):
            self.outcomes += self.forecasting.play(stop - len(self.outcomes))
        return self.outcomes[start:stop]

    def playing_to(self, fights: int) -> Iterator[float]:
        """Plays a step at a time, and yields the share that is done."""
        while (done := len(self.outcomes)) < fights:
            self.between(done, min(fights, done + self.trial.fights_a_step))
            yield len(self.outcomes) / fights

    def wins(self, side: str, fights: int) -> float:
        spelt = self.trial.side(side)
        return sum(one.winner == spelt for one in self.between(0, fights)) / fights


class Arena:
    """The fights of the latest trials. They share a seed, so any two of them are paired."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = whole(seed, "The seed", 0, LARGEST_SEED)
        self._kept: dict[Trial, Played] = {}

    def played(self, trial: Trial) -> Played:
        self._kept[trial] = played = self._kept.pop(trial, None) or Played(trial, self.seed)
        if len(self._kept) > _KEPT_TRIALS:
            del self._kept[next(iter(self._kept))]
        return played

    def ready(self, trial: Trial) -> Played:
        """As `played`, but a line-up that cannot be played is refused now."""
        played = self.played(trial)
        played.forecasting.play(0)
        return played

    def forecast(self, trial: Trial) -> Forecast | None:
        """From all that has been played of it."""
        played = self.played(trial)
        return played.forecasting.result() if played.outcomes else None
