"""The two games side by side: one roll read by both, and a table of what differs."""

import ipywidgets as widgets

from aeious import AS_WRITTEN, Label, Ruleset, check, notes
from aeious.altreal import success_chart
from aeious.core.working import count, percent
from aeious.settings.chart import ROW_STEP
from aeious_widgets.aeious.check import check_picture, outcome
from aeious_widgets.altreal.chart import chart_picture, graded
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.changes import Rows, marked_rows
from aeious_widgets.kit.html_pieces import badge, headline, table
from aeious_widgets.kit.inputs import RollInput, open_slider
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.kit.printed import Printed, labelled_note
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


def games_compared(rules: Ruleset) -> Printed:
    """What differs between the two games, as this table plays them."""
    own_damage = [
        tag("div", own.title, badge(Label.HOUSE_RULE)) for own in rules.filling(notes.NO_DAMAGE)
    ]
    rows: Rows = [
        *marked_rows(_differences, rules),
        ["Who goes first", labelled_note(notes.WHO_ACTS, rules), "Whoever has the highest IV"],
        ["Damage", own_damage or badge(Label.MISSING), "Base damage, scaled by the grade"],
    ]
    compared = table("The two games", ["Rule", "AEIOUS", "AltReal"], rows, cls="wordy")
    return Printed("What differs between the two games", compared)


def _differences(rules: Ruleset) -> Rows:
    per_point = rules.aeious.divisors.skill
    skill_counts = "point for point" if per_point == 1 else f"one point for {per_point} levels"
    top_row = success_chart(rules.altreal.chart.top_sc, rules=rules)
    double_zero = "Always fails" if top_row.failures else "Can succeed on the top row"
    rounding = f"The SC rounds down to a multiple of {ROW_STEP}"
    return [
        ["The GM is called", "The RAD", "The GM"],
        ["You roll against", "A target, from a level", "A row of the chart, from an SC"],
        ["The result", "Success or failure", "A grade from A to J"],
        ["Rounding", f"A skill counts {skill_counts}", rounding],
        ["A roll of 00", "Always fails", double_zero],
        ["Great skill buys", "A slightly higher target", "Better grades"],
        ["Time runs in", f"Periods of {count(rules.aeious.period_seconds, 'second')}", "Instants"],
        ["You act", "Once for each Action Slot", "Each time the count reaches your IV"],
        ["Defending costs", "A slot", "An action, or nothing for a free action"],
    ]
