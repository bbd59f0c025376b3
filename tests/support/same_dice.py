"""Fights on the tracker's engine with a forecast's own dice, so that each must end the same."""

from math import ceil

from aeious import AS_WRITTEN
from aeious.altreal.blow import ATTACK
from aeious.altreal.defence import FreeAction
from aeious.fights import Dice, combat, period
from aeious.fights.aeious.attacking import exchange_between
from aeious.fights.engine.scene import Scene
from aeious.fights.forecasting.line_up import Outcome
from aeious.fights.forecasting.streams import (
    DEFENCES,
    NEXT_TURN,
    PRIME,
    EffectDice,
    Streams,
    next_round,
    seats,
)

_STEPS = {ATTACK: 1, **dict(zip(FreeAction, DEFENCES, strict=True))}


def replayed(everyone, *, fights, targeting="random", rules=AS_WRITTEN):
    """As `Forecasting.play` gives them, for combatants who all start on their feet."""
    altreal = isinstance(everyone[0], combat.Fighter)
    engine, rounds = (combat, _instants) if altreal else (period, _periods)
    start = engine.add(Scene(rules, engine.GAME.clock()), everyone).scene
    sides = [one.side for one in everyone]
    numbers = map(list(dict.fromkeys(sides)).index, sides)
    streams = Streams(0, seats(numbers, (one.name for one in everyone)))
    return [_outcome(rounds(start, streams.next_fight(), targeting)) for _ in range(fights)]


def _outcome(rounds):
    for length, scene in enumerate(rounds, start=1):
        if len(left := {one.side for one in scene.combatants if one.standing}) < 2:
            fallen = tuple(one.label for one in scene.combatants if not one.standing)
            return Outcome(left.pop() if left else None, length, fallen)
    raise AssertionError("The fight did not end.")


def _target(scene, actor, draw, targeting, health):
    foes = [one for one in scene.combatants if one.side != actor.side]
    if not (standing := [one for one in foes if one.standing and not one.due]):
        return None
    if targeting == "weakest":
        return min(standing, key=lambda one: getattr(one, health))
    again, place = divmod(draw, len(foes))
    return foes[place] if foes[place] in standing else standing[again % len(standing)]


class _TurnDice:
    """An AltReal turn's rolls. They follow a forecast's where only one table or weapon has dice."""

    def __init__(self, draw):
        self._draw, self.throw = draw, EffectDice(draw).roll

    def of(self, _who):
        return self

    def roll(self, name, sides=100):
        if name in _STEPS:
            return self._draw * _STEPS[name] % PRIME % 100 + 1
        return self.throw(name, sides)


def _instants(scene, draws, targeting):
    for instant in range(1, 100):
        while scene.clock.instant == instant:
            scene = _turn(scene, draws, targeting).scene
        yield scene


def _turn(scene, draws, targeting):
    if not (actor := combat.acting(scene)):
        return combat.next_turn(scene, _TurnDice(1))
    draws[actor.id - 1] = draw = draws[actor.id - 1] * NEXT_TURN % PRIME
    dice = _TurnDice(draw)
    if actor.turn_lost_to(scene.rules):
        return combat.next_turn(scene, dice)
    if actor.readying:
        return combat.ready_weapon(scene, dice)
    if target := _target(scene, actor, draw // 100, targeting, "ph"):
        return combat.attack(scene, target.id, dice)
    return combat.next_turn(scene, dice)


def _periods(scene, first_draws, targeting):
    for _ in range(100):
        draws, before = first_draws[:], None
        order = sorted(range(len(draws)), key=draws.__getitem__)
        while scene is not before:
            before = scene
            for place in order:
                actor, draw = scene.combatants[place], draws[place] * NEXT_TURN % PRIME
                target = actor.slots_left and _target(scene, actor, draw, targeting, "hits_left")
                if target:
                    draws[place], dice = draw, _exchange_dice(actor, target, draw, scene.rules)
                    scene = period.attack(scene, actor.id, target.id, dice).scene
        yield (scene := period.next_period(scene, Dice()).scene)
        first_draws = next_round(first_draws)


def _exchange_dice(actor, target, draw, rules):
    """One draw settles both rolls. The dodge fails just where the draw says that the blow lands."""
    lands = draw < ceil(exchange_between(actor, target, rules, dodges=True).chance * PRIME)
    return Dice({"attack": draw * 100 // PRIME + 1, "dodge": 100 if lands else 1})
