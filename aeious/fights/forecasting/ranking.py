"""A game's settings, ranked by what a step in each does to one side's chance."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from aeious.core.errors import whole
from aeious.core.setting import Value
from aeious.core.working import Shown, Summary, table_of
from aeious.fights.engine.scene import Combatant
from aeious.fights.forecasting.comparing import Comparing
from aeious.fights.forecasting.dials import SettingDial, setting_dials
from aeious.fights.forecasting.estimates import shift, value_in_words
from aeious.fights.forecasting.forecasts import MOST_FIGHTS
from aeious.fights.forecasting.jobs import InStages
from aeious.fights.forecasting.trials import Arena, Played, Trial
from aeious.settings.ruleset import AS_WRITTEN, Ruleset

_SIFTING = 0.25
"""The share of the progress that passes before the first result."""


@dataclass(frozen=True)
class Influence(Shown):
    """What one step in a setting does to the side's share of the wins."""

    key: str
    title: str
    before: Value
    after: Value
    change: float
    margin: float
    is_clear: bool

    def in_words(self) -> tuple[str, str, str]:
        step = f"{value_in_words(self.before)} to {value_in_words(self.after)}"
        return self.title, step, shift(self.change, self.margin)

    def summary(self) -> Summary:
        return Summary("{}, from {}: {}".format(*self.in_words()))


class Influences(Shown, list[Influence]):
    """The clear ones come first, and the largest first among them."""

    def __init__(self, rows: Iterable[Influence], side: str, fights: int, idle: list[str]) -> None:
        super().__init__(sorted(rows, key=lambda one: (not one.is_clear, -abs(one.change))))
        self.side, self.fights = side, fights
        self.idle = idle
        """The keys whose step changes no number that these fights use."""

    def summary(self) -> Summary:
        answer = f"No setting's step makes a clear difference to {self.side}"
        if self and self[0].is_clear:
            answer = f"What matters most to {self.side} is {self[0].summary().answer}"
        rows = (one.in_words() for one in self)
        return Summary(answer, (), table_of(("Setting", "Step", "Change in the chance"), rows))


def rank_settings(
    combatants: Sequence[Combatant],
    *,
    side: str | None = None,
    fights: int = 1000,
    seed: int = 0,
    targeting: str = "random",
    rules: Ruleset = AS_WRITTEN,
) -> Influences:
    """Steps each of the game's settings in turn, and ranks what that does to the side's chance."""
    trial = Trial(combatants, rules, targeting)
    return Ranking(trial, side=side, fights=fights, arena=Arena(seed)).finish()


class Ranking(InStages[Influences]):
    def __init__(
        self,
        trial: Trial,
        *,
        side: str | None = None,
        fights: int = 1000,
        arena: Arena | None = None,
    ) -> None:
        self._trial, self._side, self._arena = trial, trial.side(side), arena or Arena()
        self._fights = whole(fights, "The number of fights", 1, MOST_FIGHTS)
        self._played = self._arena.ready(trial)
        self._idle: list[str] = []
        self._stepped: list[SettingDial] = []
        self._values: list[Value] = []
        self._comparing: Comparing | None = None

    def stages(self) -> Iterator[float]:
        for done in self._played.playing_to(self._fights):
            yield done * _SIFTING / 2
        trials, dials = [self._trial], setting_dials(self._trial)
        for place, dial in enumerate(dials):
            trial = dial.at(value := dial.stepped())
            for is_unlike in self._unlike(trial):
                yield (1 + place / len(dials)) * _SIFTING / 2
                if is_unlike:
                    trials.append(trial)
                    self._stepped.append(dial)
                    self._values.append(value)
                    break
            else:
                self._idle.append(dial.key)
        self._comparing = Comparing(trials, side=self._side, fights=self._fights, arena=self._arena)
        while self._comparing.progress < 1:
            self._comparing.go_on()
            yield _SIFTING + (1 - _SIFTING) * self._comparing.progress

    def _unlike(self, trial: Trial) -> Iterator[bool]:
        """Asks the changed rules all that these fights asked. The same answers, the same fights."""
        asked, other = self._played.forecasting, Played(trial, self._arena.seed).forecasting
        both = zip(asked.answers(asked), other.answers(asked), strict=True)
        return (old != new for old, new in both)

    def result(self) -> Influences | None:
        if not (found := self._comparing.result() if self._comparing else None):
            return None
        changes = (one.wins for one in found[1:])
        rows = (
            Influence(dial.key, dial.title, dial.now, value, won.change, won.margin, won.is_clear)
            for dial, value, won in zip(self._stepped, self._values, changes, strict=True)
        )
        return Influences(rows, self._side, found[0].fights, self._idle)
