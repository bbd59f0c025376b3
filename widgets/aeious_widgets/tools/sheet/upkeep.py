"""A character's condition on their sheet: pools to spend and refill, and wounds."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Generic

import ipywidgets as widgets

from aeious import Ruleset
from aeious.core.errors import whole
from aeious.core.stats import stats_of
from aeious.core.working import number
from aeious.fights.engine.scene import Who
from aeious_widgets.kit.forms import Form, change_in_words
from aeious_widgets.kit.html_pieces import bar
from aeious_widgets.kit.inputs import digits_box, number_in, row
from aeious_widgets.kit.page_links import explained
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.tree import name_controls, set_shown
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.sheet.legend import AMOUNT
from aeious_widgets.tools.sheet.owner import Owner


class Upkeep(widgets.VBox, Generic[Who]):
    def __init__(self, game: Game[Who, Any], rules: Ruleset, owner: Owner[Who]) -> None:
        self._game: Game[Who, Any] = game
        self._owner: Owner[Who] = owner
        self._rules, self._stats = rules, stats_of(game.engine.combatant)
        self._amount = digits_box(AMOUNT.title, hint="1")
        self._buttons = {"refill": owner.button("Refill", self._refill)}
        self._gauges = {pool: widgets.HTML() for pool in game.pools}
        self._pools = {pool: self._pool(pool) for pool in game.pools}
        name_controls({"amount": self._amount, **self._buttons}, in_link=False)
        self._by_hand = row(self._amount, self._buttons["refill"])
        self._wounds = Form(
            {name: self._stats[name] for name in game.wounds},
            lambda *typed: owner.carry_out(partial(self._wound, *typed)),
        ).explain(game.name)
        self._condition = widgets.HTML(**css("condition"))
        wounds = row(*self._wounds.named.values(), self._condition).add_class("wounds")
        super().__init__([*self._pools.values(), self._by_hand, wounds])

    def show(self) -> None:
        who = self._owner.who
        counted = [pool for pool in self._game.pools if getattr(who, pool) is not None]
        set_shown(self._by_hand, bool(counted))
        for pool, box in self._pools.items():
            set_shown(box, pool in counted)
        for pool in counted:
            self._gauges[pool].value = _gauge(getattr(who, pool), who.full(pool))
        for button in self._buttons.values():
            marks(button).subject = who.record
        self._wounds.show(who.record, who)
        self._condition.value = tag("p", self._game.condition(replace(who, conditions=())))

    def moved(self, before: Who, after: Who) -> str:
        """What has changed in the pools, in words."""
        pairs = ((pool, getattr(before, pool), getattr(after, pool)) for pool in self._game.pools)
        return " ".join(
            f"{self._stats[pool].title} {number(was)} → {number(now)}."
            for pool, was, now in pairs
            if was != now
        )

    def _pool(self, pool: str) -> widgets.HBox:
        def button(sign: str, move: Callable[[Who, str, int], Who]) -> widgets.Button:
            text, shift = f"{sign} {self._stats[pool].title}", partial(self._shift, move, pool)
            return self._owner.button(text, shift).add_class("repeats")

        down, up = button("−", self._losing), button("+", self._game.regaining)
        self._buttons |= {f"{pool}-down": down, f"{pool}-up": up}
        words = tag("small", explained(self._stats[pool], self._game.name), cls="help")
        return widgets.HBox([down, self._gauges[pool], up, widgets.HTML(words)], **css("pool"))

    def _shift(self, move: Callable[[Who, str, int], Who], pool: str) -> Content:
        typed, who = number_in(self._amount), self._owner.who
        amount = whole(1 if typed is None else typed, "The amount", 1)
        after = who if getattr(who, pool) is None else move(who, pool, amount)
        return self._keep(
            after,
            self.moved(who, after) or f"{self._stats[pool].title} cannot go any further that way.",
        )

    def _refill(self) -> Content:
        who = after = self._owner.who
        for pool in self._game.pools:
            if (held := getattr(who, pool)) is not None:
                after = self._game.regaining(after, pool, who.full(pool) - held)
        unchanged = (
            "There is nothing to refill." if self._game.condition(who) else "Everything is full."
        )
        return self._keep(after, self.moved(who, after) or unchanged)

    def _wound(self, name: str, value: Any) -> Content:
        who = self._owner.who
        said = change_in_words(self._stats[name], getattr(who, name), value)
        return self._keep(replace(who, **{name: value}), said)

    def _keep(self, after: Who, said: str) -> Content:
        return self._owner.keep_condition(after, f"{said} {self._game.condition(after)}".strip())

    def _losing(self, who: Who, pool: str, amount: int) -> Who:
        return self._game.losing(who, pool, amount, self._rules)


def _gauge(held: int, most: int) -> str:
    track = tag("span", bar(max(held, 0) / (most or 1)), cls="track")
    return join(tag("b", number(held)), f" of {number(most)} ", track)
