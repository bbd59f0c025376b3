"""Turning powers on and off in an AEIOUS fight."""

from dataclasses import replace

from aeious.checks import Kind
from aeious.core.errors import RulesError, one_of, quoted
from aeious.core.working import Step, count
from aeious.fights.aeious.actions import able, permission, rolled, taking
from aeious.fights.aeious.attempts import activating
from aeious.fights.aeious.characters import Period, Played, Power
from aeious.fights.aeious.effects import action_lands, struck_by, who_is_out
from aeious.fights.engine.abilities import KnownPower, aimed_at, picked
from aeious.fights.engine.active_conditions import usable
from aeious.fights.engine.ambush import must_be_here
from aeious.fights.engine.chosen_options import chosen
from aeious.fights.engine.condition_moves import with_endings
from aeious.fights.engine.conditions import check_modifier, influences
from aeious.fights.engine.deeds import Act, Deed, Outcome, checked_deed
from aeious.fights.engine.scene import Dice, Move
from aeious.outcomes import carrying, dealing
from aeious.period import Action, Speed
from aeious.powers import clash, power_kind, turn_off_omega
from aeious.settings import aeious_notes as notes
from aeious.settings.labelling import strongest


def activate(
    scene: Period,
    who: int,
    name: str,
    kind: str,
    level: int,
    speed: Speed,
    dice: Dice,
    *,
    modifier: int = 0,
    luck: int = 0,
    racial: bool = False,
    sequra_cost: int = 0,
    stays_on: bool = True,
    effects: str = "",
    target: int | None = None,
) -> Played:
    """Uses the roll "power"."""
    speed = one_of(Speed, speed, "A power's speed")
    known = KnownPower(name, power_kind(kind), level, speed, racial, sequra_cost, stays_on, effects)
    return _activating(scene, who, known, dice, modifier, luck, target)


def use_power(
    scene: Period,
    who: int,
    index: int,
    dice: Dice,
    *,
    modifier: int = 0,
    luck: int = 0,
    target: int | None = None,
) -> Played:
    """Activates one of `known_powers`, with the roll "power". Its effects fall on `target`."""
    known = picked(scene[who].known_powers, index, scene[who].label, "power")
    return _activating(
        scene, who, replace(known, name=known.name or "Power"), dice, modifier, luck, target
    )


def turn_off(scene: Period, who: int, name: str, dice: Dice) -> Played:
    """An Omega uses the roll "power". The source asks nothing for ending a Sequra."""
    character = able(scene, who)
    power = next((power for power in character.powers if power.name == name), None)
    if power is None:
        raise RulesError(f"{character.label} has no active power called {quoted(name)}.")
    steps: list[Step] = []
    if power.kind is not Kind.SEQURA:
        action = Action(f"Turn off {name}", Speed.REFLEX)
        steps += permission(scene, who, action)
        scene = taking(scene, who, action)
    if power.kind is Kind.IA:
        steps.append(
            scene.rules.step("The rules ask for no check to do this.", note=notes.NO_IA_TURN_OFF)
        )
    if power.kind is Kind.OMEGA:
        needed = turn_off_omega(power.level, rules=scene.rules)
        roll = dice.of(character).roll("power")
        steps.append(rolled("Turning off", needed, roll))
        if not needed.succeeds(roll):
            deed = checked_deed(Act.POWER_OFF, who, roll, name, works=False)
            return Move(scene, f"{character.label} fails to turn off {name}.", tuple(steps), deed)
    after = scene.changing(who, powers=tuple(on for on in character.powers if on is not power))
    deed = Deed(Act.POWER_OFF, who, outcome=Outcome.SUCCESS, means=name)
    return Move(after, f"{character.label} turns off {name}.", tuple(steps), deed)


def _activating(
    scene: Period,
    who: int,
    known: KnownPower,
    dice: Dice,
    modifier: int,
    luck: int,
    target: int | None,
) -> Played:
    power, character = Power(known.name.strip(), known.kind, known.level), scene[who]
    if not 0 < len(power.name) <= 80:
        raise RulesError("A power needs a name, of up to 80 characters.")
    for active in character.powers:
        if active.name.casefold() == power.name.casefold():
            raise RulesError(f"{character.label} already has {active.name} on.", topic="powers")
        if not clash(active.kind, power.kind).combinable:
            raise RulesError(
                f"An IA cannot be used with a Sequra or another IA: turn {active.name} off first.",
                topic="powers",
            )
    effects = usable(known.effects, character.game, scene.rules)
    aim = scene[aimed_at(power.name, effects, who, target)]
    attempt, action = (
        activating(known, modifier + check_modifier(character, scene.rules), luck, scene.rules),
        Action(power.name, known.speed),
    )
    attempt.must_be_affordable(taking(scene, who, action)[who])  # before the roll

    must_be_here(scene, aim.id)

    roll = dice.of(character).roll("power")
    works, paid = attempt.check.succeeds(roll), attempt.cost(roll, scene.rules)
    after = taking(scene, who, replace(action, failed=not works))
    after = after.having(attempt.made(after[who], roll, scene.rules))
    if works and known.stays_on:
        after = after.changing(who, powers=(*character.powers, power))
    cost = Step(f"It costs {count(paid, 'Chion')}.", strongest(attempt.cost_working))
    allowed = (*chosen({"modifier": modifier, "Luck": luck}), *permission(scene, who, action))
    text = f"{character.label} {'activates' if works else 'fails to activate'} {power.name}"
    check = (*influences(character, scene.rules), rolled(power.kind.term, attempt.check, roll))

    carried = carrying(power.name, effects, "power") if works else ()
    dealt = dealing(carried, dice.of(character).throw)
    victim, blow = struck_by(after[aim.id], dealt)
    after, rest = action_lands(after.having(victim), who, aim.id, dealt)
    on = "" if aim is character else f" on {aim.label}"
    text += f"{on}.{who_is_out(scene, after)}"
    deed = checked_deed(Act.POWER, who, roll, power.name, works=works)
    deed = replace(deed, whom=0 if aim is character else aim.id)
    return with_endings(scene, Move(after, text, (*allowed, *check, cost, *blow, *rest), deed))
