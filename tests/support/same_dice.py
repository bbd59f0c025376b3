"""AltReal fights on the tracker's engine with a forecast's own dice, so each must end the same."""

from aeious import AS_WRITTEN
from aeious.altreal.blow import ATTACK
from aeious.altreal.defence import FreeAction
from aeious.fights import combat
from aeious.fights.engine.scene import Scene
from aeious.fights.forecasting.line_up import Outcome
from aeious.fights.forecasting.streams import DEFENCES, NEXT_TURN, PRIME, EffectDice, Streams, seats

_STEPS = {ATTACK: 1, **dict(zip(FreeAction, DEFENCES, strict=True))}


class TurnDice:
    """One turn's rolls. They follow a forecast's only where one table or weapon has dice."""

    def __init__(self, draw):
        self._draw, self.throw = draw, EffectDice(draw).roll

    def roll(self, name, sides=100):
        if name in _STEPS:
            return self._draw * _STEPS[name] % PRIME % 100 + 1
        return self.throw(name, sides)


def replayed(everyone, *, fights, targeting="random", rules=AS_WRITTEN):
    """As `Forecasting.play` gives them, for fighters who all start on their feet."""
    start = combat.add(Scene(rules, combat.GAME.clock()), everyone).scene
    sides = [one.side for one in everyone]
    numbers = map(list(dict.fromkeys(sides)).index, sides)
    streams = Streams(0, seats(numbers, (one.name for one in everyone)))
    ids = [one.id for one in start.combatants]
    draws = (dict(zip(ids, streams.next_fight(), strict=True)) for _ in range(fights))
    return [_fight(start, first, targeting) for first in draws]


def _fight(scene, draws, targeting):
    length = 0
    while len(left := {one.side for one in scene.combatants if one.standing}) > 1:
        length += 1
        while scene.clock.instant == length:
            scene = _turn(scene, draws, targeting).scene
    fallen = tuple(one.label for one in scene.combatants if not one.standing)
    return Outcome(left.pop() if left else None, length, fallen)


def _turn(scene, draws, targeting):
    if not (actor := combat.acting(scene)):
        return combat.next_turn(scene, TurnDice(1))
    draws[actor.id] = draw = draws[actor.id] * NEXT_TURN % PRIME
    dice = TurnDice(draw)
    if actor.turn_lost_to(scene.rules):
        return combat.next_turn(scene, dice)
    if actor.readying:
        return combat.ready_weapon(scene, dice)
    if target := _target(scene, actor, draw // 100, targeting):
        return combat.attack(scene, target.id, dice)
    return combat.next_turn(scene, dice)


def _target(scene, actor, draw, targeting):
    foes = [one for one in scene.combatants if one.side != actor.side]
    if not (standing := [one for one in foes if one.standing and not one.due]):
        return None
    if targeting == "weakest":
        return min(standing, key=lambda one: one.ph)
    again, place = divmod(draw, len(foes))
    return foes[place] if foes[place] in standing else standing[again % len(standing)]
