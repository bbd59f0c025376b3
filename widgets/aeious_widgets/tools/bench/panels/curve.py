"""The party's chance over the range of one setting, one stat, or the number of foes."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from aeious import RulesError
from aeious.core.setting import Value
from aeious.core.working import number, with_and
from aeious.fights import sweep
from aeious.fights.forecasting.dials import Dial
from aeious.fights.forecasting.estimates import roughly
from aeious.fights.forecasting.jobs import Job
from aeious.fights.forecasting.sweeps import Sweep, Sweeping, SweepRow
from aeious.settings.changes_in_words import setting_value
from aeious.settings.ruleset import SETTINGS
from aeious.table.samples import PARTY
from aeious_widgets.kit.form_parts import number_field
from aeious_widgets.kit.html_pieces import table
from aeious_widgets.kit.inputs import fold, number_in, row
from aeious_widgets.kit.python_lines import Line
from aeious_widgets.kit.sweep_plot import sweep_plot
from aeious_widgets.live.markup import Content, join
from aeious_widgets.live.tree import Detail, name_controls, set_shown
from aeious_widgets.tools.bench.panels.dial_menu import DialMenu
from aeious_widgets.tools.bench.panels.fight_study import (
    FightStudy,
    folded,
    footnote,
    percent,
)
from aeious_widgets.tools.bench.panels.pictures import chance_table
from aeious_widgets.tools.bench.setting_controls import in_plain_words
from aeious_widgets.tools.bench.study import Frame, Setup
from aeious_widgets.tools.game import Game

FIGHTS, POINTS = 500, 11


class Curve(FightStudy[Sweep]):
    key, title = "curve", "Curve"

    def __init__(self, bench: Frame, game: Game[Any, Any]) -> None:
        super().__init__(bench, game)
        self._menu = DialMenu("of", "What to vary", self._forget_ends)
        self._ends = [number_field(end, signed=True, hint="Usual") for end in ("From", "To")]
        name_controls(dict(zip(("from", "to"), self._ends, strict=True)))
        self._range, self._figures = fold("Choose another range", row(*self._ends)), Detail()
        self._values: list[Value] = []
        self._left_out = ""
        self.children = (self.finding, self.picture, self._menu, self._range, self._figures)

    def job_for(self, setup: Setup) -> Job[Sweep]:
        self.take_setup(setup)
        self._dial = dial = self._menu.draw(self.trial, self.number_of_foes)
        set_shown(self._range, not dial.choices)
        low, high = (None if dial.choices else number_in(box) for box in self._ends)
        return self.ask((self.trial, dial.key, low, high), lambda: self._start(low, high))

    def _start(self, low: int | None, high: int | None) -> Sweeping:
        dial, refused = self._dial, {}
        wanted = _values(dial, low, high)
        for value in wanted:
            try:
                dial.at(value)
            except RulesError as error:
                refused[setting_value(value)] = in_plain_words(str(error))
        self._values = [value for value in wanted if setting_value(value) not in refused]
        reason = next(iter(refused.values()), "")
        if not self._values:
            raise RulesError(f"The rules allow no value in that range. {reason}")
        self._left_out = _limits(dial)
        if refused:
            values = with_and(refused)
            self._left_out = f"The rules do not allow {values}, so that is left out. {reason}"
        return Sweeping(
            self.trial, dial.key, self._values, side=PARTY, fights=FIGHTS, arena=self.arena
        )

    def _forget_ends(self) -> None:
        for box in self._ends:
            box.value = ""

    def clear(self) -> None:
        super().clear()
        self._figures.value = ""

    def draw(self, result: Sweep) -> None:
        dial = self._dial
        now = next((place for place, one in enumerate(result) if one.value == dial.now), None)
        present = now is not None and (
            f"At the present {setting_value(dial.now)}, it wins {percent(result[now].wins)}."
        )
        shape = _shape(dial.title, result, has_order=not dial.choices)
        self.say(*shape, _even_odds(result, dial), present or "")
        fights = f"From {result[0].fights:,} fights at each value, on the same dice."
        chances = {one.value: (one.wins, one.wins_margin) for one in result}
        picture = sweep_plot(result) or chance_table(dial.title, chances, result[now or 0].wins)
        self.picture.value = join(picture, footnote(fights, self._left_out))
        rows: list[list[Content]] = [
            [setting_value(one.value), roughly(one.wins, one.wins_margin), f"{one.length:.1f}"]
            for one in result
        ]
        head = ["Value", "The party wins", f"{self.game.engine.clock.unit.capitalize()}s"]
        figures = table(dial.title, head, rows, marked=now, cls="tight named")
        self._figures.value = folded("The curve, as a table", figures)

    def lines(self) -> list[Line]:
        asked = self.setup.everyone, self._dial.key, self._values
        return [Line("rows", sweep, asked, self.options(FIGHTS))]


def _values(dial: Dial, low: int | None, high: int | None) -> list[Value]:
    usual: list[Any] = list(dial.spread(POINTS))
    if low is None and high is None:
        return usual
    low, high = sorted((usual[0] if low is None else low, usual[-1] if high is None else high))
    steps = {low + (high - low) * place // (POINTS - 1) for place in range(POINTS)}
    now = [dial.now] if dial.now is not None and low <= dial.now <= high else []
    return sorted({*steps, *now})


def _limits(dial: Dial) -> str:
    """For a setting that the other settings hem in."""
    setting = SETTINGS.get(dial.key)
    if not setting or dial.choices or (dial.low, dial.high) == (setting.low, setting.high):
        return ""
    allowed = f"{number(dial.low)} to {number(dial.high)}"
    return f"The other settings allow only {allowed}, so the rest is left out."


def _shape(title: str, rows: Sequence[SweepRow], *, has_order: bool) -> tuple[str, str]:
    def at(row: SweepRow) -> str:
        return f"{percent(row.wins)} at {setting_value(row.value)}"

    first, last = rows[0], rows[-1]
    if len(rows) == 1:
        return f"The party wins {at(first)}", "A curve needs a wider range."
    ends = f"The party wins {at(first)}, and {at(last)}."
    if all(abs(one.change) <= one.margin for one in rows):
        return f"“{title}” makes no clear difference", ends
    best, worst = (pick(rows, key=lambda one: one.wins) for pick in (max, min))
    if not has_order:
        lead = f"The party does best with “{title}” at {setting_value(best.value)}"
        return lead, f"It wins {at(best)}, and {at(worst)}."
    # A peak or a dip between the ends, if it is more than noise.
    for turn, word in ((best, "best"), (worst, "worst")):
        if all(abs(turn.wins - end.wins) > turn.margin + end.margin for end in (first, last)):
            lead = f"The party does {word} with “{title}” at {setting_value(turn.value)}"
            return lead, f"It wins {at(first)}, {at(turn)}, and {at(last)}."
    if abs(last.change) <= last.margin:
        return f"“{title}” makes little difference", ends
    way = "rises" if last.change > 0 else "falls"
    return f"The party's chance {way} as “{title}” goes up", ends


def _even_odds(rows: Sequence[Any], dial: Dial) -> str:
    pairs = pairwise(rows)
    crossings = [(one, other) for one, other in pairs if (one.wins < 0.5) != (other.wins < 0.5)]
    is_flat = all(abs(one.change) <= one.margin for one in rows)
    if dial.choices or is_flat or len(crossings) != 1:
        return ""
    [(one, other)] = crossings
    return f"The fight is even between {number(one.value)} and {number(other.value)}."
