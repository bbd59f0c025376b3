"""The settings ranked by what they do to this party, and each hero's stat weights."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from aeious.core.working import count
from aeious.fights import rank_settings, stat_weights
from aeious.fights.forecasting.estimates import shift
from aeious.fights.forecasting.jobs import Job
from aeious.fights.forecasting.ranking import Influence, Influences, Ranking
from aeious.fights.forecasting.weights import Trade, Weighing, Weight, Weights
from aeious.settings.changes_in_words import setting_value
from aeious.table.samples import PARTY
from aeious_widgets.kit import python_lines
from aeious_widgets.kit.html_pieces import table
from aeious_widgets.kit.inputs import pick
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.tree import Detail, name_controls
from aeious_widgets.tools.bench.change_list import Line, Lines
from aeious_widgets.tools.bench.panels.fight_study import FightStudy, does, footnote
from aeious_widgets.tools.bench.panels.pictures import change_bar, scale_of
from aeious_widgets.tools.bench.study import Frame, Setup
from aeious_widgets.tools.game import Game

FIGHTS = 1000
_SETTINGS, _STATS = "settings", "stats"
_KEY = (
    "A bar to the right helps the party, and its bracket is the margin of error. "
    "A hollow bar may be due to luck."
)


class WhatMatters(FightStudy[Any]):
    key, title = "matters", "What matters"

    def __init__(self, bench: Frame, game: Game[Any, Any]) -> None:
        super().__init__(bench, game)
        self._among = pick("Look at", [("The settings", _SETTINGS), ("The heroes' stats", _STATS)])
        name_controls({"among": self._among})
        self._ranked, self._rest = Lines("open", "Change"), Detail()
        self.children = (self._among, self.finding, self.picture, self._ranked, self._rest)

    def job_for(self, setup: Setup) -> Job[Any]:
        self.take_setup(setup)
        kind: Any = Ranking if self._among.value == _SETTINGS else Weighing
        start = partial(kind, self.trial, side=PARTY, fights=FIGHTS, arena=self.arena)
        return self.ask((self.trial, kind), start)

    def clear(self) -> None:
        super().clear()
        self._ranked.show([])
        self._rest.value = ""

    def draw(self, result: Influences | Weights) -> None:
        if isinstance(result, Influences):
            self._draw_settings(result)
        else:
            self._draw_weights(result)

    def lines(self) -> list[python_lines.Line]:
        function = rank_settings if self._among.value == _SETTINGS else stat_weights
        return [python_lines.Line("", function, (self.setup.everyone,), self.options(FIGHTS))]

    def _draw_settings(self, found: Influences) -> None:
        clear = [one for one in found if one.is_clear]
        if clear:
            first = clear[0]
            self.say(
                f"“{first.title}” matters most",
                f"Moving it from {setting_value(first.before)} to {setting_value(first.after)}",
                f"{does(first.change)}.",
            )
        else:
            self._say_nothing_is_clear("setting")
        self.picture.value = ""
        self._ranked.show(self._setting_lines(found))
        others = count(len(found.idle), "other setting")
        idle = f"One step in {others} changes nothing in this fight, though a larger one may."
        tried = f"Each is moved alone, by the step shown, for {found.fights:,} fights."
        self._rest.value = footnote(tried, _KEY, idle if found.idle else "")

    def _setting_lines(self, found: Influences) -> Iterator[Line]:
        scale = scale_of((one.change, one.margin) for one in found)
        for one in found:
            text = join(
                tag("strong", one.title),
                change_bar(one.change, one.margin, scale),
                tag("small", f"{_move(one)}: {shift(one.change, one.margin)}"),
            )
            yield one.key, one.title, text, partial(self.bench.go_to_setting, one.key)

    def _draw_weights(self, found: Weights) -> None:
        clear = [one for one in found if one.is_clear and one.change > 0]
        if best := max(clear, key=lambda one: one.change, default=None):
            trades = [f"For {best.who}, {trade}." for trade in _trades(found, best.who)[:1]]
            lead = f"{best.step:,} more {best.title} for {best.who} helps most"
            self.say(lead, f"It {does(best.change)}.", *trades)
        else:
            self._say_nothing_is_clear("stat")
        scale = scale_of((one.change, one.margin) for one in found)
        self.picture.value = tag(
            "div", [_hero(found, who, scale) for who in found.heroes], cls="pair"
        )
        self._ranked.show([])
        tried = f"Each stat is raised alone, by the step shown, for {found.fights:,} fights."
        self._rest.value = footnote(tried, _KEY)

    def _say_nothing_is_clear(self, what: str) -> None:
        if not self.is_done:
            self.say(f"No {what} stands out yet")
            return
        advice = "A small step seldom tips a lopsided fight. “Goal” can find an even one."
        self.say(f"No one {what} makes a clear difference", advice)


def _hero(found: Weights, who: str, scale: tuple[float, float]) -> Content:
    def row(one: Weight) -> list[Content]:
        figure = shift(one.change, one.margin).removesuffix(" points")
        return [
            f"+{one.step:,} {one.title}",
            change_bar(one.change, one.margin, scale),
            figure if one.is_clear else tag("small", figure),
        ]

    own = sorted((one for one in found if one.who == who), key=lambda one: -one.change)
    bars = table(who, ["Stat", "Picture", "Points"], map(row, own), cls="bars named gauges tight")
    return tag("div", bars, tag("ul", [tag("li", f"{trade}.") for trade in _trades(found, who)]))


def _trades(found: Weights, who: str) -> list[Trade]:
    """Only those sharp enough to act on."""
    return [one for one in found.trades(who) if one.margin <= one.amount * 2 / 3]


def _move(one: Influence) -> str:
    return f"{setting_value(one.before)} → {setting_value(one.after)}"
