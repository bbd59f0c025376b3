"""The AEIOUS odds lab's questions about one check."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

import ipywidgets as widgets

from aeious import AS_WRITTEN, Kind, Ruleset, activation, check, odds
from aeious.core.working import Working, number, percent
from aeious.powers import POWERS
from aeious_widgets.aeious.check import kind_input, short_name
from aeious_widgets.kit.html_pieces import bar, headline, table
from aeious_widgets.kit.inputs import LevelInput, menu, modifier_input, pick, slider, switch
from aeious_widgets.kit.line_plots import Axis
from aeious_widgets.kit.panel import ToolPanel, View
from aeious_widgets.kit.python_lines import part, recorded
from aeious_widgets.live.markup import Content
from aeious_widgets.tools.bench.labs import lab
from aeious_widgets.tools.bench.odds_labs import (
    Curve,
    CurvesPanel,
    average,
    curves_view,
    series_fold,
    tries_panel,
)


@lab
def aeious_tries(level: int = 60, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    level_input, kind, modifier = LevelInput("Level", level), kind_input(Kind), modifier_input()

    def chance() -> tuple[Fraction, Working]:
        result = recorded(check, "result")(
            level_input.value, kind.value, modifier.value, rules=rules
        )
        return part(result, "chance", name="chance"), result.working

    return tries_panel(chance, {"level": level_input, "kind": kind, "modifier": modifier})


@lab
def activation_odds(level: int = 400, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    level_input, kind = LevelInput("Level", level), kind_input(POWERS, value=Kind.IA)
    racial = switch("A racial power")

    def solve() -> View:
        power = recorded(activation, "power")(
            level_input.value, kind.value, racial=racial.value, rules=rules
        )
        if not power.chance:
            return View(headline("It never activates"), steps=power.working)
        cost = "A Sequra's cost is missing."
        tries = recorded(odds.expected_tries, "tries")(part(power, "chance", name="chance"))
        attempts = average(tries, "attempt")
        if power.chions is not None:
            chions = recorded(odds.expected_chions, "chions")(power)
            cost = f"On average that costs {average(chions, 'Chion')}."
        by_try = {n: odds.at_least(1, n, power.chance) for n in (1, 2, 3, 5, 10)}
        rows: list[list[Content]] = [[n, bar(float(p)), percent(p)] for n, p in by_try.items()]
        picture = table(
            "The chance that it is on", ["By try", "Picture", "Chance"], rows, cls="bars"
        )
        answer = headline(attempts, cost)
        return View(answer, picture, power.working)

    return ToolPanel(solve, {"level": level_input, "kind": kind, "racial": racial})


@lab
def aeious_reach(chance: int = 75, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    wanted, kind = slider("Wanted chance, %", chance, 1, 100), kind_input(Kind, value=Kind.SEQURA)

    def solve() -> View:
        share = Fraction(wanted.value, 100)
        level = recorded(odds.lowest_level, "level")(share, kind.value, rules=rules)
        levels = {each: odds.lowest_level(share, each, rules=rules) for each in Kind}
        longest = max(1, *(needed or 0 for needed in levels.values()))
        rows: list[list[Content]] = [
            [
                short_name(each),
                bar((needed or 0) / longest),
                "never" if needed is None else number(needed),
            ]
            for each, needed in levels.items()
        ]
        answer = headline(
            "Out of reach" if level is None else f"Level {number(level)}",
            f"{kind.value.term}, for a chance of {wanted.value}% or better.",
        )
        head, marked = ["Kind", "Picture", "Level"], list(Kind).index(kind.value)
        return View(answer, table("The lowest level", head, rows, marked=marked, cls="bars"))

    return ToolPanel(solve, {"chance": wanted, "kind": kind})


@lab
def aeious_curves(level: int = 450, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    at = LevelInput("Read the curves at level", level)
    reach = pick("Draw up to level", [(number(top), top) for top in (150, 1500, 12_000)], 1500)
    series = [
        {
            f"name{n}": widgets.Text(short_name(kind), description=f"Series {n}"),
            f"kind{n}": menu(f"Kind {n}", [(short_name(each), each) for each in Kind], kind),
            f"modifier{n}": modifier_input(f"Modifier {n}"),
        }
        for n, kind in enumerate((Kind.SKILL, *POWERS), start=1)
    ]

    def solve() -> View:
        chosen = ([control.value for control in controls.values()] for controls in series)
        curves = [
            Curve(name, _chance(kind, by, rules)) for name, kind, by in chosen if name.strip()
        ]
        return curves_view(curves, Axis("Level", 0, reach.value), at.value)

    named = {name: control for controls in series for name, control in controls.items()}
    editing = series_fold(series)
    return CurvesPanel(solve, {"level": at, "reach": reach} | named, [at, reach], after=[editing])


@lru_cache(maxsize=32)
def _chance(kind: Kind, modifier: int, rules: Ruleset) -> Callable[[int], Fraction]:
    def chance_at(level: int) -> Fraction:
        result = recorded(check, "result")(level, kind, modifier, rules=rules)
        chance: Fraction = part(result, "chance", name="chance")
        return chance

    return chance_at
