"""One number and one roll, read by both games."""

import ipywidgets as widgets

from aeious import AS_WRITTEN, Ruleset, check
from aeious.altreal import success_chart
from aeious.core.working import percent
from aeious_widgets.aeious.check import check_picture, outcome
from aeious_widgets.altreal.chart import chart_picture, graded
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.html_pieces import headline
from aeious_widgets.kit.inputs import RollInput, open_slider
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.kit.python_lines import recorded
from aeious_widgets.live.markup import join, tag


@calculator
def comparison_calculator(value: int = 39, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    number, dice = open_slider("Skill level, or SC", value, 0, 250), RollInput(value="37")

    def solve() -> View:
        skill = recorded(check, "skill")(number.value, rules=rules)
        row = recorded(success_chart, "row")(number.value, rules=rules)
        roll = dice.roll
        answer = headline(
            f"{percent(skill.chance)} against {percent(row.chance)}",
            join("AEIOUS: ", outcome(skill, roll), " AltReal: ", graded(row, roll))
            if roll
            else "That is AEIOUS against AltReal.",
        )
        pictures = {"AEIOUS": check_picture(skill, roll), "AltReal": chart_picture(row, roll)}
        pair = [tag("div", tag("p", tag("strong", game)), it) for game, it in pictures.items()]
        return View(answer, tables=tag("div", pair, cls="pair"))

    return Panel(solve, {"value": number, "roll": dice})
