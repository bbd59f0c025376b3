"""The AltReal house-rules workbench."""

from functools import lru_cache

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, Ruleset
from aeious.altreal.chart import Grade
from aeious.core.dice import ROLLS, show_roll
from aeious.fights.combat import Fighter
from aeious.settings.chart import tops
from aeious.tuning.altreal_measures import SUCCESS, TURNS
from aeious.tuning.measure import Measure
from aeious_widgets.altreal.matchup import altreal_matchup, duel_length
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.line_plots import Axis, Plot, line_legend
from aeious_widgets.kit.panel import View
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.tools.bench.change_report import table_if_any
from aeious_widgets.tools.bench.workbench import Bench, Workbench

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


@calculator
def altreal_workbench(
    *, rules: Ruleset = AS_WRITTEN, published: Ruleset | None = None
) -> widgets.Widget:
    leading, goal = ("altreal.chart.key", "altreal.iv_drop"), (SUCCESS.topic, 120, 90)
    return Workbench(Bench("altreal", _compare, leading, PRESETS, goal, {}), rules, published)


def _compare(hero: Fighter, foe: Fighter, after: Ruleset) -> View:
    both = (AS_WRITTEN, after)
    top_sc = max(rules.altreal.chart.top_sc for rules in both)
    top_iv = max(rules.altreal.highest_iv for rules in both)
    most_turns = max(TURNS.curve(rules)(top_iv) for rules in both)
    pictures = join(
        line_legend({0: "Your rules", 1: "As written"}),
        _curves(SUCCESS, Plot(Axis("SC", 0, top_sc), Axis("Success, %", 0, len(ROLLS))), after),
        _curves(TURNS, Plot(Axis("IV", 0, top_iv), Axis("Turns", 0, most_turns + 1)), after),
    )
    tables = join(altreal_matchup(hero, foe, after), _first_reached(after), _changed_rows(after))
    return View(duel_length(hero, foe, after), pictures, tables=tables)


def _curves(measure: Measure, plot: Plot, after: Ruleset) -> Markup:
    description = f"{plot.y.title} against {plot.x.title}, before and after. Tables follow."
    own = after if after.departs(*measure.keys) else AS_WRITTEN
    return plot.draw(description, _line(measure, plot, own, 0), _line(measure, plot, AS_WRITTEN, 1))


@lru_cache(maxsize=8)
def _line(measure: Measure, plot: Plot, rules: Ruleset, series: int) -> Markup:
    curve, cases = measure.curve(rules), sorted({*measure.cases(rules), plot.x.high})
    return plot.line(((case, curve(case)) for case in cases), series)


@lru_cache(maxsize=2)
def _chances(rules: Ruleset) -> dict[int, int]:
    curve = SUCCESS.curve(rules)
    return {sc: curve(sc) for sc in sorted(SUCCESS.cases(rules))}


def _first_reached(after: Ruleset) -> Markup:
    rows: list[list[Content]] = []
    for wanted in (25, 50, 75, 90, *range(95, 101)):
        was, now = (
            next((str(sc) for sc, chance in _chances(rules).items() if chance >= wanted), "never")
            for rules in (AS_WRITTEN, after)
        )
        rows += [[f"{wanted}%", was, now]] * (was != now)
    caption = "The SC that first reaches each chance of success"
    return table_if_any(caption, ["Chance", "As written", "Now"], rows, cls="tight")


def _changed_rows(after: Ruleset) -> Markup:
    rows: list[list[Content]] = [
        [sc, *map(show_roll, ends)]
        for sc in sorted(_chances(AS_WRITTEN) | _chances(after))
        if (ends := tops(sc, after.altreal.chart)) != tops(sc, AS_WRITTEN.altreal.chart)
    ]
    chart = table_if_any(
        "The highest roll of each grade", ["From SC", *Grade], rows, "tight striped"
    )
    return chart and tag("details", tag("summary", "The chart's rows that change"), chart)
