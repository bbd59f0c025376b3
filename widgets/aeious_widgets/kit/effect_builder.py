"""Effects made from menus and shown in words, so that nobody has to learn their spelling."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

import ipywidgets as widgets
from traitlets import Tuple

from aeious import RulesError
from aeious.core.errors import read_number
from aeious.core.working import with_capital
from aeious.settings.effect_reading import MOST_TURNS, read_duration, read_effect, read_effects
from aeious.settings.effects import POOLS, ROUND, STATS, TITLES, Duration, Effect, Unit, spelt
from aeious_widgets.kit.form_parts import offer, rich_button
from aeious_widgets.kit.inputs import button, digits_box, menu, row, switch
from aeious_widgets.live.controls import RichButton
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.tree import is_control, name_controls, set_shown, walk

_SMALL_STATS = ("slots", "hits_dealt", "weapon", "armor", "db", "quality")


class On(Enum):
    """What carries the effects, which decides those that make sense."""

    BLOW = auto()
    """A weapon, or a row that is rolled for a blow."""
    ANYBODY = auto()
    """A row that is rolled with no blow, or anything else that simply befalls somebody."""
    BEARER = auto()
    """A condition or armor, whose effects last as long as it does."""


class _Choice(NamedTuple):
    label: str
    usual: str
    """The amount to start from, or "" if it takes none."""
    before: str
    after: str = ""
    lasts: bool = False


def _choices(game: str, on: On, conditions: Iterable[str]) -> dict[str, _Choice]:
    is_altreal = game == "altreal"
    lost = "turn" if is_altreal else "slot"
    choices = {}
    if on is not On.ANYBODY:
        choices["damage"] = _Choice("More or less damage", "+1d6" if is_altreal else "+1", "damage")
        choices["multiply"] = _Choice("Multiply the damage", "2", "damage x")
    choices["bleed"] = _Choice("Bleeding", "1", "bleed")
    if is_altreal:
        choices["pain"] = _Choice("Pain", "1d6", "pain")
    choices["lose"] = _Choice(f"Lose {lost}s", "1", "lose", lost)
    choices["checks"] = _Choice("Change every check", "-10", "checks", lasts=True)
    for name in conditions:
        choices[f"condition {name}"] = _Choice(
            f"Condition: {name}", "", f"condition {name}", lasts=True
        )
    for name in POOLS[game]:
        choices[name] = _Choice(f"Drain {TITLES[name]}", "1", "drain", TITLES[name])
    for name in STATS[game]:
        usual = "-1" if name in _SMALL_STATS else "-10"
        choices[name] = _Choice(f"Change {TITLES[name]}", usual, TITLES[name], lasts=True)
    return choices


class DurationInput(widgets.HBox):
    """How long something lasts, in one game's units."""

    def __init__(self, game: str) -> None:
        self.unit, self.count = menu("How long", []), digits_box("How many", 1)
        name_controls({"": self.unit, "count": self.count}, in_link=False)
        super().__init__([self.unit, self.count], **css("duration"))
        self.unit.observe(lambda _: set_shown(self.count, self._is_counted), "value")
        self.offer(game)

    def offer(self, game: str, usual: str = "") -> None:
        """`usual` words the choice of naming no time, where that is not the fight's end."""
        self._game = game
        ends = [(usual, "")] if usual else []
        ends += [("Until the fight ends", Unit.FIGHT.value if usual else "")]
        counted = [(f"For some {unit}s", unit.value) for unit in (Unit.TURN, ROUND[game])]
        offer(self.unit, [*ends, *counted, ("Until removed", Unit.REMOVED.value)])
        set_shown(self.count, self._is_counted)

    def show(self, duration: Duration | None) -> None:
        unit = duration.unit.value if duration else ""
        self.unit.value = unit if unit in dict(self.unit.options).values() else ""
        self.count.value = str((duration and duration.count) or 1)

    def read(self) -> Duration | None:
        if not self._is_counted:
            return Duration(Unit(self.unit.value)) if self.unit.value else None
        count = read_number(self.count.value, f"The number of {self.unit.value}s", 1, MOST_TURNS)
        return read_duration(f"{count} {self.unit.value}", self._game)

    @property
    def _is_counted(self) -> bool:
        return self.unit.value in (Unit.TURN, *ROUND.values())


