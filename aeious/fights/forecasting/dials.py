"""One thing about a trial that can be turned: a setting, a stat, or the number of a foe."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from math import log
from typing import Any

from aeious.core.errors import RulesError, known, plain, quoted, whole
from aeious.core.setting import Value
from aeious.core.stats import stats_of
from aeious.fights.engine.scene import MOST_COMBATANTS, Combatant
from aeious.fights.engine.sides import is_on, side_of
from aeious.fights.forecasting.trials import Trial
from aeious.settings.ruleset import GAMES, SETTINGS

STAT_STEPS = {
    "aeious": {
        "offence": 20,
        "defence": 20,
        "dodge": 20,
        "minuses": 20,
        "slots": 1,
        "hits": 1,
        "hits_dealt": 1,
    },
    "altreal": {
        "sc": 10,
        "weapon": 3,
        "armor": 2,
        "ph": 10,
        "iv": 10,
        "agility": 20,
        "fp_sc": 20,
        "fs_sc": 20,
    },
}
"""The stats that a forecast turns on, each with a step large enough to be felt."""
NUMBER = "number"
_ROUND_SIZES = [size * 10**power for power in range(9) for size in (1, 2, 5)]


class Dial(ABC):
    key: str
    title: str
    group: str
    now: Any
    """None for a stat that is blank."""
    step: int
    choices: tuple[Value, ...] = ()
    """For a switch, or a choice of words. Any other dial takes whole numbers."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial

    @abstractmethod
    def at(self, value: object) -> Trial:
        """The trial with this value."""

    @abstractmethod
    def ends(self) -> tuple[int, int]:
        """The range that is worth searching."""

    @cached_property
    def low(self) -> int:
        return self.ends()[0]

    @cached_property
    def high(self) -> int:
        return self.ends()[1]

    def spread(self, count: int = 9) -> list[Value]:
        """About so many values for a curve, evenly apart, with the present one among them."""
        if self.choices:
            return list(self.choices)
        now = self.low if self.now is None else self.now
        top = min(self.high, max(2 * now, self.low + (count - 1) * self.step))
        even = max(1, (top - self.low) / max(1, count - 1))
        apart = min((25, *_ROUND_SIZES), key=lambda size: abs(log(size / even)))
        return list(range(self.low + (now - self.low) % apart, top + 1, apart))


class SettingDial(Dial):
    def __init__(self, trial: Trial, key: str) -> None:
        super().__init__(trial)
        self._setting = setting = SETTINGS[key]
        if not key.startswith(f"{trial.game}."):
            raise RulesError(f"{key} is not a setting of {GAMES[trial.game]}, which these play.")
        self.key, self.title, self.group = key, setting.title, setting.group
        self.now = trial.rules.value(key)
        self.choices = (False, True) if isinstance(self.now, bool) else setting.choices
        fifth = 0 if self.choices else max(self.now, int(setting.default)) / 5
        self.step = max((size for size in _ROUND_SIZES if size <= fifth), default=1)

    def at(self, value: object) -> Trial:
        return replace(self.trial, rules=self.trial.rules.changed({self.key: plain(value)}))

    def ends(self) -> tuple[int, int]:
        """As far each way as the other settings allow."""
        if self.choices:
            return 0, len(self.choices) - 1
        down = range(self.now, self._setting.low - 1, -1)
        up = range(self.now, self._setting.high + 1)
        low, high = (way[bisect_left(way, True, key=self._is_refused) - 1] for way in (down, up))
        return low, high

    def stepped(self) -> Value:
        """One step up, or down where there is no room above."""
        if self.choices:
            return self.choices[(self.choices.index(self.now) + 1) % len(self.choices)]
        steps = (self.now + self.step, self.now - self.step, self.now + 1, self.now - 1)
        return next((value for value in steps if not self._is_refused(value)), int(self.now))

    def _is_refused(self, value: int) -> bool:
        try:
            self.trial.rules.changed({self.key: value})
        except RulesError:
            return True
        return False


class StatDial(Dial):
    def __init__(self, trial: Trial, who: str, chosen: Sequence[Combatant], name: str) -> None:
        super().__init__(trial)
        self._stat, self._name = stats_of(type(chosen[0]))[name], name
        self._chosen = chosen
        self.key, self.title, self.group = f"{who}.{name}", f"{who}'s {self._stat.title}", who
        self.now, self.step = getattr(chosen[0], name), STAT_STEPS[trial.game].get(name, 1)

    def at(self, value: object) -> Trial:
        return self.trial.with_stat(self._chosen, self._name, value)

    def ends(self) -> tuple[int, int]:
        now, least = self.now or 0, max(self._stat.low, 1 if self._name == "ph" else 0)
        low = least if self.now is None else min(now, least)
        return low, min(self._stat.high, max(10 * now, 20 * self.step))


