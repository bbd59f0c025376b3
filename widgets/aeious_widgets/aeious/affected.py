"""The combat calculator's attack under conditions and tables, played as a fight plays it."""

from collections.abc import Mapping
from typing import Any

from aeious import Label, Ruleset, Step
from aeious.combat import Exchange
from aeious.fights.aeious.attacking import attack, exchange_between
from aeious.fights.aeious.characters import Character, Period, PeriodClock
from aeious.fights.engine.conditions import active, influences, with_condition
from aeious.fights.engine.scene import Dice, Scene
from aeious.outcomes import RollNeededError
from aeious_widgets.kit.own_dice import OwnDice
from aeious_widgets.kit.python_lines import recorded


def pair_of(given: Mapping[str, Any], conditions: tuple[str, str], rules: Ruleset) -> Period:
    attacker = Character(
        name="The attacker", slots=100, offence=given["offence"], minuses=given["minuses"]
    )
    defender = Character(
        name="The defender", slots=100, defence=given["defence"], dodge=given["dodge"] or 0
    )
    both = [
        with_condition(who, active(rules.condition(who.game, name), rules), rules) if name else who
        for who, name in zip((attacker, defender), conditions, strict=True)
    ]
    return Scene[Character, PeriodClock](rules, PeriodClock()).joined_by(both)


def exchange_in(scene: Period, given: Mapping[str, Any]) -> tuple[Exchange, list[Step]]:
    """The exchange, and the steps that say what conditions did to it."""
    (attacker, defender), dodges = scene.combatants, given["dodge"] is not None
    steps = influences(attacker, scene.rules, "offence", "minuses", "hits_dealt")
    steps += influences(defender, scene.rules, "defence", *["dodge"] * dodges, rolls=dodges)
    between = recorded(exchange_between, "result")
    return between(attacker, defender, scene.rules, dodges=dodges, **_luck(given)), steps


def effects_of(
    scene: Period, given: Mapping[str, Any], rolls: dict[str, int], own: OwnDice
) -> tuple[list[Step], str]:
    """What the tables and effects do with these rolls, or else the name of the next roll."""
    (attacker, defender), dodges = scene.combatants, given["dodge"] is not None
    while True:
        try:
            move = attack(
                scene, attacker.id, defender.id, Dice(rolls), defended=dodges, **_luck(given)
            )
        except RollNeededError as needed:
            if (roll := own.ask(needed.name, needed.dice)) is None:
                return [], needed.name
            rolls = rolls | {needed.name: roll}
        else:
            return [one for one in move.working if one.label is Label.HOUSE_RULE], ""


def _luck(given: Mapping[str, Any]) -> dict[str, int]:
    return {name: given[name] for name in ("attack_luck", "dodge_luck")}
