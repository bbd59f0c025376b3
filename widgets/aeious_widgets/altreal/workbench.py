"""The AltReal house-rules workbench."""

from collections.abc import Callable
from fractions import Fraction

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, Ruleset, odds
from aeious.altreal import free_dodge, turn_ivs
from aeious.balance import Shift, shifts
from aeious.dice import ROLLS
from aeious.settings.altreal import AltRealSettings
from aeious_widgets import calculator
from aeious_widgets.altreal.key_number import chart_table
from aeious_widgets.altreal.matchup import altreal_matchup
from aeious_widgets.frames.workbench import Workbench, shift_text, swing
from aeious_widgets.kit.html_pieces import headline, table
from aeious_widgets.kit.line_plots import Axis, Plot, line_legend
from aeious_widgets.kit.panel import View
from aeious_widgets.live.markup import Content, join, tag

PRESETS: dict[str, dict[str, object]] = {
    "Deadly": {"altreal.damage.a": 200, "altreal.damage.b": 150, "altreal.death_die": 2},
    "Short instants": {"altreal.iv_drop": 20, "altreal.everyone_acts": True},
    "Fallible masters": {
        "altreal.chart.key": 88,
        "altreal.chart.second_key": 90,
        "altreal.chart.third_key": 92,
        "altreal.chart.top_key": 94,
    },
    "Nimble": {"altreal.free_dodges": 2, "altreal.free_dodge_percent": 75},
}
Measure = Callable[[int, Ruleset], int]


def _success(sc: int, rules: Ruleset) -> int:
    return rules.altreal.chart.tops(sc)[-1]


def _critical(sc: int, rules: Ruleset) -> int:
    return rules.altreal.chart.tops(sc)[0]


def _turns(iv: int, rules: Ruleset) -> int:
    return len(turn_ivs(iv, rules=rules))


def _dodge(agility: int, rules: Ruleset) -> int:
    return free_dodge(agility, rules=rules).tops[-1]


@calculator
def altreal_workbench(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    leading = ("altreal.chart.key", "altreal.iv_drop")
    return Workbench("altreal", rules, _compare, leading, PRESETS, {})


def _compare(after: Ruleset) -> View:
    games: list[AltRealSettings] = [AS_WRITTEN.altreal, after.altreal]
    scs = range(max(game.chart.top_sc for game in games) + 1)
    ivs = range(max(game.highest_iv for game in games) + 1)
    success, critical = _moved(_success, scs, after), _moved(_critical, scs, after)
    turns = _moved(_turns, ivs, after)
    compared = [
        ("Success, %", success, "SC"),
        ("Critical, %", critical, "SC"),
        ("Turns an instant", turns, "IV"),
    ]
    rows: list[list[Content]] = [
        [name, *(shift_text(shift, scale) for shift in pair)] for name, pair, scale in compared
    ]
    dodges: list[list[Content]] = [
        [agility, *(f"{_dodge(agility, rules)}%" for rules in (AS_WRITTEN, after))]
        for agility in (20, 38, 60, 90)
    ]
    answer = headline(
        swing([*success, *critical]) or "No SC changes",
        "The number of turns changes." if any(turns) else "Turns are as written.",
    )
    tables = join(
        table("Who gains and who loses", ["In", "Gains", "Loses"], rows, cls="wordy"),
        altreal_matchup(after),
        table("The chance of a Free Dodge", ["AGL", "As written", "Now"], dodges, cls="tight"),
        _first_reached(after),
        tag("details", tag("summary", "The chart under your rules"), chart_table(after)),
        tag("details", tag("summary", "The chart as written"), chart_table(AS_WRITTEN)),
    )
    most_turns = max(_turns(ivs[-1], rules) for rules in (AS_WRITTEN, after))
    pictures = join(
        line_legend({0: "Your rules", 1: "As written"}),
        _curve(_success, Plot(Axis("SC", 0, scs[-1]), Axis("Success, %", 0, len(ROLLS))), after),
        _curve(_turns, Plot(Axis("IV", 0, ivs[-1]), Axis("Turns", 0, most_turns + 1)), after),
    )
    return View(answer, pictures, tables=tables)


def _moved(measure: Measure, values: range, after: Ruleset) -> tuple[Shift | None, Shift | None]:
    return shifts((value, measure(value, after) - measure(value, AS_WRITTEN)) for value in values)


def _curve(measure: Measure, plot: Plot, after: Ruleset) -> Markup:
    lines = [
        plot.line(((x, measure(x, rules)) for x in plot.x.samples()), series)
        for series, rules in enumerate((after, AS_WRITTEN))
    ]
    description = f"{plot.y.title} against {plot.x.title}, before and after. Tables follow."
    return plot.draw(description, lines)


def _first_reached(after: Ruleset) -> Markup:
    both = (AS_WRITTEN, after)
    rows: list[list[Content]] = [
        [f"{wanted}%", *(odds.lowest_sc(Fraction(wanted, 100), rules=r) or "never" for r in both)]
        for wanted in (25, 50, 75, 90, *range(95, 101))
    ]
    caption = "The SC that first reaches each chance of success"
    return table(caption, ["Chance", "As written", "Now"], rows, cls="tight")
