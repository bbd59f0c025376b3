"""Hits in the AEIOUS tracker's engine."""

import pytest

from aeious import RulesError
from aeious.core.working import Label
from aeious.fights import Dice, Fight, period
from aeious.period import COMMON_ACTIONS

LANDS, DODGED = Dice({"attack": 1, "dodge": 100}), Dice({"attack": 1, "dodge": 1})
OGRE, ANA, BOR, GHOST = 1, 2, 3, 4


@pytest.fixture
def fight():
    fight = Fight(period.GAME)
    everyone = [
        period.Character(name="Ogre", side="Foes", slots=9, hits=8, hits_dealt=2),
        period.Character(name="Ana", side="Party", slots=9, hits=3),
        period.Character(name="Bor", side="Party", slots=9, hits=1),
        period.Character(name="Ghost", side="Foes", slots=9),
    ]
    fight.play(period.add, everyone)
    return fight


def test_only_a_landed_attack_takes_hits_and_it_is_labelled(fight):
    assert period.attack(fight.scene, OGRE, ANA, DODGED).scene[ANA].hits_left == 3
    first = period.attack(fight.scene, OGRE, ANA, LANDS)
    assert str(first.working[-1]) == "Ana has 1 of 3 Hits left. [House rule]"
    second = period.attack(first.scene, OGRE, ANA, LANDS)
    assert second.text == "Ogre attacks Ana: it lands. Ana is out."
    assert (second.scene[ANA].hits_taken, second.scene[ANA].standing) == (3, False)


def test_blank_hits_count_nothing(fight):
    move = period.attack(fight.scene, ANA, GHOST, LANDS)
    assert (move.scene[GHOST].hits_taken, move.scene[GHOST].standing) == (0, True)
    assert Label.HOUSE_RULE not in {step.label for step in move.working}


def test_someone_who_is_out_neither_acts_nor_defends(fight):
    scene = period.next_period(period.hurt(fight.scene, BOR).scene).scene
    for action in COMMON_ACTIONS:
        with pytest.raises(RulesError, match="Bor is out"):
            period.act(scene, BOR, action)
    with pytest.raises(RulesError, match="Bor is out"):
        period.attack(scene, BOR, OGRE, LANDS)
    move = period.attack(scene, OGRE, BOR, DODGED)
    assert (move.text, move.scene[BOR].spent) == ("Ogre attacks Bor: it lands.", 0)


def test_the_gm_hurts_and_heals_within_the_full_number(fight):
    fight.play(period.hurt, ANA, 50)
    fight.play(period.heal, ANA)
    assert (fight.scene[ANA].hits_left, fight.scene[ANA].slots_left) == (1, 9)
    assert period.heal(fight.scene, ANA, 50).text == "Ana regains 2 Hits."
    reopened = Fight(period.GAME)
    reopened.open(fight.save().encode())
    assert reopened.scene[ANA].hits_left == 1


@pytest.mark.parametrize(
    ("move", "who", "hits", "message"),
    [
        (period.hurt, GHOST, 1, "Hits are blank"),
        (period.heal, GHOST, 1, "Hits are blank"),
        (period.hurt, BOR, 1, "already out"),
        (period.heal, ANA, 1, "has lost no Hits"),
        (period.hurt, ANA, 0, "1 or more"),
    ],
)
def test_a_change_that_would_do_nothing_is_refused(fight, move, who, hits, message):
    with pytest.raises(RulesError, match=message):
        move(period.hurt(fight.scene, BOR).scene, who, hits)


def test_the_likely_target_passes_over_those_who_are_out(fight):
    scene = period.attack(fight.scene, OGRE, ANA, LANDS).scene
    assert period.likely_target(scene, OGRE).name == "Ana"
    scene = period.hurt(scene, ANA).scene
    assert period.likely_target(scene, OGRE).name == "Bor"
    assert period.likely_target(period.hurt(scene, BOR).scene, OGRE).side == "Party"