class EffectBuilder(widgets.VBox):
    """`value` is the effects listed. A `take` in its marks gets the reader's changes instead."""

    value = Tuple()

    def __init__(self, game: str, on: On = On.BLOW, conditions: Sequence[str] = ()) -> None:
        self._removers: list[RichButton] = []
        self._list, self._words = widgets.VBox(**css("effect-list")), widgets.HTML()
        self._what = menu("Add an effect", [])
        self._amount = widgets.Text(description="How much")
        self._lasts, self._on_self = DurationInput(game), switch("On the attacker")
        self._adder = button("Add this effect", self._add)
        controls = {"what": self._what, "amount": self._amount, "lasts": self._lasts}
        name_controls(controls | {"attacker": self._on_self, "add": self._adder}, in_link=False)
        making = [row(self._what, self._amount), self._lasts, self._on_self, self._words]
        super().__init__([self._list, *making, self._adder], **css("effect-builder"))
        self.offer(game, on, conditions)
        self._what.observe(self._start, "value")
        for control in (self._amount, self._lasts.unit, self._lasts.count, self._on_self):
            control.observe(lambda _: self._draw_new(), "value")
        self.observe(lambda _: self._draw_list(), "value")

    def offer(self, game: str, on: On, conditions: Sequence[str] = ()) -> None:
        """Offer what this game can obey there. `conditions` are the names in the house rules."""
        self.game, self._on, self._choices = game, on, _choices(game, on, conditions)
        labels = [(choice.label, key) for key, choice in self._choices.items()]
        offer(self._what, [("Choose…", ""), *labels])
        self._draw_new()
        self._draw_list()

    def turn_to(self, subject: str) -> None:
        """A half-made effect, and a tap on its way, are for the last subject and not this one."""
        if subject != marks(self._what).subject:
            self._what.value = ""
        for control in filter(is_control, walk(self)):
            marks(control).subject = subject

    def read(self) -> tuple[Effect, ...]:
        """All that is on show: those listed, and one that is made but not yet added."""
        made = [self._made()] if self._what.value else []
        return read_effects(spelt([*self.value, *made]), self.game)

    def clear_new(self) -> None:
        self._what.value = ""

    def _made(self) -> Effect:
        choice = self._choices[self._what.value]
        amount = self._amount.value.strip() if choice.usual else ""
        if choice.usual and not amount:
            raise RulesError(f"“How much” needs a number, such as {choice.usual}.")
        duration = self._lasts.read() if self._asks_time else None
        whom = "on self" if self._asks_whom and self._on_self.value else ""
        typed = f"{choice.before} {amount.lstrip('xX×*')} {choice.after} {duration or ''} {whom}"
        try:
            return read_effect(typed, self.game)
        except RulesError as error:  # the reader has not seen its spelling
            raise RulesError(str(error).partition("}: ")[2] or str(error)) from None

    @property
    def _asks_time(self) -> bool:
        choice = self._choices.get(self._what.value)
        return bool(choice and choice.lasts) and self._on is not On.BEARER

    @property
    def _asks_whom(self) -> bool:
        return self._on is On.BLOW and self._what.value not in (None, "", "damage", "multiply")

    def _in_words(self, effect: Effect) -> str:
        words = effect.in_words(ROUND[self.game] if self._on is On.BEARER else "")
        return with_capital(words)

    def _start(self, _: object) -> None:
        if choice := self._choices.get(self._what.value):
            self._amount.value, self._on_self.value = choice.usual, False
        self._draw_new()

    def _draw_new(self) -> None:
        choice = self._choices.get(self._what.value)
        is_condition = bool(choice and not choice.usual)
        self._lasts.offer(self.game, "As long as it usually does" if is_condition else "")
        set_shown(self._amount, bool(choice) and not is_condition)
        set_shown(self._lasts, self._asks_time)
        set_shown(self._on_self, self._asks_whom)
        set_shown(self._adder, bool(choice))
        try:
            words = tag("p", self._in_words(self._made()), cls="made") if choice else ""
            self._words.value = words
        except RulesError as error:
            self._refuse(str(error))

    def _draw_list(self) -> None:
        for place in range(len(self._removers), len(self.value)):
            self._removers.append(rich_button(f"remove{place + 1}", partial(self._remove, place)))
        for remover, effect in zip(self._removers, self.value, strict=False):
            remover.content = join(tag("span", self._in_words(effect)), " ", tag("small", "Remove"))
            marks(remover).subject = marks(self._what).subject
        self._list.children = self._removers[: len(self.value)]
        set_shown(self._list, bool(self.value))

    def _add(self) -> None:
        try:
            if self._what.value:
                self._put(self.read())
                self.clear_new()
        except RulesError as error:
            self._refuse(str(error))

    def _remove(self, place: int) -> None:
        try:
            self._put(self.value[:place] + self.value[place + 1 :])
        except RulesError as error:
            self._refuse(str(error))

    def _put(self, effects: tuple[Effect, ...]) -> None:
        if take := marks(self).take:
            take(effects)
        else:
            self.value = effects

    def _refuse(self, message: str) -> None:
        self._words.value = tag("p", message, cls="refused", role="alert")
