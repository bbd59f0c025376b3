"""Somebody's conditions, as a tracker and a sheet both show and change them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from aeious import Label, RulesError, Ruleset
from aeious.core.working import number, signed
from aeious.fights.engine.active_conditions import ActiveCondition
from aeious.fights.engine.condition_moves import set_time
from aeious.fights.engine.conditions import affected, borne, check_modifier
from aeious.fights.engine.scene import Combatant
from aeious.settings.effects import STATS, TITLES, Duration, spelt
from aeious.settings.fight_content import NamedCondition
from aeious.settings.starters import starter_conditions
from aeious_widgets.kit.changes import changed
from aeious_widgets.kit.effect_builder import DurationInput, EffectBuilder, On
from aeious_widgets.kit.form_parts import offer, rich_button, section
from aeious_widgets.kit.html_pieces import badge
from aeious_widgets.kit.inputs import button, menu, row
from aeious_widgets.live.controls import RichButton
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.tree import name_controls, set_shown
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.table_tool import Action

Play = Callable[..., Content]
"""Makes a move, with any further arguments, for whoever the conditions are shown for."""


def beside_base(now: int, base: int) -> Markup:
    if now == base:
        return join(number(now))
    return join(changed(number(now)), " ", tag("small", f"(usually {number(base)})"))


def affected_numbers(who: Combatant, rules: Ruleset) -> Markup:
    """Each number that an effect changes, with its base beside it."""
    if not borne(who, rules):
        return join()
    now = affected(who, rules)
    parts = [
        join(TITLES[name], " ", beside_base(getattr(now, name), getattr(who, name)))
        for name in STATS[who.game]
        if getattr(now, name) != getattr(who, name)
    ]
    if modifier := check_modifier(who, rules):
        parts.append(
            join(
                "then every check " if parts else "Every check ",
                changed(signed(modifier).replace(" ", "")),
            )
        )
    return Markup(" · ").join(parts)


def on_offer(game: str, rules: Ruleset) -> Sequence[NamedCondition]:
    return rules.conditions_of(game) or starter_conditions(game)


class _Pills(widgets.HBox):
    """A button for each of some conditions. A tap means the one that it showed."""

    def __init__(self, name: str, tapped: Callable[[str], object]) -> None:
        super().__init__(**css("pills", name))
        self._tapped, self._made, self._names = tapped, list[RichButton](), list[str]()
        name_controls({name: self})

    def show(self, subject: object, pills: Sequence[tuple[str, Content]]) -> None:
        for place in range(len(self._made), len(pills)):
            self._made.append(rich_button(str(place + 1), partial(self._tap, place)))
        self._names = [name for name, _ in pills]
        for made, (name, content) in zip(self._made, pills, strict=False):
            made.content, marks(made).subject = tag("span", content), f"{subject}/{name}"
        self.children = self._made[: len(pills)]
        set_shown(self, bool(pills))

    def _tap(self, place: int) -> None:
        self._tapped(self._names[place])


class ConditionMarks(widgets.HBox):
    """Each condition with its time left, which a tap takes off, and the numbers that it changes."""

    def __init__(self, take_off: Callable[[str], object]) -> None:
        self._pills, self._numbers = _Pills("has", take_off), widgets.HTML(**css("affected"))
        super().__init__([self._pills, self._numbers], **css("condition-marks"))

    def show(self, subject: object, held: Sequence[ActiveCondition], numbers: str) -> None:
        self._pills.show(subject, [(one.name, _mark(one)) for one in held])
        self._numbers.value = numbers


def _mark(one: ActiveCondition) -> Markup:
    return join(
        tag("span", "Take off ", cls="unseen"),
        tag("b", one.name),
        " ",
        tag("small", one.time_left),
        tag("span", " ×", aria_hidden="true"),
    )


class ConditionForms:
    """`offered` puts one on at a tap. `more` changes a time, or makes a condition up."""

    def __init__(self, game: Game[Any, Any], attempt: Callable[[Action], None], play: Play) -> None:
        self._game, self._play = game, play
        self.offered = _Pills("put-on", lambda name: attempt(partial(self._put_on, name)))
        self._legend = widgets.HTML(**css("condition-legend"))
        self._which, self._time = menu("Condition", []), DurationInput(game.name)
        self._which.observe(lambda _: self._show_time(), "value")
        setter = button("Set how long it lasts", lambda: attempt(self._set_time), "primary")
        controls = {"which": self._which, "lasts": self._time, "set": setter}
        self._timing = section("time-left", controls, self._which, self._time, setter)

        self._name = widgets.Text(description="A new condition's name", **css("words"))
        self._effects, self._lasts = EffectBuilder(game.name, On.BEARER), DurationInput(game.name)
        maker = button("Put it on", lambda: attempt(self._make_up), "primary")
        controls = {"name": self._name, "effect": self._effects, "lasts": self._lasts, "on": maker}
        making = section("made-up", controls, self._name, self._effects, self._lasts, row(maker))
        self._buttons, self._held = (setter, maker), dict[str, ActiveCondition]()
        self._shown: object = None
        self._rules: Ruleset | None = None
        self.more = self._timing, making, self._legend

    def show(self, subject: object, who: Combatant, rules: Ruleset) -> None:
        if (state := (subject, who.conditions, rules)) == self._shown:
            return
        self._shown, self._held = state, {one.name: one for one in who.conditions}
        named = on_offer(self._game.name, rules)
        self.offered.show(subject, [(one.name, f"+ {one.name}") for one in named])
        for one in self._buttons:
            marks(one).subject = str(subject)
        offer(self._which, [(name, name) for name in self._held])
        set_shown(self._timing, bool(self._held))
        self._show_time()
        if rules is not self._rules:
            self._rules, own = rules, rules.conditions_of(self._game.name)
            self._effects.offer(self._game.name, On.BEARER, [one.name for one in own])
            self._legend.value = _legend(named, is_own=bool(own))

    def _show_time(self) -> None:
        if held := self._held.get(self._which.value):
            self._time.show(Duration(held.unit, held.left))

    def _put_on(self, name: str) -> Content:
        if self._rules and self._rules.conditions_of(self._game.name):
            return self._play(self._game.put_on, name)
        starter = next(one for one in starter_conditions(self._game.name) if one.name == name)
        effects = spelt(starter.effects)
        return self._play(self._game.put_on, name, effects=effects, lasts=starter.lasts)

    def _set_time(self) -> Content:
        if self._which.value is None:
            raise RulesError("There is no condition to change.")
        return self._play(set_time, self._which.value, str(self._time.read() or Duration()))

    def _make_up(self) -> Content:
        effects, lasts = spelt(self._effects.read()), str(self._lasts.read() or Duration())
        said = self._play(self._game.put_on, self._name.value, effects=effects, lasts=lasts)
        self._name.value, self._effects.value = "", ()
        self._effects.clear_new()
        return said


def _legend(named: Sequence[NamedCondition], *, is_own: bool) -> Markup:
    whose = (
        "Your table's conditions"
        if is_own
        else "The game has no list of conditions, so these are ours"
    )
    lines = [
        tag(
            "li",
            tag("b", one.name),
            f" {one.duration}: {one.in_words() or one.text or 'it changes no number'}",
        )
        for one in named
    ]
    return join(tag("p", f"{whose}.", badge(Label.HOUSE_RULE)), tag("ul", lines))
