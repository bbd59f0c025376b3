"""High-level expertise: the target's curve over level."""

from functools import lru_cache

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, Kind, Ruleset, check, functional_level, level_for
from aeious import levels_to_next_point as levels_to_go
from aeious.core.working import count, number
from aeious.expertise import target_curve
from aeious_widgets.aeious.check import kind_input, short_name, to_roll
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.changes import Rows, marked_rows
from aeious_widgets.kit.html_pieces import headline, table
from aeious_widgets.kit.inputs import LevelInput
from aeious_widgets.kit.line_plots import Axis, Plot, line_legend
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.kit.python_lines import recorded
from aeious_widgets.live.markup import join

_FAINT = 4  # the thin grey series


@calculator
def expertise_calculator(level: int = 1100, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    level_input, kind = LevelInput("Level", level), kind_input(Kind)

    def solve() -> View:
        result = recorded(check, "result")(level_input.value, kind.value, rules=rules)
        needed = recorded(levels_to_go, "levels_to_go")(result.level, result.kind, rules=rules)
        outlook = (
            f"The next point is {count(needed, 'level')} away, at {number(result.level + needed)}."
            if needed
            else "No level can raise it further."
        )
        above = result.level >= functional_level(result.kind, rules=rules)
        plot, curves = _curves(result.kind, rules, above_the_ceiling=above)
        description = (
            f"Each kind's target against level. {result.kind.term} level "
            f"{number(result.level)} is marked, at {result.target}."
        )
        picture = plot.draw(description, curves, plot.marker(result.level, result.target))
        legend = line_legend({0: result.kind.term, _FAINT: "The other kinds"})
        return View(headline(to_roll(result), outlook), join(picture, legend), result.working)

    return Panel(solve, {"level": level_input, "kind": kind})


def target_plot(*rulesets: Ruleset, kinds: tuple[Kind, ...], above_the_ceiling: bool) -> Plot:
    """Axes that hold one stretch of these kinds' curves, since no scale shows both well."""
    tops = [r.aeious.expertise_cap if above_the_ceiling else r.aeious.ceiling for r in rulesets]
    reached = max(
        level_for(top, kind, rules=rules) or 0
        for rules, top in zip(rulesets, tops, strict=True)
        for kind in kinds
    )
    lowest = max(0, min(r.aeious.ceiling for r in rulesets) - 2) if above_the_ceiling else 0
    highest = max(tops) + 1 if above_the_ceiling else 100
    return Plot(Axis("Level", 0, reached + reached // 8 + 1), Axis("Target", lowest, highest))


def target_line(plot: Plot, kind: Kind, rules: Ruleset, series: int) -> Markup:
    curve = target_curve(kind, rules)
    points = [(level, curve(level)) for level in plot.x.samples()]
    below_the_axis = sum(target < plot.y.low for _, target in points)
    return plot.line(points[max(0, below_the_axis - 1) :], series)


def _thresholds(rules: Ruleset) -> Rows:
    return [
        [target, *(number(level_for(target, kind, rules=rules) or 0) for kind in Kind)]
        for target in range(rules.aeious.ceiling, rules.aeious.expertise_cap + 1)
    ]


def thresholds_table(rules: Ruleset) -> Markup:
    rows = marked_rows(_thresholds, rules)
    head = ["Target", *map(short_name, Kind)]
    return table("The level that first reaches each target", head, rows, cls="tight")


@lru_cache(maxsize=16)
def _curves(chosen: Kind, rules: Ruleset, *, above_the_ceiling: bool) -> tuple[Plot, Markup]:
    plot = target_plot(rules, kinds=tuple(Kind), above_the_ceiling=above_the_ceiling)
    others = [target_line(plot, kind, rules, _FAINT) for kind in Kind if kind is not chosen]
    return plot, join(others, target_line(plot, chosen, rules, 0))
