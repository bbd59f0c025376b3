"""The Success Chart."""

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, Label, Ruleset
from aeious.altreal import ChartRow, Grade, success_chart
from aeious.altreal.grades import RESULTS
from aeious.core.dice import ROLLS, show_roll, show_rolls
from aeious.core.working import percent
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.html_pieces import badge, headline, table, verdict
from aeious_widgets.kit.inputs import LevelInput, RollInput, fold, modifier_input, open_slider
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.kit.python_lines import recorded
from aeious_widgets.kit.roll_pictures import Band, hundred_rolls
from aeious_widgets.live.markup import Content, join


@calculator
def chart_calculator(
    sc: int = 39, *, rules: Ruleset = AS_WRITTEN, brief: bool = False
) -> widgets.Widget:
    """A `brief` one leads with the dice, and leaves out the working and the table."""
    sc_input, dice = sc_slider("SC", sc, rules), RollInput()
    modifier = modifier_input()

    def solve() -> View:
        row = recorded(success_chart, "row")(sc_input.value, modifier.value, rules=rules)
        return View(
            headline(
                f"{show_rolls(ROLLS[: row.tops[-1]])} succeeds",
                f"{percent(row.chance)} chance.",
                graded(row, dice.roll)
                if dice.roll
                else f"Critical on {show_rolls(row.bands[Grade.A])}.",
            ),
            chart_picture(row, dice.roll),
            () if brief else row.working,
            "" if brief else _bands_table(row, dice.roll),
        )

    inputs, more = {"sc": sc_input, "modifier": modifier, "roll": dice}, fold("Modifier", modifier)
    if brief:
        return Panel(solve, inputs, [sc_input, dice], after=[more])
    return Panel(solve, inputs, [sc_input], after=[dice, more])


def sc_slider(description: str, sc: int, rules: Ruleset) -> LevelInput:
    """It runs a little past the top row, to show what happens there."""
    top = max(each.altreal.chart.top_sc for each in (rules, AS_WRITTEN))
    return open_slider(description, sc, 0, top + 50)


def graded(row: ChartRow, roll: int) -> Markup:
    shown, grade = show_roll(roll), recorded(row.grade)(roll)
    if grade is not None:
        return verdict(f"{shown} is grade {grade}{', a critical' * (grade is Grade.A)}.", good=True)
    if row.is_fumble(roll):
        return join(verdict(f"{shown} is a fumble.", good=False), badge(Label.HOUSE_RULE))
    return verdict(f"{shown} fails.", good=False)


def chart_picture(row: ChartRow, roll: int | None) -> Markup:
    bands = [Band(grade, rolls, f"grade-{grade.lower()}") for grade, rolls in row.bands.items()]
    return hundred_rolls([*bands, Band("Failure", row.failures, "fail")], roll)


def _bands_table(row: ChartRow, roll: int | None) -> Markup:
    names = {Grade.A: "A (critical)", None: "Failure (F to J)"}
    rows: list[list[Content]] = [
        [
            names.get(grade, grade),
            show_rolls(row.bands[grade] if grade else row.failures),
            percent(row.chance_of(grade)),
        ]
        for grade in RESULTS
    ]
    fumbles = percent(row.fumble_chance)
    rows.append(
        [join("of which fumbles", badge(Label.HOUSE_RULE)), show_rolls(row.fumbles), fumbles]
    )
    marked = RESULTS.index(row.grade(roll)) if roll else None
    return table(f"The row for SC {row.sc}", ["Result", "Rolls", "Chance"], rows, marked=marked)
