"""What every action in an AEIOUS fight shares: slots and pools are spent, and rolls are told."""

from dataclasses import replace

from aeious.checks import Check
from aeious.core.dice import show_roll
from aeious.core.errors import RulesError
from aeious.core.working import Step, Working
from aeious.fights.aeious.characters import Character, Period
from aeious.fights.engine.ambush import must_take_part
from aeious.fights.engine.conditions import turn_ended
from aeious.fights.engine.pools import spending
from aeious.period import Action, Speed, leave, objection
from aeious.settings import aeious_notes as notes
from aeious.settings.labelling import strongest


def must_be_fighting(scene: Period) -> None:
    if not scene.clock.fighting:
        raise RulesError("The fight is over. Resume it to go on.")


def able(scene: Period, who: int) -> Character:
    """The character, if they can do anything at all."""
    must_be_fighting(scene)
    must_take_part(scene, who)
    character = scene[who]
    if not character.standing:
        raise RulesError(
            f"{character.label} is out of Hits, and cannot act.",
            topic=notes.STARTER_WOUNDS.id,
        )
    return character


def taking(scene: Period, who: int, action: Action) -> Period:
    """The scene once a character has taken an action, if the rules allow it."""
    character = able(scene, who)
    turn = character.turn
    retry = any(done.failed and done.name.casefold() == action.name.casefold() for done in turn)
    if action.speed is Speed.FULL and character.has_acted and not retry:
        turn = ()  # the next Full action opens the next turn
    if broken := objection(turn, action, character.slots_now, character.slots_left, scene.rules):
        topic = broken.note.id if broken.note else "powers" if retry else "periods"
        raise RulesError(
            f"{character.label} cannot: {broken.text}", topic=topic, label=broken.label
        )
    if action.speed is Speed.SPECIAL and not action.failed:
        return scene
    scene = scene.changing(who, turn=(*turn, action), spent=character.spent + action.slots)
    if action.speed is Speed.FULL:  # Each turn holds one, so this counts their turns.
        scene = scene.having(turn_ended(scene[who]))
    if action.speed is Speed.SPECIAL or any(done.defends for done in scene[who].turn):
        return scene
    # Going on the offensive closes everyone else's finished turn.
    finished = (one for one in scene.combatants if one.id != who and one.has_acted)
    return scene.having(*(replace(one, turn=()) for one in finished)).at(acting=who)


def permission(scene: Period, who: int, action: Action) -> Working:
    """The house rule that allows an action, where the rules as written would not."""
    if action.speed is not Speed.REFLEX:  # no setting bears on the others
        return ()
    character = scene[who]
    return leave(character.turn, action, character.slots_now, character.slots_left, scene.rules)


def paying(scene: Period, who: int, pool: str, amount: int) -> Period:
    return scene.having(spending(scene[who], pool, amount))


def rolled(name: str, needed: Check, roll: int, *grounds: Step) -> Step:
    result = "succeeds" if needed.succeeds(roll) else "fails"
    text = f"{name}: {show_roll(roll)} against a target of {needed.target} {result}."
    return Step(text, strongest((*grounds, *needed.working)), roll=(name, roll))
