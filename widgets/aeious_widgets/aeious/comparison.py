"""The AEIOUS house-rules workbench."""

from functools import lru_cache

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, Kind, Ruleset
from aeious.core.working import number
from aeious.expertise import target_curve
from aeious.fights.period import Character
from aeious.tuning.balance import first_levels
from aeious_widgets.aeious.check import kind_input, short_name
from aeious_widgets.aeious.expertise import target_line, target_plot
from aeious_widgets.aeious.matchup import aeious_matchup
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.line_plots import line_legend
from aeious_widgets.kit.panel import View
from aeious_widgets.live.markup import Content, join
from aeious_widgets.tools.bench.change_report import before_and_after, table_if_any
from aeious_widgets.tools.bench.workbench import Bench, Workbench

PRESETS: dict[str, dict[str, object]] = {
    "Heroic": {"aeious.ceiling": 95, "aeious.expertise_step": 500},
    "Gritty": {"aeious.ceiling": 80, "aeious.expertise_cap": 95},
    "Easy powers": {
        "aeious.divisors.sequra": 3,
        "aeious.divisors.ia": 6,
        "aeious.divisors.omega": 10,
    },
}
_line = lru_cache(maxsize=8)(target_line)
_SAMPLE_LEVELS = (20, 60, 100, 300, 700, 1500, 3500, 10_000)


@calculator
def aeious_workbench(
    *, rules: Ruleset = AS_WRITTEN, published: Ruleset | None = None
) -> widgets.Widget:
    kind = kind_input(Kind, "Draw the curves for")

    def compare(hero: Character, foe: Character, after: Ruleset) -> View:
        matchup = aeious_matchup(hero, foe, after)
        tables = join(matchup, _samples(after), _first_reached(kind.value, after))
        return View("", _curves(kind.value, after), tables=tables)

    leading, goal = ("aeious.ceiling", "aeious.expertise_step"), (Kind.SEQURA.term, 1500, 95)
    bench = Bench("aeious", compare, leading, PRESETS, goal, {"kind": kind})
    return Workbench(bench, rules, published)


def _curves(kind: Kind, after: Ruleset) -> Markup:
    pictures = []
    for above, part in ((True, "above"), (False, "up to")):
        plot = target_plot(AS_WRITTEN, after, kinds=(kind,), above_the_ceiling=above)
        lines = [_line(plot, kind, after, 0), _line(plot, kind, AS_WRITTEN, 1)]
        description = f"{kind.term} targets {part} the ceiling, before and after. Tables follow."
        pictures.append(plot.draw(description, lines))
    return join(line_legend({0: "Your rules", 1: "As written"}), pictures)


def _samples(after: Ruleset) -> Markup:
    curves = [(target_curve(kind, AS_WRITTEN), target_curve(kind, after)) for kind in Kind]
    rows: list[list[Content]] = [
        [number(level), *(before_and_after(old(level), new(level)) for old, new in curves)]
        for level in _SAMPLE_LEVELS
        if any(old(level) != new(level) for old, new in curves)
    ]
    return table_if_any("Targets that change", ["Level", *map(short_name, Kind)], rows, cls="tight")


def _first_reached(kind: Kind, after: Ruleset) -> Markup:
    both = [first_levels(kind, rules) for rules in (AS_WRITTEN, after)]
    fine_from = min(AS_WRITTEN.aeious.ceiling, after.aeious.ceiling)
    rows: list[list[Content]] = [
        [target, *(number(levels[target]) if target in levels else "never" for levels in both)]
        for target in max(both, key=len)
        if (target >= fine_from or target % 10 == 0) and both[0].get(target) != both[1].get(target)
    ]
    caption = f"The {kind.term} level that first reaches each target"
    return table_if_any(caption, ["Target", "As written", "Now"], rows, cls="tight")
