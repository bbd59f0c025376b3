"""The Success Chart above 100, and the whole chart at a glance."""

from functools import lru_cache

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, Ruleset
from aeious.altreal import ChartRow, Grade, success_chart
from aeious.altreal.chart import full_chart
from aeious.core.dice import ROLLS, show_rolls
from aeious.core.working import percent
from aeious.settings.chart import key_number, tops
from aeious_widgets.altreal.chart import sc_slider
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.changes import Rows, marked_rows
from aeious_widgets.kit.html_pieces import headline, table
from aeious_widgets.kit.line_plots import Axis, Plot
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.kit.python_lines import recorded
from aeious_widgets.kit.roll_pictures import legend
from aeious_widgets.live.markup import Content, join


@calculator
def key_number_calculator(sc: int = 124, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    sc_input = sc_slider("SC", sc, rules)
    plot = Plot(Axis("SC", 0, sc_input.last_stop), Axis("Roll", 0, len(ROLLS)))

    def solve() -> View:
        row = recorded(success_chart, "row")(sc_input.value, rules=rules)
        bands = ", ".join(f"{grade} {show_rolls(rolls)}" for grade, rolls in row.bands.items())
        fails = f"{percent(row.chance_of(None))} to fail." if row.failures else "It cannot fail."
        answer = headline(
            f"Key number {key_number(row.sc, rules.altreal.chart)}", f"{bands}.", fails
        )
        description = f"Each grade's rolls against SC. SC {row.sc} is marked: {bands}."
        picture = plot.draw(
            description, grade_areas(plot, rules), plot.marker(row.sc, row.tops[-1])
        )
        return View(answer, join(picture, grade_legend()), row.working)

    return Panel(solve, {"sc": sc_input})


@lru_cache(maxsize=4)
def grade_areas(plot: Plot, rules: Ruleset) -> Markup:
    rows = {sc: tops(sc, rules.altreal.chart) for sc in plot.x.samples(250)}
    everything = plot.area([(plot.x.low, len(ROLLS)), (plot.x.high, len(ROLLS))], "fail")
    areas = [
        plot.area([(sc, ends[place]) for sc, ends in rows.items()], f"grade-{grade.lower()}")
        for place, grade in enumerate(Grade)
    ]
    return join(everything, reversed(areas))


def grade_legend() -> Markup:
    return legend([*((grade, f"grade-{grade.lower()}") for grade in Grade), ("Failure", "fail")])


def row_cells(row: ChartRow) -> list[Content]:
    return [show_rolls(rolls) for rolls in (*row.bands.values(), row.failures)]


def sc_span(scs: range) -> str:
    return str(scs[0]) if len(scs) == 1 else f"{scs[0]}–{scs[-1]}"


def _chart_rows(rules: Ruleset) -> Rows:
    return [[sc_span(scs), *row_cells(row)] for scs, row in full_chart(rules=rules).items()]


def chart_table(rules: Ruleset) -> Markup:
    rows = marked_rows(_chart_rows, rules)
    return table("The Success Chart", ["SC", *Grade, "Fail"], rows, cls="tight striped")
