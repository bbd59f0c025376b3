"""Fights played at random, for tests and for the benchmark."""

from contextlib import suppress
from random import Random

from aeious import RulesError
from aeious.fights import Dice, Fight, combat, period
from aeious.period import COMMON_ACTIONS
from aeious.table import samples
from aeious.table.fights import logs_of

ENGINES = [period, combat]
NAMES = ["Bandit", "<img src=x onerror=alert(1)>", "=1+1", "Zoë 🐉"]


def example_fight(engine, copies=1):
    fight = Fight(engine.GAME)
    fight.play(engine.add, samples.example(engine.GAME) * copies)
    return fight


def random_move(fight, random):
    ids = [one.id for one in fight.scene.combatants] or [0]
    who, other, dice = random.choice(ids), random.choice(ids), Dice(random=random)
    name, amount = random.choice(NAMES), random.randint(0, 8)
    if fight.game is period.GAME:
        power = (
            name,
            random.choice(["sequra", "ia", "omega"]),
            400,
            random.choice(["full", "reflex"]),
        )
        moves = [
            *[lambda: fight.play(period.attack, who, other, dice, attack_luck=amount // 6)] * 6,
            lambda: fight.play(period.act, who, random.choice(COMMON_ACTIONS)),
            lambda: fight.play(period.activate, who, *power, dice),
            lambda: fight.play(period.turn_off, who, name, dice),
            lambda: fight.play(period.change_form, who, amount, to_normal_mode=amount < 3),
            lambda: fight.play(period.override, who, name=name, notes=name),
            lambda: fight.play(period.use_power, who, amount % 2, dice, luck=amount // 6),
            lambda: fight.play(period.use_skill, who, amount, dice, modifier=-amount),
            lambda: fight.play(period.end_turn, who),
            lambda: fight.play(period.next_period),
            lambda: fight.play(period.add, [period.Character(name=name, slots=amount)]),
            lambda: fight.play(period.remove, who),
        ]
    else:
        moves = [
            *[lambda: fight.play(combat.attack, who, dice, evade=amount < 2, bleeding=amount)] * 5,
            lambda: fight.play(combat.attack, who, dice, held_by=other),
            lambda: fight.play(combat.next_turn, dice),
            lambda: fight.play(combat.hold, dice),
            lambda: fight.play(combat.use_held, who, dice),
            lambda: fight.play(combat.use_skill, amount % 2, dice),
            lambda: fight.play(combat.heal, who, ph=amount * 3, pr=amount),
            lambda: fight.play(combat.declare_evasion, dice),
            lambda: fight.play(combat.hurt, who, dice, ph=amount * 8, pain=amount),
            lambda: fight.play(combat.first_aid, who, amount, stop_bleeding=True),
            lambda: fight.play(combat.override, who, dice, iv=amount * 9, ph=amount * 9 - 10),
            lambda: fight.play(combat.end_fight, resume=amount > 3),
            lambda: fight.play(combat.add, [combat.Fighter(name=name, iv=amount * 9)]),
            lambda: fight.play(combat.remove, who),
        ]
    random.choice(moves)()


def long_fight(engine, actions):
    """Thirty combatants who do nothing but attack, the move that makes the longest log lines."""
    fight, random = example_fight(engine, copies=3), Random(1)
    dice = Dice(random=random)
    for who in range(1, 31):  # nobody may fall, or the log would never fill
        if engine is combat:
            fight.play(combat.override, who, dice, ph=1_000_000)
        else:
            fight.play(period.override, who, hits=1_000_000)
    while fight.latest.place < actions:
        who, other = random.sample(range(1, 31), 2)
        with suppress(RulesError):
            if engine is combat:
                fight.play(combat.attack, other, dice)
            elif fight.latest.place % 40 == 39:
                fight.play(period.next_period)
            else:
                fight.play(period.attack, who, other, dice)
    return fight


def saved_fights(table):
    """Each version of each fight as a backup holds it, oldest first."""
    return [text for versions in logs_of(table).values() for text in versions]
