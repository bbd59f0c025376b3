"""Slips and corners that a GM meets in play. Expected values come from the rules."""

import pytest

from aeious import RulesError
from aeious.fights import Dice, Fight, combat, period
from aeious.fights.combat import Fighter, likely_target
from aeious.table import samples
from support.editions import SAMPLES

CRITICAL, NO_DICE = Dice({"attack": 1}), Dice()


def fight_of(ana_iv, orc_iv, ph=20):
    fight = Fight(combat.GAME)
    fight.play(combat.add, [Fighter(name="Ana", iv=ana_iv, sc=50, weapon=10)])
    fight.play(combat.add, [Fighter(name="Orc", iv=orc_iv, sc=50, weapon=10, ph=ph)])
    return fight


def test_a_criticals_extra_fells_the_orc_on_the_iv_of_the_blow():
    fight = fight_of(27, 22)
    fight.play(combat.attack, 2, CRITICAL)
    assert (fight.scene[2].ph, combat.awaiting_effects(fight.scene)) == (5, 2)
    fight.play(combat.hurt, 2, Dice({"death": 3}), ph=10)
    assert (fight.scene[2].next_iv, combat.acting(fight.scene).name) == (None, "Ana")


def test_bleeding_from_an_instants_last_turn_starts_at_the_end_of_the_next():
    fight = fight_of(10, 0, ph=50)
    fight.play(combat.attack, 2, CRITICAL)
    fight.play(combat.hurt, 2, NO_DICE, bleeding=4)
    assert (fight.scene.clock.instant, fight.scene[2].ph) == (2, 35)
    fight.play(combat.next_turn, NO_DICE)
    assert (fight.scene.clock.instant, fight.scene[2].ph) == (3, 31)


def test_a_death_is_announced_and_nothing_is_held_once_combat_time_is_over():
    fight = fight_of(10, 0)
    fight.play(combat.hurt, 2, Dice({"death": 1}), ph=30)
    fight.play(combat.end_fight)
    while combat.in_combat_time(fight.scene):
        fight.play(combat.next_turn, NO_DICE)
    assert "Orc dies" in fight.latest.text
    with pytest.raises(RulesError, match="Combat time is over"):
        fight.play(combat.hold, NO_DICE)


def test_a_held_action_is_used_once_and_costs_no_turn():
    fight = fight_of(27, 22)
    fight.play(combat.hold, NO_DICE)
    fight.play(combat.use_held, 1, NO_DICE)
    assert (fight.scene[1].held, fight.scene[1].next_iv, fight.scene[2].next_iv) == (0, 17, 22)
    with pytest.raises(RulesError, match="no held action"):
        fight.play(combat.use_held, 1, NO_DICE)


def test_the_clock_is_set_within_its_range():
    fight = fight_of(27, 22)
    fight.play(combat.set_clock, instant=5)
    with pytest.raises(RulesError, match="Instant must be 1 or more"):
        fight.play(combat.set_clock, instant=0)
    assert fight.scene.clock.instant == 5


def test_with_no_sides_the_target_is_a_standing_foe_from_another_paste():
    fight = Fight(combat.GAME)
    for names in (("Ana", "Bor"), ("Orc", "Imp", "Rat")):
        fight.play(combat.add, [Fighter(name=name, iv=30, sc=50) for name in names])
    assert likely_target(fight.scene, 1).name == "Orc"
    fight.play(combat.remove, 3)
    fight.play(combat.hurt, 4, NO_DICE, ph=50)
    assert likely_target(fight.scene, 1).name == "Rat"


@pytest.mark.parametrize(("old", "new"), [("]}", ""), ('"working":[[', '"working":[7,[')])
def test_a_damaged_file_is_named_with_no_parsers_words(old, new):
    text = (SAMPLES / "altreal-fight-1.json").read_text().replace(old, new)
    with pytest.raises(RulesError, match=r"is damaged( or cut short, [a-z ]+)?\.$"):
        Fight(combat.GAME).open(text.encode())


def test_a_released_save_knows_each_fighters_full_health():
    fight = Fight(combat.GAME)
    fight.open((SAMPLES / "altreal-fight-1.json").read_bytes())
    assert fight.scene[2].ph == -10
    assert fight.scene[2].full("ph") == fight.log()[1].scene[2].ph > 0


def test_saves_of_format_2_open():
    fights = {engine: Fight(engine.GAME) for engine in (period, combat)}
    for engine, fight in fights.items():
        fight.open((SAMPLES / f"{engine.GAME.name}-fight-2.json").read_bytes())
        assert fight.scene[1].skills == samples.heroes(engine.GAME)[0].skills
    assert (fights[period].scene[2].hits_taken, fights[combat].scene[2].full("ph")) == (1, 30)
