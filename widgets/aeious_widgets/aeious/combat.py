"""An attack against a dodge."""

from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, Label, Ruleset, Step, exchange
from aeious.combat import Exchange
from aeious.core.dice import ROLLS, show_roll, show_rolls
from aeious.core.working import percent
from aeious.outcomes import carrying, roll_names, tables_for
from aeious.settings.fight_content import CRITICAL, FUMBLE, HIT, LOCATION
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.html_pieces import badge, headline, verdict
from aeious_widgets.kit.inputs import LevelInput, RollInput, fold, number_box, row, switch
from aeious_widgets.kit.line_plots import Axis, Plot
from aeious_widgets.kit.own_dice import OwnDice, condition_menus
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.kit.python_lines import recorded
from aeious_widgets.kit.roll_pictures import legend
from aeious_widgets.live.markup import Content, join, tag


@calculator
def attack_calculator(offence: int = 120, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    values = {
        "offence": LevelInput("Attacker's offence", offence),
        "defence": number_box("Defender's defence", 50),
        "dodge": number_box("Dodge", 60),
        "minuses": number_box("Attack form's minuses", 20),
        "attack_luck": number_box("Attacker's Luck"),
        "dodge_luck": number_box("Defender's Luck"),
    }
    dodges = switch("The defender spends a slot to dodge", True)
    attack_dice = RollInput("Attack roll", "Roll to attack")
    dodge_dice = RollInput("Dodge roll", "Roll to dodge")
    conditions, own = condition_menus("aeious", rules), OwnDice(_own_rolls(rules))

    @own.asking()
    def solve() -> View:
        given = {name: control.value for name, control in values.items()}
        given["dodge"] = given["dodge"] if dodges.value else None
        rolls = {"attack": attack_dice.roll, "dodge": dodge_dice.roll}
        result, steps, effects = _played(given, rolls, conditions, own, rules)
        needs = f"Attack on {show_rolls(result.attack.successes)}"
        needs += f", dodge on {show_rolls(result.dodge.successes)}." if result.dodge else "."
        outcome = _outcome(result, attack_dice.roll, dodge_dice.roll)
        answer = headline(f"{percent(result.chance)} to land", needs, outcome, effects)
        return View(answer, exchange_picture(result), steps)

    return Panel(
        solve,
        values
        | {"dodges": dodges, "attack_roll": attack_dice, "dodge_roll": dodge_dice}
        | conditions
        | own.named,
        [
            values["offence"],
            values["defence"],
            dodges,
            row(values["dodge"], values["minuses"]),
            *conditions.values(),
        ],
        after=[
            fold("Roll the dice", attack_dice, dodge_dice, *own.layout),
            fold("Luck", row(values["attack_luck"], values["dodge_luck"])),
        ],
    )


def _own_rolls(rules: Ruleset) -> list[str]:
    tables = tables_for(rules, "aeious", LOCATION, HIT, CRITICAL, FUMBLE)
    rows = (carrying(name, band.effects) for name in tables for band in tables[name].bands)
    borne = (
        carrying(one.name, rules.unfolded(one.game, one.effects))
        for one in rules.conditions_of("aeious")
    )
    for_effects = (name for carried in (*rows, *borne) for name in roll_names(carried) if name)
    return [*dict.fromkeys((*tables, *for_effects))]


def _played(
    given: dict[str, Any],
    rolls: Mapping[str, int | None],
    conditions: Mapping[str, widgets.Dropdown],
    own: OwnDice,
    rules: Ruleset,
) -> tuple[Exchange, Sequence[Step], Content]:
    """The exchange, its working, and a remark on what house rules make of the rolls."""
    if not (conditions or own.named):
        result = recorded(exchange, "result")(**given, rules=rules)
        return result, result.working, None
    # Only house rules need the fights.
    from aeious_widgets.aeious.affected import effects_of, exchange_in, pair_of

    ours, theirs = [one.value for one in conditions.values()] or ("", "")
    scene = pair_of(given, (ours, theirs), rules)
    result, before = exchange_in(scene, given)
    typed = {name: roll for name, roll in rolls.items() if roll}
    told, wanted = effects_of(scene, given, typed, own)
    after = [step for step in told if step not in before and step.roll not in [*typed.items()]]
    remark = f"Now make the {wanted} roll." if wanted and wanted not in rolls else ""
    remark = remark or " ".join(step.text for step in after)
    mark = badge(Label.HOUSE_RULE) if before or remark else None
    return result, (*before, *result.working, *after), join(remark, mark)


def _outcome(result: Exchange, attack_roll: int | None, dodge_roll: int | None) -> Markup | None:
    if attack_roll is None:
        return None
    if not result.attack.succeeds(attack_roll):
        return verdict(f"{show_roll(attack_roll)} misses.", good=False)
    if result.dodge and dodge_roll is None:
        return tag("strong", f"{show_roll(attack_roll)} succeeds: now roll to dodge.")
    lands = recorded(result.lands)(attack_roll, dodge_roll)
    return verdict("It lands." if lands else "It is dodged.", good=lands)


def exchange_picture(result: Exchange) -> Markup:
    """Every pair of rolls as a square, so that each outcome's area is its chance."""
    edge = len(ROLLS)
    plot = Plot(Axis("Attack roll", 0, edge), Axis("Dodge roll", 0, edge))
    attack, dodge = result.attack.target, result.dodge.target if result.dodge else 0
    areas = [
        (f"Misses {percent(1 - result.attack.chance)}", edge, edge, "fail"),
        (f"Lands {percent(result.chance)}", attack, edge, "success"),
        (f"Dodged {percent(result.attack.chance - result.chance)}", attack, dodge, "grade-d"),
    ]
    shapes = [plot.area([(0, high), (wide, high)], style) for _, wide, high, style in areas]
    description = f"Every pair of rolls: {', '.join(name for name, *_ in areas)}."
    return join(plot.draw(description, shapes), legend((name, style) for name, *_, style in areas))
