"""A forecast's input, and its tally as the fights are played."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from aeious.core.errors import RulesError, one_of, quoted, whole
from aeious.core.stats import stats_of
from aeious.fights.aeious.characters import Character
from aeious.fights.altreal.fighters import Fighter
from aeious.fights.engine.scene import MOST_COMBATANTS, Clock, Combatant, Scene
from aeious.fights.engine.sides import side_called, side_names
from aeious.fights.forecasting.aeious import Periods
from aeious.fights.forecasting.altreal import Instants
from aeious.fights.forecasting.line_up import LineUp, Outcome, Targeting
from aeious.fights.forecasting.result import Forecast
from aeious.settings.ruleset import AS_WRITTEN, Ruleset

MOST_FIGHTS = 100_000
LARGEST_SEED = 2**64 - 1
NO_SIDE = "No side"


def forecast(
    combatants: Iterable[Combatant],
    *,
    fights: int = 2000,
    seed: int = 0,
    targeting: str = "random",
    rules: Ruleset = AS_WRITTEN,
) -> Forecast:
    """Plays either game's combatants against each other, side against side, many times over."""
    running = Forecasting(combatants, seed=seed, targeting=targeting, rules=rules)
    running.play(whole(fights, "The number of fights", 1, MOST_FIGHTS))
    return running.result()


class Forecasting:
    """A forecast made in slices. How the fights are split among them changes nothing."""

    def __init__(
        self,
        combatants: Iterable[Combatant],
        *,
        seed: int = 0,
        targeting: str = "random",
        rules: Ruleset = AS_WRITTEN,
    ) -> None:
        seed = whole(seed, "The seed", 0, LARGEST_SEED)
        aim = one_of(Targeting, targeting, "Targeting")
        everyone = lined_up(combatants, rules)
        kind = Instants if isinstance(everyone[0], Fighter) else Periods
        self.line_up: LineUp[Any, Any] = kind(everyone, aim, seed, rules)
        self.unit = self.line_up.unit
        self._winners: Counter[str | None] = Counter()
        self._lengths: Counter[int] = Counter()
        self._falls: Counter[str] = Counter()

    @property
    def fights(self) -> int:
        """How many have been played."""
        return self._lengths.total()

    def play(self, fights: int) -> list[Outcome]:
        """Plays the next so many, and gives how each ended."""
        wanted = whole(fights, "The number of fights", 0, MOST_FIGHTS)
        outcomes = [self.line_up.next_fight() for _ in range(wanted)]
        self._winners.update(one.winner for one in outcomes)
        self._lengths.update(one.length for one in outcomes)
        self._falls.update(chain.from_iterable(one.fallen for one in outcomes))
        return outcomes

    def answers(self, asked: "Forecasting") -> Iterator[object]:
        """What its rules say to all that the same line-up has asked in another's fights."""
        return self.line_up.answers(asked.line_up)

    def result(self) -> Forecast:
        if not (fights := self.fights):
            raise RulesError("A forecast needs at least 1 fight, and none has been played.")
        return Forecast(
            fights=fights,
            wins={side: self._winners[side] / fights for side in self.line_up.sides},
            undecided=self._winners[None] / fights,
            lengths=dict(sorted(self._lengths.items())),
            unit=self.unit,
            falls={who: self._falls[who] / fights for who in self.line_up.labels},
            tactics=self.line_up.tactics(),
        )


class _LinedUp(tuple[Any, ...]):
    """Checked and numbered already. That takes as long as a first answer's fights."""


def lined_up(combatants: Iterable[Combatant], rules: Ruleset) -> tuple[Any, ...]:
    """The combatants, numbered as a fight would number them."""
    if not isinstance(rules, Ruleset):
        raise RulesError(f"The rules must be a Ruleset, not {quoted(rules)}.")
    if isinstance(combatants, _LinedUp):
        return combatants
    if not isinstance(combatants, Iterable):
        raise RulesError(f"A forecast needs a list of combatants, not {quoted(combatants)}.")
    given = list(islice(combatants, MOST_COMBATANTS + 1))
    for one in given:
        if not isinstance(one, Fighter | Character):
            raise RulesError(f"A combatant must be a Fighter or a Character, not {quoted(one)}.")
        for name, stat in stats_of(type(one)).items():
            if stat.editable and not stat.is_list:
                stat.decode(getattr(one, name))
    if len({isinstance(one, Fighter) for one in given}) > 1:
        raise RulesError("A forecast takes the combatants of one game, and these are of both.")
    sided = [one if side_called(one.side) else replace(one, side=NO_SIDE) for one in given]
    everyone = Scene[Combatant, Clock](rules, Clock()).joined_by(sided).combatants
    if len(sides := side_names(everyone).values()) < 2:
        found = f"everyone is on {quoted(*sides)}" if sides else "there is nobody"
        raise RulesError(f"A forecast needs two sides or more, and {found}. Give each a Side.")
    return _LinedUp(everyone)
