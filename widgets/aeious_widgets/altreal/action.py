"""One action from intent to damage, and the defender's side of it."""

from functools import partial

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, Label, Ruleset
from aeious.altreal import Resolution, free_dodge, resolve_attack
from aeious.core.dice import ROLLS, Amount, show_rolls
from aeious.core.working import number, percent
from aeious_widgets.altreal.attack_inputs import (
    AttackDice,
    AttackInputs,
    DefenceInputs,
    weapon_input,
)
from aeious_widgets.altreal.chart import chart_picture, graded
from aeious_widgets.altreal.drawings import flow_picture, steps_taken
from aeious_widgets.altreal.gear import armed_with, gear_hint, guarded_with
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.html_pieces import badge, headline
from aeious_widgets.kit.inputs import RollInput, button, fold, open_slider
from aeious_widgets.kit.own_dice import OwnDice, condition_menus
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.kit.python_lines import recorded
from aeious_widgets.live.tree import name_controls


@calculator
def action_calculator(sc: int = 65, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    attacker, defender = AttackInputs(sc, rules), DefenceInputs(rules)
    weapon, dice = weapon_input(), AttackDice(rules, attack="18", FD="71")
    conditions = condition_menus("altreal", rules)

    def throw() -> None:
        dice.for_each(RollInput.throw)
        dice.own.throw()

    roll_all = button("Roll all the dice", throw, "primary")
    name_controls({"dice": roll_all})

    @dice.own.asking()
    def solve() -> View:
        ours, theirs = [one.value for one in conditions.values()] or ("", "")
        attack, arming = armed_with(attacker.read(), attacker.named["weapon"], rules, ours)
        defence, guarding = guarded_with(defender.read(), defender.named["armor"], rules, theirs)
        rolls = dice.read(attack, defence)
        resolving = recorded(resolve_attack, "result", only_last=True)
        resolve = partial(resolving, attack, defence, weapon=weapon.value, rules=rules)
        while typed := _own_rolls(result := resolve(rolls), dice.own):
            rolls |= typed
        steps = steps_taken(result, flow_picture(attack, defence, rolls, rules))
        return View(
            attack_headline(result), steps=[*arming, *guarding], tables=steps, gist=result.gist
        )

    return Panel(
        solve,
        attacker.named
        | defender.named
        | dice.named
        | dice.own.named
        | conditions
        | {"readiness": weapon},
        [
            attacker.named["sc"],
            attacker.named["call"],
            *conditions.values(),
            *dice.named.values(),
            *dice.own.layout,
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
        row = recorded(free_dodge, "row")(agl.value, rules=rules)
        answer = headline(
            f"{show_rolls(ROLLS[: row.tops[-1]])} dodges",
            f"{percent(row.chance)} chance.",
            graded(row, dice.roll) if dice.roll else None,
        )
        return View(answer, chart_picture(row, dice.roll), row.working)

    return Panel(solve, {"agility": agl, "roll": dice}, [agl], after=[dice])


def _own_rolls(result: Resolution, own: OwnDice) -> dict[str, int]:
    """Those that the attack now calls for, and that have been typed."""
    wanted = {one.name: Amount(0, 1, one.table.die) for one in result.lookups if not one.roll}
    if result.waiting_for and result.waiting_dice:
        wanted = {result.waiting_for: result.waiting_dice}
    typed = {name: own.ask(name, dice) for name, dice in wanted.items()}
    return {name: roll for name, roll in typed.items() if roll is not None}


def _rows_found(result: Resolution) -> str:
    rolled = (one for one in result.lookups if one.roll)
    return " · ".join(f"{one.name.capitalize()}: {one.result}" for one in rolled)


def attack_headline(result: Resolution) -> Markup:
    if result.waiting_for:
        return headline(f"Make the {result.waiting_for} roll", "The damage depends on it.")
    if reason := result.stopped_by:
        if not result.rolls:
            return headline("No attack yet", reason.text)
        if fumble := _rows_found(result):
            return headline("A miss", reason.text, fumble, badge(Label.HOUSE_RULE))
        return headline("A miss", reason.text, badge(reason.label))
    remark = f"Grade {result.grade}{', a critical' * result.critical}, at {result.percent}%."
    remark = f"{remark} {_rows_found(result)}".strip()
    housed = any(step.label is Label.HOUSE_RULE for step in result.working)
    mark = badge(Label.HOUSE_RULE) if housed else None
    return headline(f"{number(result.damage)} damage", remark, mark)
