"""How the count comes round to someone in the mill, and how their blow is told."""

from typing import NamedTuple

from aeious.altreal.attack import Call
from aeious.altreal.blow import ATTACK, EVASION, read_throw
from aeious.altreal.chart import ChartRow
from aeious.altreal.defence import FreeAction
from aeious.core.working import count, number, with_capital
from aeious.fights import combat
from aeious.fights.altreal.fighters import CombatClock, Fighter
from aeious.fights.engine.deeds import Outcome
from aeious_widgets.tools.story.scripted_fight import Telling

Told = Telling[Fighter, CombatClock]
CALLED = {"Cyra": "Cyra", "Dov": "Dov", "Ogre": "the ogre"}


class Strokes(NamedTuple):
    """A sentence for each way that a blow can go. It may name its `{victim}`."""

    misses: str
    wounds: str


def comes_to(told: Told, name: str) -> bool:
    """Run the count down to someone's turn. If they get none, the story says why."""
    passed = 0
    while not (hindrance := _hindrance(told, name)):
        if (actor := combat.acting(told.scene)) and actor.name == name:
            break
        told.play_unseen(combat.next_turn, told.dice)
        passed += actor is not None
    if passed:
        told.say(f"Nobody finds an opening for {count(passed, 'turn')}.")
    if hindrance:
        told.say(with_capital(hindrance))
        return False
    time = f"Instant {told.scene.clock.instant}, IV {told[name].next_iv}"
    told.say(f"{time}: {CALLED[name]}'s turn", cls="count")
    if cause := told[name].turn_lost_to(told.rules):
        told.play(combat.next_turn, told.dice)
        told.say(f"{with_capital(CALLED[name])} is still reeling, and loses this turn ({cause}).")
    return not cause


def _hindrance(told: Told, name: str) -> str:
    one, ogre = told[name], told["Ogre"]
    if not ogre.standing:
        still = "The ogre does not stir" if name == "Ogre" else f"{name} has nothing left to fight"
        return f"{still}. It lies among the sacks, {ogre.condition}."
    if not one.standing:
        return f"This would be {name}'s turn, but {name} is {one.condition}."
    if not (told["Cyra"].standing or told["Dov"].standing):
        return "With nobody left to bother it, the ogre goes back to its breakfast."
    if one.next_iv is None and one.first_turn(told.rules) is None:
        return f"{CALLED[name]} is too slow to get a turn under this table's rules."
    return ""


def blow(
    told: Told,
    who: str,
    whom: str,
    strokes: Strokes,
    *,
    weapon: int = 0,
    call: Call = Call.NONE,
    evade: bool = False,
) -> None:
    rules, victim, called = told.rules, told[whom], CALLED[whom]
    row = told[who].striking(weapon, rules=rules, call=call).row(rules)
    defence = victim.defending(rules)
    told.play(combat.attack, victim.id, told.dice, weapon=weapon, call=call, evade=evade)

    said = [f"At SC {number(row.sc)}, {CALLED[who]} {_tries(told, ATTACK, row)}"]
    if EVASION in told.dice.used and (evasion := defence.evasion(rules)):
        said.append(f"To evade, {called} {_tries(told, EVASION, evasion)}")
    if FreeAction.FD in told.dice.used:
        dodge = defence.free_actions(rules)[FreeAction.FD]
        said.append(f"For a Free Dodge, {called} {_tries(told, FreeAction.FD, dodge)}")
    told.say(*said)

    if told.deed.outcome is Outcome.FAILURE:
        told.say(strokes.misses.format(victim=called))
    elif not told.deed.damage:
        told.say(f"The aim is true, but the blow does {called} no damage.")
    else:
        is_critical = told.deed.outcome is Outcome.CRITICAL
        told.say(
            "A critical!" if is_critical else "",
            strokes.wounds.format(victim=called),
            _placing(told, call, row),
            f"That is {count(told.deed.damage, 'point')} of damage, and {_health(told[whom])}.",
        )
    told.read_own_tables()
    if not told[who].standing:
        told.say(f"{with_capital(_health(told[who]))}.")


def _tries(told: Told, name: str, row: ChartRow) -> str:
    throw = read_throw(name, told.dice.used[name], row, told.rules)
    needs = f"needs {row.tops[-1]} or lower"
    if throw.grade:
        softens = ", which weakens the blow" if throw.points < 0 else ""
        return f"{needs}, and rolls {told.rolled(name)}: grade {throw.grade}{softens}."
    if throw.points:
        return f"{needs}, but rolls {told.rolled(name)}: a *fumble*, which makes the blow worse."
    return f"{needs}, but rolls {told.rolled(name)}."


def _placing(told: Told, call: Call, row: ChartRow) -> str:
    if call is Call.NONE or not (grade := row.grade(told.dice.used[ATTACK])):
        return ""
    if call.lands_on(grade, told.rules):
        return "It has landed just where she called it."
    return "The grade is too poor to put it where she called it."


def _health(one: Fighter) -> str:
    if one.standing:
        return f"{CALLED[one.name]} has {number(one.ph)} PH left"
    return f"{CALLED[one.name]} drops to the floor, {one.condition}"
