"""Powers: turning one on, turning an Omega off, and two that meet."""

import ipywidgets as widgets

from aeious import AS_WRITTEN, Kind, Label, Ruleset, Step, activation, clash, turn_off_omega
from aeious.core.errors import whole
from aeious.core.working import count, percent
from aeious.powers import POWERS
from aeious_widgets.aeious.check import (
    check_picture,
    kind_input,
    luck_input,
    outcome,
    to_roll,
)
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.html_pieces import headline
from aeious_widgets.kit.inputs import (
    LevelInput,
    RollInput,
    digits_box,
    fold,
    modifier_input,
    number_in,
    switch,
)
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.kit.python_lines import part, recorded
from aeious_widgets.live.tree import set_shown


@calculator
def power_calculator(level: int = 600, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    level_input, kind = LevelInput("Level", level), kind_input(POWERS, value=Kind.IA)
    racial, dice = switch("A racial power"), RollInput()
    modifier, luck = modifier_input(), luck_input()
    price = digits_box("The Sequra's cost in Chions", hint="your table's own")

    def solve() -> View:
        inputs = (level_input.value, kind.value, modifier.value, luck.value)
        power = recorded(activation, "power")(*inputs, racial=racial.value, rules=rules)
        set_shown(price, power.chions is None)
        chions, steps = power.chions, power.working
        if chions is None and (typed := number_in(price)) is not None:
            chions = whole(typed, price.description, 0)
            steps += (Step(f"Your table charges {count(chions, 'Chion')}.", Label.HOUSE_RULE),)
        attempt = part(power, "check", name="attempt") if dice.roll else power.check
        cost = "no stated cost" if chions is None else count(chions, "Chion")
        remark = f"{percent(power.chance)} chance, for {cost}."
        return View(
            headline(to_roll(power.check), remark, outcome(attempt, dice.roll)),
            check_picture(power.check, dice.roll),
            steps,
        )

    named = {"level": level_input, "kind": kind, "racial": racial, "roll": dice}
    return Panel(
        solve,
        named | {"modifier": modifier, "luck": luck, "cost": price},
        [level_input, kind],
        after=[price, racial, dice, fold("Modifier and Luck", modifier, luck)],
    )


@calculator
def turn_off_calculator(level: int = 120, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    level_input = LevelInput("Omega level", level)

    def solve() -> View:
        result = recorded(turn_off_omega, "result")(level_input.value, rules=rules)
        remark = f"{percent(result.chance)} chance to turn it off."
        return View(headline(to_roll(result), remark), steps=result.working)

    return Panel(solve, {"level": level_input})


@calculator
def clash_calculator() -> widgets.Widget:
    first = kind_input(POWERS, "One power", Kind.IA)
    second = kind_input(POWERS, "The other", Kind.SEQURA)

    def solve() -> View:
        result = recorded(clash, "result")(first.value, second.value)
        answer = "The RAD decides"
        if result.winner:
            answer = f"The {result.winner.term} {'wins' if result.certain else 'usually wins'}"
        unranked = None if result.winner else "The source does not rank two of a kind."
        together = None if result.combinable else "One character cannot use both together."
        return View(headline(answer, unranked, together))

    return Panel(solve, {"first": first, "second": second})
