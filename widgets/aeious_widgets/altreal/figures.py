"""Small calculators of one idea each, for the examples in the chapters."""

from dataclasses import replace

import ipywidgets as widgets

from aeious import AS_WRITTEN, Label, Ruleset
from aeious.altreal import (
    Attack,
    Call,
    Defence,
    Grade,
    Monitors,
    d20_from,
    resolve_attack,
    success_chart,
    turn_ivs,
    wound,
)
from aeious.altreal.background import D10, read_die
from aeious.altreal.blow import ATTACK
from aeious.altreal.loop import iv_caution
from aeious.altreal.telling import Stage
from aeious.core.working import count, number, percent
from aeious_widgets.altreal.action import attack_headline
from aeious_widgets.altreal.attack_inputs import AttackDice
from aeious_widgets.altreal.chart import chart_picture, graded
from aeious_widgets.altreal.drawings import flow_picture, ladder_picture
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.html_pieces import badge, headline
from aeious_widgets.kit.inputs import RollInput, digits_box, menu, number_box, number_in, slider
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.kit.python_lines import recorded
from aeious_widgets.live.markup import join, tag

_AIMS = {"anywhere": Call.NONE, "at the chest": Call.AREA, "at the neck": Call.SPOT}
_RESPONSES = {"evasion_sc": "Evasion SC", "fp_sc": "FP SC", "fs_sc": "FS SC"}


@calculator
def grade_figure(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    sc, dice = number_box("SC", 60), RollInput()

    def solve() -> View:
        row = recorded(success_chart, "row")(sc.value, rules=rules)
        answer = graded(row, dice.roll) if dice.roll else "Roll the dice"
        return View(headline(answer), chart_picture(row, dice.roll))

    return Panel(solve, {"sc": sc, "roll": dice})


@calculator
def mastery_figure(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    sc = number_box("SC", 100)

    def solve() -> View:
        row = recorded(success_chart, "row")(sc.value, rules=rules)
        answer = f"{percent(row.chance)} succeed, {percent(row.chance_of(Grade.A))} critical"
        return View(headline(answer), chart_picture(row, None))

    return Panel(solve, {"sc": sc})


@calculator
def ladder_figure(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    yours, theirs = number_box("Your IV", 47), number_box("The bandit's IV", 32)

    def solve() -> View:
        ivs = {"You": yours.value, "Bandit": theirs.value}
        turns = (recorded(turn_ivs, who.lower())(iv, rules=rules) for who, iv in ivs.items())
        own, other = map(recorded(len), turns)
        cautions = [step for name, iv in ivs.items() if (step := iv_caution(name, iv, rules))]
        answer = headline(f"You get {count(own, 'turn')} to the bandit's {other}")
        return View(answer, ladder_picture(ivs, rules), cautions)

    return Panel(solve, {"iv": yours, "bandit": theirs})


@calculator
def call_figure(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    sc, dice = number_box("SC", 65), RollInput()
    call = menu("Called shot", list(_AIMS.items()), Call.SPOT)

    def solve() -> View:
        rolls = {ATTACK: dice.roll} if dice.roll else {}
        result = recorded(resolve_attack, "result")(
            Attack(sc.value, 0, call=call.value), Defence(), rolls, rules=rules
        )
        steps = dict(result.stages)[Stage.ACTOR_SC]
        if result.grade is None:
            return View(attack_headline(result), steps=steps)
        if call.value is Call.NONE:
            return View(headline(f"Grade {result.grade} hits"), steps=steps)
        fate = "lands as called" if result.as_called else "hits, but strays"
        return View(headline([f"Grade {result.grade} {fate}", badge(Label.HOUSE_RULE)]), "", steps)

    return Panel(solve, {"sc": sc, "call": call, "roll": dice})


@calculator
def damage_figure(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    sc, base, armor = number_box("SC", 65), number_box("Base damage", 20), number_box("Armor")
    extra, aid = number_box("Critical's extra"), digits_box("Aider's SC")
    responses = {name: digits_box(description) for name, description in _RESPONSES.items()}
    dice = AttackDice(rules, attack="18")

    def solve() -> View:
        attack = Attack(sc.value, base.value, critical_extra=extra.value, aid_sc=number_in(aid))
        defence = Defence(
            evasion_sc=number_in(responses["evasion_sc"]),
            fp_sc=number_in(responses["fp_sc"]),
            fs_sc=number_in(responses["fs_sc"]),
            armor=armor.value,
        )
        rolls = dice.read(attack, defence)
        under, caveat = rules, None
        if resolve_attack(attack, defence, rolls, rules=rules).waiting_dice:
            # An example has no box for that roll.
            under = replace(rules, d100_tables=())
            caveat = tag("p", "That is before any roll on your own tables.", cls="remark")
        result = recorded(resolve_attack, "result")(attack, defence, rolls, rules=under)
        answer = join(attack_headline(result), caveat)
        return View(answer, flow_picture(attack, defence, rolls, under))

    numbers = {"sc": sc, "base": base, "armor": armor, "extra": extra, "aid_sc": aid}
    return Panel(solve, numbers | responses | dice.named)


@calculator
def wound_figure(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    ph, damage = number_box("PH", 50), number_box("Damage", 20)

    def solve() -> View:
        after = recorded(wound, "hit")(Monitors(ph.value, 1, 0), damage.value, rules=rules).after
        return View(headline(f"{after.condition.capitalize()}, at {number(after.ph)} PH"))

    return Panel(solve, {"ph": ph, "damage": damage})


@calculator
def d20_figure() -> widgets.Widget:
    first, second = slider("First d10", 8, 0, D10[-1]), slider("Second d10", 2, 0, D10[-1])

    def solve() -> View:
        d20 = recorded(d20_from, "d20")(read_die(first.value), read_die(second.value))
        return View(headline(f"The d20 is {d20}"))

    return Panel(solve, {"first": first, "second": second})
