"""A sheet in play: pools to spend, and lines to tap."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Generic, Protocol

import ipywidgets as widgets

from aeious import RulesError, Ruleset
from aeious.core.dice import read_roll, roll_d100, show_roll
from aeious.core.errors import whole
from aeious.core.stats import stats_of
from aeious.core.working import number
from aeious.fights.engine.pools import refilled, regaining
from aeious.fights.engine.scene import Who
from aeious_widgets.kit.html_pieces import bar, verdict
from aeious_widgets.kit.inputs import DICE, button, digits_box, number_in, row
from aeious_widgets.kit.printed import lines_of
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.tree import name_controls, refusal_html, set_shown
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.game_parts import Rollable
from aeious_widgets.tools.sheet.paper import boxes, filled, paper_lines


class Owner(Protocol[Who]):
    who: Who

    def change(self, after: Who, said: str, typing_in: object = None) -> None: ...

    def guarded(self, action: Callable[[], object]) -> Callable[..., None]: ...

    def say(self, said: str) -> None: ...


class _Row(widgets.HBox):
    """Its button lies under the whole line, and the result has a place of its own."""

    def __init__(self, place: int, tap: Callable[[], object]) -> None:
        self.button = button("", tap)
        self.about, self.needs, self.result = (
            widgets.HTML(**css(name)) for name in ("about", "needs", "rolled")
        )
        self.heading = widgets.HTML()
        name_controls({f"roll-{place}": self.button}, in_link=False)
        super().__init__([self.button, self.about, self.needs, self.result])
        self.add_class("sheet-line")


class PlayView(Generic[Who]):
    def __init__(self, game: Game[Who, Any], rules: Ruleset, owner: Owner[Who]) -> None:
        self._game, self._rules, self._owner = game, rules, owner
        self._stats = stats_of(game.engine.combatant)
        self._modifier = widgets.Text(description="Modifier", placeholder="0")
        self._luck = digits_box("Add Luck", hint="0")
        self._own = digits_box("Own roll", hint="auto")
        self._amount = digits_box("− and + by", hint="1")
        refill = button("Refill", owner.guarded(self._refill))
        named = {"modifier": self._modifier, "luck": self._luck, "own": self._own}
        name_controls({**named, "amount": self._amount, "refill": refill}, in_link=False)
        for box in (self._modifier, self._luck):
            box.observe(owner.guarded(self._adjusted), "value")
        self.tray = row(self._modifier, *[self._luck] * game.has_luck, self._own)
        self._gauges = {pool: widgets.HTML() for pool in game.pools}
        self._pools = {pool: self._pool(pool) for pool in game.pools}
        self._upkeep = widgets.VBox([*self._pools.values(), row(self._amount, refill)])
        self._list = widgets.VBox(**css("sheet-lines"))
        self._facts, self._caution = widgets.HTML(), widgets.HTML()
        self.box = widgets.VBox([self._upkeep, self._caution, self._list, self._facts])
        self.paper = widgets.HTML(**css("on-paper"))
        self._rows: list[_Row] = []
        self._lines: list[Rollable[Who]] = []
        self._drawn: Who | None = None
        self._on_paper, self._clearing = join(), False

    def show(self) -> None:
        game, who = self._game, self._owner.who
        counted = [pool for pool in game.pools if getattr(who, pool) is not None]
        set_shown(self._upkeep, bool(counted))
        for pool, box in self._pools.items():
            set_shown(box, pool in counted)
        for pool in counted:
            self._gauges[pool].value = self._gauge(who, pool)
        # Spending changes no line, so a tap redraws none.
        unspent: dict[str, Any] = {n: 0 for pool in game.pools for n in (pool, f"most_{pool}")}
        if (lasting := replace(who, revision=0, **unspent)) != self._drawn:
            self._drawn = lasting
            self._redraw(who)
        self.paper.value = filled(game, who, self._on_paper)

    def wipe(self) -> None:
        for one in self._rows:
            one.result.value = ""

    def _redraw(self, who: Who) -> None:
        game = self._game
        notes = tag("p", lines_of(who.notes)) if who.notes else None
        self._facts.value = join(boxes(game, who, game.facts), notes)
        self.wipe()
        try:
            lines, caution = game.rollables(who, 0, 0, self._rules), game.caution(who, self._rules)
        except RulesError as error:
            lines, caution = [], str(error)
        self._caution.value = caution and refusal_html(caution)
        self._on_paper = paper_lines(lines)
        self._draw(lines)
        if lines and (self._modifier.value or self._luck.value):
            self._owner.guarded(self._adjust)()

    def _draw(self, lines: list[Rollable[Who]]) -> None:
        for place in range(len(self._rows), len(lines)):
            self._rows.append(_Row(place, self._owner.guarded(partial(self._roll, place))))
        children, group = [], None
        for one, line in zip(self._rows, lines, strict=False):
            one.button.description = line.name
            one.about.value, one.needs.value = join(line.about), join(line.needs)
            if line.group != group:
                one.heading.value, group = tag("p", line.group, cls="group"), line.group
                children.append(one.heading)
            children.append(one)
        self._lines, self._list.children = lines, children

    def _adjusted(self) -> None:
        if not self._clearing:
            self.wipe()
            self._adjust()
            self._owner.say("Tap a line to roll it.")

    def _adjust(self) -> None:
        try:
            modifier, luck = self._adjustments()
        except RulesError:
            for one in self._rows:
                one.needs.value = ""
            raise
        self._draw(self._game.rollables(self._owner.who, modifier, luck, self._rules))

    def _adjustments(self) -> tuple[int, int]:
        return number_in(self._modifier) or 0, whole(number_in(self._luck) or 0, "Luck", 0)

    def _roll(self, place: int) -> None:
        line, before, result = self._lines[place], self._owner.who, self._rows[place].result
        self.wipe()
        result.value = verdict("Not rolled", good=False)
        _, luck = self._adjustments()
        roll = read_roll(self._own.value) if self._own.value.strip() else roll_d100(DICE)
        rolled = line.roll(before, roll)
        said = f"{line.name}: {show_roll(roll)}, {rolled.against}. {rolled.word}."
        self._owner.change(rolled.after, f"{said} {self._moved(before, rolled.after)}")
        result.value = join(tag("b", show_roll(roll)), " ", verdict(rolled.word, good=rolled.good))
        self._clearing = True
        self._own.value = self._luck.value = ""
        self._clearing = False
        if luck:
            self._adjust()

    def _pool(self, pool: str) -> widgets.HBox:
        title, guarded = self._stats[pool].title, self._owner.guarded
        down = button(f"− {title}", guarded(partial(self._shift, self._losing, pool)))
        up = button(f"+ {title}", guarded(partial(self._shift, regaining, pool)))
        name_controls({f"{pool}-down": down, f"{pool}-up": up}, in_link=False)
        return widgets.HBox([down, self._gauges[pool], up], **css("pool"))

    def _gauge(self, who: Who, pool: str) -> str:
        held, most = getattr(who, pool), who.full(pool)
        track = tag("span", bar(max(held, 0) / (most or 1)), cls="track")
        return join(tag("b", number(held)), f" of {number(most)} ", track)

    def _shift(self, move: Callable[[Who, str, int], Who], pool: str) -> None:
        typed = number_in(self._amount)
        amount = whole(1 if typed is None else typed, "The amount", 1)
        self._upkept(move(self._owner.who, pool, amount), "It can go no further.")

    def _refill(self) -> None:
        self._upkept(refilled(self._owner.who, *self._game.pools), "Everything is full.")

    def _upkept(self, after: Who, unchanged: str) -> None:
        said = self._moved(self._owner.who, after) or unchanged
        self._owner.change(after, f"{said} {self._game.condition(after)}")

    def _moved(self, before: Who, after: Who) -> str:
        pairs = ((pool, getattr(before, pool), getattr(after, pool)) for pool in self._game.pools)
        return " ".join(
            f"{self._stats[pool].title} {number(was)} → {number(now)}."
            for pool, was, now in pairs
            if was != now
        )

    def _losing(self, who: Who, pool: str, amount: int) -> Who:
        return self._game.losing(who, pool, amount, self._rules)
