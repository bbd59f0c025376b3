"""One action from intent to damage, and the defender's side of it."""

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, Label, Ruleset
from aeious.altreal import Resolution, free_dodge, resolve_attack
from aeious.core.dice import ROLLS, show_rolls
from aeious.core.working import number, percent
from aeious_widgets.altreal.attack_inputs import (
    AttackDice,
    AttackInputs,
    DefenceInputs,
    weapon_input,
)
from aeious_widgets.altreal.chart import chart_picture, graded
from aeious_widgets.altreal.drawings import flow_picture, steps_taken
from aeious_widgets.altreal.gear import gear_hint
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.html_pieces import badge, headline
from aeious_widgets.kit.inputs import RollInput, button, fold, open_slider
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.live.tree import name_controls


@calculator
def action_calculator(sc: int = 65, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    attacker, defender = AttackInputs(sc, rules), DefenceInputs(rules)
    weapon, dice = weapon_input(), AttackDice(rules, attack="18", FD="71")
    roll_all = button("Roll all the dice", lambda: dice.for_each(RollInput.throw), "primary")
    name_controls({"dice": roll_all})

    def solve() -> View:
        attack, defence = attacker.read(), defender.read()
        rolls = dice.read(attack, defence)
        result = resolve_attack(attack, defence, rolls, weapon=weapon.value, rules=rules)
        steps = steps_taken(result, flow_picture(attack, defence, rolls, rules))
        return View(attack_headline(result), tables=steps, gist=result.gist)

    return Panel(
        solve,
        attacker.named | defender.named | dice.named | {"readiness": weapon},
        [
            attacker.named["sc"],
            attacker.named["call"],
            *dice.named.values(),
            roll_all,
            fold("The attacker's weapon, modifiers and aid", weapon, *attacker.rows()),
            fold("The defender", defender.named["agility"], *defender.rows()),
            *gear_hint(rules),
        ],
    )


@calculator
def free_dodge_calculator(agility: int = 38, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    agl, dice = open_slider("AGL", agility, 0, 200), RollInput()

    def solve() -> View:
        row = free_dodge(agl.value, rules=rules)
        answer = headline(
            f"{show_rolls(ROLLS[: row.tops[-1]])} dodges",
            f"{percent(row.chance)} chance.",
            graded(row, dice.roll) if dice.roll else None,
        )
        return View(answer, chart_picture(row, dice.roll), row.working)

    return Panel(solve, {"agility": agl, "roll": dice}, [agl], after=[dice])


def attack_headline(result: Resolution) -> Markup:
    if result.waiting_for:
        return headline(f"Roll for {result.waiting_for}", "Type what the dice show, or roll here.")
    if reason := result.stopped_by:
        if not result.rolls:
            return headline("No attack yet", reason.text)
        return headline("A miss", reason.text, badge(reason.label))
    remark = f"Grade {result.grade}{', a critical' * result.critical}, at {result.percent}%."
    found = (f"{one.name.capitalize()}: {one.result}" for one in result.lookups if one.roll)
    remark = " ".join([remark, " · ".join(found)]).strip()
    housed = any(step.label is Label.HOUSE_RULE for step in result.working)
    mark = badge(Label.HOUSE_RULE) if housed else None
    return headline(f"{number(result.damage)} damage", remark, mark)
