"""The ten steps, with every expected figure worked out from the starter tables."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aeious import AS_WRITTEN, Label, RulesError
from aeious.altreal import Attack, Defence, free_dodge, resolve_attack
from aeious.altreal.blow import ROLL_NAMES
from aeious.altreal.telling import Stage

SWORD = Attack(sc=50, weapon=15, db=3, quality=2)  # 20 damage, and ten rolls to a grade
BARE = Defence()


@pytest.mark.parametrize(
    ("roll", "damage"), [(10, 30), (11, 25), (30, 20), (40, 15), (50, 10), (51, 0), (100, 0)]
)
def test_damage_by_grade(roll, damage):
    assert resolve_attack(SWORD, BARE, {"attack": roll}).damage == damage


def test_every_term_of_the_sum():
    attack = replace(SWORD, aid_sc=50, health_modifier=-7, critical_extra=6)
    defence = Defence(evasion_sc=50, agility=40, armor=4)
    result = resolve_attack(attack, defence, {"attack": 1, "aid": 15, "evasion": 45, "FD": 100})
    assert result.percent == 150 + 40 - 50 + 50 - 7
    assert (result.damage, result.critical) == (36 + 6 - 4, True)
    assert [stage for stage, _ in result.stages] == list(Stage)


def test_a_hit_evaded_to_nothing_is_no_critical():
    attack = replace(SWORD, critical_extra=9)
    result = resolve_attack(attack, Defence(evasion_sc=50), {"attack": 1, "evasion": 1})
    assert (result.critical, result.damage) == (False, 0)


def test_free_actions_go_best_first_and_stop_when_no_damage_is_left():
    defence = Defence(agility=38, fp_sc=30, fs_sc=45)
    result = resolve_attack(SWORD, defence, {"attack": 25, "FS": 45, "FP": 30, "FD": 100})
    assert result.rolls == (("attack", 25), ("FS", 45), ("FP", 30))
    assert result.damage == 0


@pytest.mark.parametrize(
    ("call", "roll", "grade", "as_called"),
    [
        ("area", 32, "D", True),
        ("area", 33, "E", False),
        ("spot", 10, "B", True),
        ("Spot", 11, "C", False),
    ],
)
def test_called_shots(call, roll, grade, as_called):
    result = resolve_attack(replace(SWORD, call=call), BARE, {"attack": roll})
    assert (result.grade, result.as_called) == (grade, as_called)


def test_the_sequence_waits_for_a_roll_or_a_weapon():
    assert resolve_attack(SWORD, Defence(agility=38), {"attack": 1}).waiting_for == "FD"
    unstrung = resolve_attack(SWORD, BARE, {"attack": 1}, weapon="unstrung")
    assert unstrung.damage == 0
    assert "2 actions" in unstrung.working[0].text


@pytest.mark.parametrize(("roll", "housed"), [(1, False), (11, True)])
def test_only_a_result_that_rests_on_a_starter_table_says_so(roll, housed):
    labels = {step.label for step in resolve_attack(SWORD, BARE, {"attack": roll}).working}
    assert (Label.HOUSE_RULE in labels) is housed


@given(st.fixed_dictionaries(dict.fromkeys(ROLL_NAMES, st.integers(1, 100))), st.integers(0, 50))
def test_more_armor_never_means_more_damage(rolls, armor):
    defence = Defence(60, 5, 38, 30, 45, armor)
    heavier = resolve_attack(SWORD, replace(defence, armor=armor + 1), rolls).damage
    assert 0 <= heavier <= resolve_attack(SWORD, defence, rolls).damage


def test_a_free_dodge_is_read_on_the_chart_unless_switched():
    exact = AS_WRITTEN.changed({"altreal.free_dodge_on_chart": False})
    assert (free_dodge(38).tops[-1], free_dodge(38, rules=exact).tops[-1]) == (15, 19)


@pytest.mark.parametrize(("rolls", "cause"), [({"attack": 0}, "not 0"), ({"atack": 5}, "'atack'")])
def test_bad_rolls_are_refused(rolls, cause):
    with pytest.raises(RulesError, match=cause):
        resolve_attack(SWORD, BARE, rolls)
