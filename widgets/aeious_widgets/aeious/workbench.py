"""The AEIOUS house-rules workbench."""

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, Kind, Ruleset
from aeious.balance import first_levels, target_shifts
from aeious.expertise import target_curve
from aeious.working import number
from aeious_widgets import calculator
from aeious_widgets.aeious.check import kind_input, short_name
from aeious_widgets.aeious.expertise import target_line, target_plot
from aeious_widgets.aeious.matchup import aeious_matchup
from aeious_widgets.frames.workbench import Workbench, before_and_after, shift_text, swing
from aeious_widgets.kit.html_pieces import headline, table
from aeious_widgets.kit.line_plots import line_legend
from aeious_widgets.kit.panel import View
from aeious_widgets.live.markup import Content, join

PRESETS: dict[str, dict[str, object]] = {
    "Heroic": {"aeious.ceiling": 95, "aeious.expertise_step": 500},
    "Gritty": {"aeious.ceiling": 80, "aeious.expertise_cap": 95},
    "Easy powers": {
        "aeious.divisors.sequra": 3,
        "aeious.divisors.ia": 6,
        "aeious.divisors.omega": 10,
    },
}
_SAMPLE_LEVELS = (20, 60, 100, 300, 700, 1500, 3500, 10_000)


@calculator
def aeious_workbench(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    kind = kind_input(Kind, "Draw the curves for")

    def compare(after: Ruleset) -> View:
        moved = {each: target_shifts(each, AS_WRITTEN, after) for each in Kind}
        touched = [short_name(each) for each, pair in moved.items() if any(pair)]
        answer = headline(
            swing([shift for pair in moved.values() for shift in pair]) or "No target changes",
            f"Changed: {', '.join(touched)}." if touched else "Every level rolls as written.",
        )
        rows: list[list[Content]] = [
            [short_name(each), *(shift_text(shift, "Level") for shift in pair)]
            for each, pair in moved.items()
        ]
        tables = join(
            table("Who gains and who loses", ["Kind", "Gains", "Loses"], rows, cls="wordy"),
            aeious_matchup(after),
            _samples(after),
            _first_reached(kind.value, after),
        )
        return View(answer, _curves(kind.value, after), tables=tables)

    leading = ("aeious.ceiling", "aeious.expertise_step")
    return Workbench("aeious", rules, compare, leading, PRESETS, {"kind": kind})


def _curves(kind: Kind, after: Ruleset) -> Markup:
    pictures = []
    for above, part in ((True, "above"), (False, "up to")):
        plot = target_plot(AS_WRITTEN, after, kinds=(kind,), above_the_ceiling=above)
        lines = [target_line(plot, kind, after, 0), target_line(plot, kind, AS_WRITTEN, 1)]
        description = f"{kind.term} targets {part} the ceiling, before and after. Tables follow."
        pictures.append(plot.draw(description, lines))
    return join(line_legend({0: "Your rules", 1: "As written"}), pictures)


def _samples(after: Ruleset) -> Markup:
    curves = [(target_curve(kind, AS_WRITTEN), target_curve(kind, after)) for kind in Kind]
    rows: list[list[Content]] = [
        [number(level), *(before_and_after(old(level), new(level)) for old, new in curves)]
        for level in _SAMPLE_LEVELS
    ]
    return table("Targets, and their change", ["Level", *map(short_name, Kind)], rows, cls="tight")


def _first_reached(kind: Kind, after: Ruleset) -> Markup:
    both = [first_levels(kind, rules) for rules in (AS_WRITTEN, after)]
    fine_from = min(AS_WRITTEN.aeious.ceiling, after.aeious.ceiling)
    rows: list[list[Content]] = [
        [target, *(number(levels[target]) if target in levels else "never" for levels in both)]
        for target in max(both, key=len)
        if target >= fine_from or target % 10 == 0
    ]
    caption = f"The {kind.term} level that first reaches each target"
    return table(caption, ["Target", "As written", "Now"], rows, cls="tight")
