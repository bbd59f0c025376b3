"""The AltReal odds lab's questions about the chart."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

import ipywidgets as widgets

from aeious import AS_WRITTEN, Ruleset, odds
from aeious.altreal import Grade, success_chart
from aeious.altreal.grades import RESULTS
from aeious.core.working import Working, percent
from aeious_widgets.altreal.chart import sc_slider
from aeious_widgets.kit.html_pieces import bar, headline, shaded, table
from aeious_widgets.kit.inputs import menu, modifier_input, slider
from aeious_widgets.kit.line_plots import Axis
from aeious_widgets.kit.panel import ToolPanel, View
from aeious_widgets.kit.python_lines import recorded
from aeious_widgets.live.markup import Content
from aeious_widgets.tools.bench.labs import lab
from aeious_widgets.tools.bench.odds_labs import (
    Curve,
    CurvesPanel,
    curves_view,
    series_fold,
    tries_panel,
)

_GOOD_ENOUGH = {grade: f"{grade} or better" for grade in Grade} | {
    Grade.A: "A critical",
    Grade.E: "Any success",
}


@lab
def altreal_tries(sc: int = 60, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    sc_input, grade = sc_slider("SC", sc, rules), _grade_input("What counts")

    def chance() -> tuple[Fraction, Working]:
        chart_row = recorded(success_chart, "row")(sc_input.value, rules=rules)
        return recorded(chart_row.chance_of_at_least, "chance")(grade.value), chart_row.working

    return tries_panel(chance, {"sc": sc_input, "grade": grade})


@lab
def altreal_reach(chance: int = 30, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    wanted, grade = slider("Wanted chance, %", chance, 1, 100), _grade_input("What counts", Grade.B)

    def solve() -> View:
        share = Fraction(wanted.value, 100)
        lowest = recorded(odds.lowest_sc, "sc")(share, grade.value, rules=rules)
        scs = {each: odds.lowest_sc(share, each, rules=rules) for each in Grade}
        rows: list[list[Content]] = [
            [_GOOD_ENOUGH[each], bar((sc or 0) / rules.altreal.chart.top_sc), sc or "never"]
            for each, sc in scs.items()
        ]
        answer = headline(
            f"SC {lowest}" if lowest else "Out of reach",
            f"{_GOOD_ENOUGH[grade.value]}, at least {wanted.value}% of the time.",
        )
        head = ["Result", "Picture", "SC"]
        return View(answer, table("The lowest SC", head, rows, marked=grade.index, cls="bars"))

    return ToolPanel(solve, {"chance": wanted, "grade": grade})


@lab
def altreal_curves(sc: int = 65, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    at = sc_slider("Read the curves at SC", sc, rules)
    firsts = [
        ("Success", Grade.E, 0),
        ("Critical", Grade.A, 0),
        ("In the dark", Grade.E, -30),
        ("", Grade.C, 0),
    ]
    series = [
        {
            f"name{n}": widgets.Text(name, description=f"Series {n}"),
            f"grade{n}": _grade_input(f"Result {n}", grade),
            f"modifier{n}": modifier_input(f"Modifier {n}", modifier),
        }
        for n, (name, grade, modifier) in enumerate(firsts, start=1)
    ]

    def solve() -> View:
        chosen = ([control.value for control in controls.values()] for controls in series)
        curves = [
            Curve(name, _chance(grade, by, rules)) for name, grade, by in chosen if name.strip()
        ]
        return curves_view(curves, Axis("SC", 0, at.last_stop), at.value)

    named = {name: control for controls in series for name, control in controls.items()}
    editing = series_fold(series)
    return CurvesPanel(solve, {"sc": at} | named, [at], after=[editing])


@lab
def grade_odds(sc: int = 75, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    attacker, defender = (
        sc_slider("Attacker's SC", sc, rules),
        sc_slider("Defender's SC", 45, rules),
    )

    def solve() -> View:
        pairs = recorded(odds.grade_matchup, "grades")(attacker.value, defender.value, rules=rules)
        better = recorded(pairs.chance, "better")(odds.does_better)
        worse = recorded(pairs.chance, "worse")(odds.does_worse)
        ahead, behind = map(recorded(percent), (better, worse))
        remark = f"The defender does better {behind} of the time. The rest are level."
        tallest = max(pairs.values())
        rows: list[list[Content]] = [
            [
                ours or "Fail",
                *(shaded(pairs.get((ours, theirs), Fraction()), tallest) for theirs in RESULTS),
            ]
            for ours in RESULTS
        ]
        caption = "The attacker's grade down the side, and the defender's along the top"
        matrix = table(caption, ["Grade", *Grade, "Fail"], rows, cls="tight matrix")
        return View(headline(f"{ahead} to do better", remark), matrix)

    return ToolPanel(solve, {"attacker": attacker, "defender": defender})


def _grade_input(description: str, value: Grade = Grade.E) -> widgets.Dropdown:
    return menu(description, [(name, grade) for grade, name in _GOOD_ENOUGH.items()], value)


@lru_cache(maxsize=32)
def _chance(grade: Grade, modifier: int, rules: Ruleset) -> Callable[[int], Fraction]:
    def chance_at(sc: int) -> Fraction:
        row = recorded(success_chart, "row")(sc, modifier, rules=rules)
        return recorded(row.chance_of_at_least, "chance")(grade)

    return chance_at
