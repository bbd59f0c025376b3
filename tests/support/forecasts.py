"""A forecast's slow twin: the same tactics, played move by move on the tracker's engine."""

from collections import Counter
from random import Random

from aeious import AS_WRITTEN
from aeious.fights import Dice, Forecast, combat, period
from aeious.fights.engine.scene import Scene


def played_out(everyone, *, fights, seed=0, targeting="random", rules=AS_WRITTEN):
    """For line-ups whose fights end. The tracker's log is left out, which only flatters it."""
    altreal = isinstance(everyone[0], combat.Fighter)
    engine, play_round = (combat, an_instant) if altreal else (period, a_period)
    start = engine.add(Scene(rules, engine.GAME.clock()), everyone).scene
    random, winners, lengths, falls = Random(seed), Counter(), Counter(), Counter()

    def aim(scene, actor):
        here = (one for one in scene.combatants if one.standing and not one.due)
        foes = [one for one in here if one.side != actor.side]
        if foes and targeting == "weakest":
            return min(foes, key=lambda one: one.ph if altreal else one.hits_left or float("inf"))
        return random.choice(foes) if foes else None

    for _ in range(fights):
        scene, length = start, 0
        while len(left := {one.side for one in scene.combatants if one.standing}) > 1:
            scene, length = play_round(scene, aim, random), length + 1
        winners[left.pop() if left else None] += 1
        lengths[length] += 1
        falls.update(one.label for one in scene.combatants if not one.standing)
    return Forecast(
        fights=fights,
        wins={one.side: winners[one.side] / fights for one in everyone},
        undecided=winners[None] / fights,
        lengths=lengths,
        unit="instants" if altreal else "periods",
        falls={one.label: falls[one.label] / fights for one in start.combatants},
        tactics=(),
    )


def an_instant(scene, aim, random):
    dice, instant = Dice(random=random), scene.clock.instant
    while scene.clock.instant == instant:
        actor = combat.acting(scene)
        if actor and actor.turn_lost_to(scene.rules):
            scene = combat.next_turn(scene, dice).scene
        elif actor and actor.readying:
            scene = combat.ready_weapon(scene, dice).scene
        elif actor and (target := aim(scene, actor)):
            scene = combat.attack(scene, target.id, dice).scene
        else:
            scene = combat.next_turn(scene, dice).scene
    return scene


def a_period(scene, aim, random):
    dice, before = Dice(random=random), None
    order = random.sample([one.id for one in scene.combatants], len(scene.combatants))
    while scene is not before:
        before = scene
        for who in order:
            if scene[who].slots_left and (target := aim(scene, scene[who])):
                scene = period.attack(scene, who, target.id, dice).scene
    return period.next_period(scene, dice).scene
