"""Damage, coma and death."""

import ipywidgets as widgets

from aeious import AS_WRITTEN, Ruleset
from aeious.altreal import Condition, Monitors, death_countdown, wound
from aeious.altreal.background import read_die
from aeious.altreal.health import countdown_step
from aeious.core.working import count, number
from aeious_widgets.altreal.attack_inputs import signed_box
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.html_pieces import bar, headline, table
from aeious_widgets.kit.inputs import (
    DICE,
    button,
    digits_box,
    fold,
    number_box,
    number_in,
    open_slider,
    row,
)
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.kit.python_lines import recorded
from aeious_widgets.live.markup import Content
from aeious_widgets.live.tree import name_controls, set_shown


@calculator
def health_calculator(damage: int = 20, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    sides = rules.altreal.death_die
    harm = {
        "damage": open_slider("Damage to PH", damage, 0, 100),
        "pain": number_box("Pain", 15),
        "mental": number_box("Damage to MH"),
    }
    had = {"ph": signed_box("PH", 50), "mh": signed_box("MH", 30), "pr": number_box("PR", 10)}
    die = digits_box(f"The d{sides}", ends=(1, sides))
    first_aid = number_box("Instants of first aid")
    roller = button("Roll it", lambda: setattr(die, "value", str(DICE.randint(1, sides))))
    name_controls({"dice": roller})
    countdown = row(die, roller, first_aid)

    def solve() -> View:
        before = Monitors(**{name: box.value for name, box in had.items()})
        hit = recorded(wound, "hit")(
            before, harm["damage"].value, harm["mental"].value, harm["pain"].value, rules=rules
        )
        after, steps = hit.after, list(hit.working)
        title = after.condition.capitalize()
        set_shown(countdown, after.condition is Condition.DYING)
        if after.condition is Condition.DYING and (face := number_in(die)) is not None:
            roll = read_die(face, sides)
            left = recorded(death_countdown, "instants")(roll, first_aid.value, rules=rules)
            title = f"Dead in {count(left, 'instant')}"
            steps.append(countdown_step(roll, first_aid.value, rules))
        pairs = {name.upper(): (getattr(before, name), getattr(after, name)) for name in had}
        rows: list[list[Content]] = [
            [name, bar(max(0, now) / max(1, was)), f"{number(now)} of {number(was)}"]
            for name, (was, now) in pairs.items()
        ]
        remark = ", ".join(f"{name} {number(now)}" for name, (_, now) in pairs.items())
        monitors = table("The monitors", ["Monitor", "Share left", "Now"], rows, cls="bars")
        return View(headline(title, f"{remark}."), monitors, steps)

    return Panel(
        solve,
        harm | had | {"die": die, "first_aid": first_aid},
        [harm["damage"]],
        after=[
            countdown,
            row(harm["pain"], harm["mental"]),
            fold("The monitors before the blow", row(*had.values())),
        ],
    )
