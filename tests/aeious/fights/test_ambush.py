"""The hidden, the surprised, and those who arrive later."""

from dataclasses import replace

import pytest

from aeious import Label, RulesError
from aeious.fights import Dice, Fight, combat, period, read_roster
from aeious.fights.engine.sides import is_decided
from aeious.table.characters import unharmed

ANA = combat.Fighter(name="Ana", side="Party", iv=15, sc=60, weapon=5)
ORC = combat.Fighter(name="Orc", side="Foes", iv=12, sc=60, agility=90, evasion_sc=50)
BOR = period.Character(name="Bor", side="Party", slots=3, offence=90)
RAT = period.Character(name="Rat", side="Foes", slots=3, dodge=90, hits=2)
MISS = Dice({"attack": 90})


def fight_of(game, *everyone):
    fight = Fight(game.GAME)
    fight.play(game.add, everyone)
    return fight


def end_the_instant(fight):
    instant = fight.scene.clock.instant
    while fight.scene.clock.instant == instant:
        fight.play(combat.next_turn, Dice())


def having_turns(fight):
    return {one.name for _, one in combat.turns_to_come(fight.scene)}


def test_a_wave_has_no_turn_and_is_no_target_until_it_arrives():
    fight = fight_of(combat, ANA, replace(ORC, due=3, bleeding=5))
    for _ in range(2):
        assert having_turns(fight) == {"Ana"}
        assert combat.likely_target(fight.scene, 1) is None
        assert not is_decided(fight.scene)
        with pytest.raises(RulesError, match="Orc does not arrive until instant 3"):
            fight.play(combat.attack, 2, MISS)
        end_the_instant(fight)
    assert fight.latest.text.endswith("Instant 3 begins. Orc arrives.")
    assert fight.latest.working[-1].label is Label.HOUSE_RULE
    assert (having_turns(fight), fight.scene[2].ph) == ({"Ana", "Orc"}, 50)
    fight.undo()
    assert fight.scene[2].due == 3


def test_the_surprised_lose_their_first_instant_and_their_free_actions():
    fight = fight_of(combat, ANA, replace(ORC, surprised=True), replace(ORC, surprised=True, due=2))
    assert having_turns(fight) == {"Ana"}
    fight.play(combat.attack, 2, Dice({"attack": 30}))  # a free dodge would ask for its roll
    assert fight.scene[2].ph < 50
    if fight.scene.clock.instant == 1:
        end_the_instant(fight)
    assert [one.next_iv for one in fight.scene.combatants] == [15, 12, None]
    end_the_instant(fight)
    assert fight.scene[3].next_iv == 12


def test_in_aeious_the_surprised_and_the_late_have_no_slots():
    fight = fight_of(period, BOR, replace(RAT, surprised=True), replace(RAT, due=2))
    for who, cause in ((2, "is surprised"), (3, "does not arrive until period 2")):
        with pytest.raises(RulesError, match=cause):
            fight.play(period.attack, who, 1, MISS)
    fight.play(period.attack, 1, 2, Dice({"attack": 5}))  # a dodge would ask for its roll
    assert fight.scene[2].hits_left == 1
    fight.play(period.next_period)
    assert fight.latest.text.endswith("Rat (2) arrives.")
    assert [one.slots_left for one in fight.scene.combatants] == [3, 3, 3]


@pytest.mark.parametrize(("game", "pair"), [(combat, (ANA, ORC)), (period, (BOR, RAT))])
def test_even_a_miss_reveals_the_attacker_and_the_target(game, pair):
    fight = fight_of(game, *(replace(one, hidden=True) for one in pair))
    assert game.likely_target(fight.scene, 1) is None
    fight.play(game.attack, *([2] if game is combat else [1, 2]), Dice({"attack": 99}))
    assert all(one.in_sight for one in fight.scene.combatants)
    assert "The attack reveals" in next(
        step.text for step in fight.latest.working if step.label is Label.HOUSE_RULE
    )


def test_editing_and_the_clock_keep_the_turns_right():
    fight = fight_of(combat, ANA, replace(ORC, due=1))
    assert having_turns(fight) == {"Ana", "Orc"}
    fight.play(combat.override, 2, Dice(), due=4)
    assert having_turns(fight) == {"Ana"}
    fight.play(combat.set_clock, instant=5)
    assert having_turns(fight) == {"Ana", "Orc"}


def test_a_roster_with_a_header_sets_an_ambush_that_no_sheet_keeps():
    text = "Name,IV,hidden,Surprised,Due,Public name\nOrc,12,Yes,,3,Shadow\nAna,15,FALSE,x,,"
    orc, ana = read_roster(text, combat.GAME).combatants
    assert orc == combat.Fighter(name="Orc", iv=12, hidden=True, due=3, public_name="Shadow")
    assert ana == combat.Fighter(name="Ana", iv=15, surprised=True)
    assert unharmed(orc) == combat.Fighter(name="Orc", iv=12)
    with pytest.raises(RulesError, match="Line 2, column 3: Hidden must be yes or no"):
        read_roster("Name,IV,Hidden\nOrc,12,maybe", combat.GAME)
