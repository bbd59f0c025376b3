"""The working of an AltReal attack, in the game's ten steps. `blow` has done the sums."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Enum

from aeious.altreal.attack import Call, Readiness
from aeious.altreal.blow import AID, EVASION, Blow, Throw
from aeious.altreal.chart import ChartRow, Grade
from aeious.altreal.defence import FreeAction
from aeious.core.dice import show_roll
from aeious.core.working import Label, Step, Working, count, number, signed
from aeious.outcomes import (
    beside_the_blow,
    effect_step,
    house_rule,
    lookup_step,
    on_the_blow,
    sum_in_words,
)
from aeious.settings import altreal_notes as notes
from aeious.settings.fight_content import LOCATION
from aeious.settings.ruleset import Ruleset

_TITLES = {EVASION: "Evasion", AID: "Aid"}


class Stage(Enum):
    INTENT = "The actor declares"
    RESPONSE = "The defender or aider declares"
    ACTOR_SC = "The actor's SC"
    ACTOR_ROLL = "The actor rolls"
    OTHER_SC = "The defender's or aider's SC"
    OTHER_ROLL = "The defender or aider rolls"
    SUCCESS = "Modify the success"
    OUTCOME = "Location, armor and critical"
    DAMAGE = "Work out the damage"
    APPLY = "Apply it"


def told(blow: Blow, rules: Ruleset) -> tuple[tuple[Stage, Working], ...]:
    """The stages that the blow has reached, each with its working."""
    stages = ((stage, tuple(steps)) for stage, steps in _stages(blow, rules))
    return tuple((stage, steps) for stage, steps in stages if steps)


def not_ready(weapon: Readiness, rules: Ruleset) -> Step:
    text = f"The weapon is not ready. Readying it takes {count(weapon.actions(rules), 'action')}."
    keys = ["altreal.stringing_actions"] if weapon is Readiness.UNSTRUNG else []
    return rules.step(text, *keys)


def reading(throw: Throw, rules: Ruleset) -> Step:
    failure = "a fumble" if throw.fumbled else "a failure"
    result = f"grade {throw.grade}" if throw.grade else failure
    text = f"The {throw.name} roll is {show_roll(throw.roll)}: {result}."
    step = rules.step(text, note=notes.FUMBLES if throw.fumbled else None)
    return replace(step, roll=(throw.name, throw.roll))


def _stages(blow: Blow, rules: Ruleset) -> Iterator[tuple[Stage, Iterable[Step]]]:
    yield Stage.INTENT, [Step("The actor attacks with a ready weapon.")]
    yield Stage.RESPONSE, _declarations(blow)
    yield Stage.ACTOR_SC, _actor_sc(blow, rules)
    if blow.strike is None:
        return
    if blow.grade is None:
        fumble = [*map(lookup_step, blow.lookups)] or [Step("A miss does nothing.")]
        yield Stage.ACTOR_ROLL, [reading(blow.strike, rules), *fumble]
        return
    yield Stage.ACTOR_ROLL, [reading(blow.strike, rules)]
    yield Stage.OTHER_SC, _other_scs(blow, rules)
    yield Stage.OTHER_ROLL, _other_rolls(blow, rules)
    if blow.waiting_for and not blow.waiting_dice:
        return
    yield Stage.SUCCESS, _success(blow, blow.strike, rules)
    yield Stage.OUTCOME, _outcome(blow, rules)
    if blow.waiting_for:
        return
    yield Stage.DAMAGE, _damage(blow, rules)
    taken = f"Apply any pain, and then take {number(blow.damage)} off PH or MH."
    effects = map(effect_step, beside_the_blow(blow.dealt))
    yield Stage.APPLY, [Step(taken if blow.damage else "There is no damage to apply."), *effects]


def _declarations(blow: Blow) -> Iterator[Step]:
    if not blow.response_rows:
        yield Step("Nobody defends or aids.")
    if EVASION in blow.response_rows:
        yield Step("The defender spends an action to evade.")
    if free := [name for name in blow.response_rows if isinstance(name, FreeAction)]:
        yield Step(f"Free actions on hand: {', '.join(free)}.")
    if AID in blow.response_rows:
        yield Step("An aider helps the actor.")


def _actor_sc(blow: Blow, rules: Ruleset) -> Iterator[Step]:
    call, penalty = blow.attack.call, blow.attack.penalty
    if call is not Call.NONE:
        text = f"Calling the {call} costs {call.penalty(rules)} SC."
        yield rules.step(text, note=notes.CALL_TABLE)
    if penalty:
        yield Step(f"Other modifiers: {signed(-penalty)} SC.")
    yield _chance("The attack", blow.row, rules)


def _other_scs(blow: Blow, rules: Ruleset) -> Iterator[Step]:
    if not blow.response_rows:
        yield Step("There is none, so skip this.")
    for name, row in blow.response_rows.items():
        yield _chance(_TITLES.get(name, name), row, rules)


def _chance(who: str, row: ChartRow, rules: Ruleset) -> Step:
    text = f"{who} is at SC {number(row.sc)}, and succeeds up to {show_roll(row.tops[-1])}."
    if any(step.label is Label.HOUSE_RULE for step in row.working):
        return Step(text, Label.HOUSE_RULE)
    return rules.step(text, note=notes.FREE_DODGE if who is FreeAction.FD else None)


def _other_rolls(blow: Blow, rules: Ruleset) -> Iterator[Step]:
    if not blow.response_rows:
        yield Step("There is nothing to roll.")
    for throw in blow.responses:
        yield reading(throw, rules)
        points = count(abs(throw.points), "point")
        if throw.name == AID:
            if throw.points:
                yield rules.step(f"That adds {points}.", note=notes.AID_TABLE)
        elif throw.grade:
            yield rules.step(f"That takes off {points}.", note=notes.EVASION_TABLE)
        elif throw.fumbled:
            text = f"That adds {points}."
            yield rules.step(text, "altreal.fumbled_evasion", note=notes.FUMBLED_EVASION)
    for name in blow.unneeded:
        yield Step(f"No damage is left, so {name} is not needed.")


def _success(blow: Blow, strike: Throw, rules: Ruleset) -> Iterator[Step]:
    table = None if strike.grade is Grade.A else notes.DAMAGE_TABLE
    yield rules.step(f"Grade {strike.grade} does {strike.points}%.", "altreal.damage.a", note=table)
    if health := blow.attack.health_modifier:
        yield Step(f"The health modifier is {signed(health)}.")
    terms = [*(throw.points for throw in blow.responses), health]
    if changes := " ".join(signed(term) for term in terms if term):
        yield Step(f"{strike.points} {changes} leaves {blow.percent}%.", Label.HOUSE_RULE)


def _outcome(blow: Blow, rules: Ruleset) -> Iterator[Step]:
    own = {lookup.name: lookup_step(lookup) for lookup in blow.lookups}
    if LOCATION in own:
        if blow.attack.call is not Call.NONE:
            yield rules.step("It strays from the call.", note=notes.CALL_TABLE)
        yield own.pop(LOCATION)
    elif blow.attack.call is Call.NONE:
        yield rules.step("The GM says where it lands.", note=notes.NO_WOUNDS)
    elif blow.as_called(rules):
        yield rules.step("It lands as called.", note=notes.CALL_TABLE)
    else:
        yield rules.step("It strays: the GM says where to.", note=notes.CALL_TABLE)
    if blow.defence.armor:
        yield Step(f"The armor there is {number(blow.defence.armor)}.")
    if blow.critical:
        yield Step("It is a critical, and may have a special effect.")
    elif blow.grade is Grade.A:
        yield rules.step("Evaded to 0%, it is no critical.", note=notes.EVASION_TABLE)
    yield from own.values()


def _damage(blow: Blow, rules: Ruleset) -> Iterator[Step]:
    attack, armor = blow.attack, blow.defence.armor
    weapon, base = attack.weapon + blow.weapon_roll, attack.base_damage + blow.weapon_roll
    if attack.dice and blow.lands:
        yield house_rule(f"The weapon's {attack.dice} comes to {number(blow.weapon_roll)}.")
    parts = f"{number(weapon)} {signed(attack.db)} {signed(attack.quality)}"
    yield Step(f"Weapon, DB and Quality: {parts} = {number(base)}.")
    yield from map(effect_step, changes := on_the_blow(blow.dealt))
    text, note = f"{blow.percent}% of {number(base)}", notes.DAMAGE_ROUNDING
    if blow.critical and attack.critical_extra:
        text += f", plus {number(attack.critical_extra)} for the critical"
        note = notes.DAMAGE_SUM
    text += sum_in_words(changes)
    if armor:
        text += f", less {number(armor)} for armor"
    text += f": {number(blow.damage)}."
    yield house_rule(text) if changes else rules.step(text, note=note)