class NumberDial(Dial):
    """Fewer leaves out the last of them, and more adds copies of the first."""

    def __init__(self, trial: Trial, first: Combatant) -> None:
        super().__init__(trial)
        self._copies = _copies_of(first, trial)
        self.key, self.title = f"{self._copies[0].label}.{NUMBER}", f"Number of {first.name}"
        self.group, self.now, self.step = "Numbers", len(self._copies), 1

    def at(self, value: object) -> Trial:
        number = whole(value, self.title, self.low, self.high)
        left_out = {one.id for one in self._copies[number:]}
        everyone: list[Combatant] = []
        for one in self.trial.combatants:
            if one.id not in left_out:
                everyone.append(one)
            if one is self._copies[-1]:
                everyone += [self._copies[0]] * (number - self.now)
        return replace(self.trial, combatants=everyone)

    def ends(self) -> tuple[int, int]:
        everyone, side = self.trial.combatants, side_of(self._copies[0])
        has_allies = sum(side_of(one) == side for one in everyone) > self.now
        return (0 if has_allies else 1), MOST_COMBATANTS - len(everyone) + self.now


def dial(trial: Trial, key: str) -> Dial:
    """A key is a setting's, or "Goblin.sc" for a stat, or "Goblin.number"."""
    if not isinstance(key, str):
        raise RulesError(f'A key is text, such as "Goblin.sc", not {quoted(key)}.')
    if _folded(key) in SETTINGS:
        return SettingDial(trial, _folded(key))
    who, _, what = key.rpartition(".")
    if found := _called(who, trial):
        name, chosen = found
        if _folded(what) != NUMBER:
            return StatDial(trial, name, chosen, _stat_called(what, chosen[0]))
        if len({one.name for one in chosen}) > 1:
            keys = ", ".join(dict.fromkeys(f"{one.name}.{NUMBER}" for one in chosen))
            raise RulesError(f"{name} are not all alike. Say whose number to change: {keys}.")
        return NumberDial(trial, chosen[0])
    keys_here = [one.key for one in dials_of(trial)]
    # A right name under the wrong heading is likelier than a distant misspelling.
    misplaced = [one for one in keys_here if one.endswith(f".{_folded(what)}")]
    return dial(trial, known(key, misplaced or keys_here, "setting, stat or number"))


def dials_of(trial: Trial) -> list[Dial]:
    """Those worth offering: the number of each kind, their stats, and the game's settings."""
    firsts: dict[object, Combatant] = {}
    for one in trial.combatants:
        firsts.setdefault((one.name, side_of(one)), one)
    stats = (
        StatDial(trial, one.label, _copies_of(one, trial), name)
        for one in firsts.values()
        for name in STAT_STEPS[trial.game]
    )
    return [*(NumberDial(trial, one) for one in firsts.values()), *stats, *setting_dials(trial)]


def setting_dials(trial: Trial) -> list[SettingDial]:
    return [SettingDial(trial, key) for key in SETTINGS if key.startswith(f"{trial.game}.")]


def _copies_of(first: Combatant, trial: Trial) -> list[Combatant]:
    kind = first.name, side_of(first)
    return [one for one in trial.combatants if (one.name, side_of(one)) == kind]


def _called(who: str, trial: Trial) -> tuple[str, list[Combatant]] | None:
    """The label of the first of some copies means them all. Any other label means that one."""
    everyone = trial.combatants
    named = [one for one in everyone if one.label == who]
    for one in named or [one for one in everyone if _folded(one.label) == _folded(who)]:
        copies = _copies_of(one, trial)
        return one.label, copies if one is copies[0] else [one]
    side = [one for one in everyone if is_on(one, who)]
    return (trial.side(who), side) if side else None


def _stat_called(what: str, who: Combatant) -> str:
    stats = stats_of(type(who)).items()
    numbers = {name: one for name, one in stats if one.editable and one.kind in (int, int | None)}
    for name, one in numbers.items():
        if _folded(what) in map(_folded, (name, one.title, *one.aliases)):
            return name
    return known(_folded(what), [*numbers, NUMBER], "stat with a number called")


def _folded(text: str) -> str:
    return " ".join(text.split()).casefold()
