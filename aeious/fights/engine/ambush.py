"""Ambushes and waves: who is hidden, surprised or yet to arrive. Neither game has these rules."""

from dataclasses import replace
from typing import Any

from aeious.core.errors import RulesError
from aeious.core.stats import checked
from aeious.core.working import Step
from aeious.fights.engine.scene import Combatant, Move, Scene, When, Who
from aeious.settings import aeious_notes, altreal_notes

_NOTES = {"period": aeious_notes.AMBUSHES, "instant": altreal_notes.AMBUSHES}


def staging(scene: Scene[Who, When], who: int, /, **state: Any) -> Move[Who, When]:
    """Sets any of `hidden`, `surprised` and `due`."""
    before, unit = scene[who], scene.clock.unit
    after = settled(scene, replace(before, **checked(before, state)[0]))
    states, rules = [], []
    if after.hidden != before.hidden:
        states.append("is hidden" if after.hidden else "is revealed")
        rules.append("The hidden take their turns unseen, until they attack or are attacked.")
    if after.surprised != before.surprised:
        states.append("is surprised" if after.surprised else "is no longer surprised")
        rules.append(f"The surprised cannot act, dodge or evade until the {unit} ends.")
    if after.due != before.due:
        states.append(f"is due at {unit} {after.due:,}" if after.due else "arrives")
        rules.append("Until they arrive, they have no turn and cannot be attacked.")
    if not states:
        raise RulesError("Nothing has been changed.")
    text = f"{before.label} {' and '.join(states)}."
    return Move(scene.having(after), text, tuple(_step(scene, rule) for rule in rules))


def staging_in_words(one: Combatant, unit: str) -> str:
    """Such as "hidden, due at instant 3"."""
    states = {
        "hidden": one.hidden,
        "surprised": one.surprised,
        f"due at {unit} {one.due:,}": one.due,
        f"seen as {one.public_name}": one.public_name,
    }
    return ", ".join(state for state, holds in states.items() if holds)


def on_time(scene: Scene[Who, When], one: Who) -> Who:
    """Whoever is due by now is here."""
    return replace(one, due=0) if 0 < one.due <= scene.clock.now else one


def settled(scene: Scene[Who, When], changed: Who) -> Who:
    """One of the scene's combatants, with the turns and the entrance that a new state brings."""
    before, after = scene[changed.id], on_time(scene, changed)
    if after.in_sight and not before.in_sight:
        after = replace(after, entrance=scene.last_entrance + 1)
    return after if after.takes_part == before.takes_part else after.placed(scene)


def time_moved_on(move: Move[Who, When]) -> Move[Who, When]:
    """A move that has begun an instant or a period. Surprise ends, and whoever is due arrives."""
    scene = move.scene
    startled = [one for one in scene.combatants if one.surprised and not one.due]
    if startled:
        after = scene.having(*(settled(scene, replace(one, surprised=False)) for one in startled))
        step = _step(scene, f"No longer surprised: {_names(startled)}.")
        move = replace(move, scene=after, working=(*move.working, step))
    return with_arrivals(move)


def with_arrivals(move: Move[Who, When]) -> Move[Who, When]:
    scene = move.scene
    due = [one for one in scene.combatants if 0 < one.due <= scene.clock.now]
    if not due:
        return move
    for one in due:
        scene = scene.having(settled(scene, one))
    text = f"{move.text} {_names(due)} {'arrives' if len(due) == 1 else 'arrive'}."
    step = _step(scene, f"Due by {scene.clock.unit} {scene.clock.now:,}: {_names(due)}.")
    return replace(move, scene=scene, text=text, working=(*move.working, step))


def must_be_here(scene: Scene[Who, When], who: int) -> None:
    if (one := scene[who]).due:
        cause = f"{one.label} does not arrive until {scene.clock.unit} {one.due:,}."
        raise RulesError(cause, topic=_NOTES[scene.clock.unit].id)


def must_take_part(scene: Scene[Who, When], who: int) -> None:
    must_be_here(scene, who)
    if (one := scene[who]).surprised:
        cause = f"{one.label} is surprised, and cannot act in this {scene.clock.unit}."
        raise RulesError(cause, topic=_NOTES[scene.clock.unit].id)


def in_the_open(
    scene: Scene[Who, When], who: int, target: int
) -> tuple[Scene[Who, When], list[Step]]:
    """The scene as an attack begins. It reveals both the attacker and the target."""
    must_be_here(scene, target)
    steps = []
    for one in (scene[who], scene[target]):
        if one.hidden:
            scene = scene.having(settled(scene, replace(one, hidden=False)))
            steps.append(_step(scene, f"The attack reveals {one.label}."))
    if (victim := scene[target]).surprised:
        steps.append(_step(scene, f"{victim.label} is surprised, and cannot dodge or parry."))
    return scene, steps


def _step(scene: Scene[Who, When], text: str) -> Step:
    return scene.rules.step(text, note=_NOTES[scene.clock.unit])


def _names(some: list[Who]) -> str:
    return ", ".join(one.label for one in some) if len(some) <= 12 else f"{len(some)} combatants"
