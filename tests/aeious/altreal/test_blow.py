"""The numbers come from the source's printed rows and from the starter tables."""

import numpy as np
import pytest

from aeious import AS_WRITTEN, Label
from aeious.altreal import Attack, Defence, Grade, resolve_attack
from aeious.altreal.background import background_working
from aeious.altreal.blow import declared, rolled, rolls_in_play
from aeious.altreal.grades import beats
from aeious.altreal.loop import ladder, rungs, tie_ruling, turns_from
from aeious.altreal.telling import Stage

SWORD = Attack(sc=39, weapon=20)  # A is 01-07, B 08-14, C 15-21, D 22-28 and E 29-35


def blow(defence, attack=SWORD, /, **rolls):
    return rolled(declared(attack, defence, AS_WRITTEN), rolls, AS_WRITTEN)


def test_each_roll_adds_its_points_to_the_percentage():
    aided = Attack(sc=39, weapon=20, aid_sc=39, health_modifier=-5)
    hit = blow(
        Defence(evasion_sc=39, agility=38, armor=3), aided, attack=7, evasion=29, aid=8, FD=100
    )
    assert [throw.points for throw in hit.throws] == [150, -50, 40, 50]
    assert (hit.percent, hit.critical, hit.damage) == (185, True, 34)


def test_free_actions_stop_once_no_damage_is_left():
    hit = blow(Defence(agility=38, fp_sc=39), attack=35, FP=35)
    assert (hit.damage, hit.unneeded, hit.waiting_for) == (0, ("FD",), None)
    assert blow(Defence(agility=38, fp_sc=39), attack=35, FP=36).waiting_for == "FD"


def test_only_the_rolls_that_have_a_stat_are_in_play():
    assert rolls_in_play(SWORD, Defence(armor=4)) == ["attack"]
    aided, defence = Attack(39, 20, aid_sc=0), Defence(evasion_sc=0, agility=38, fs_sc=20)
    assert rolls_in_play(aided, defence) == ["attack", "evasion", "aid", "FD", "FS"]


def test_an_attack_that_comes_to_nothing_names_the_step_that_stopped_it():
    missed = resolve_attack(SWORD, Defence(), {"attack": 37})
    assert missed.stopped_by.text == "The attack roll is 37: a failure."
    assert resolve_attack(SWORD, Defence(), {"attack": 100}).stopped_by.label is Label.HOUSE_RULE
    assert "2 actions" in resolve_attack(SWORD, Defence(), {}, weapon="unstrung").stopped_by.text
    assert resolve_attack(SWORD, Defence(), {"attack": 35}).stopped_by is None


def test_the_outline_leaves_out_the_idle_stages_only():
    alone = resolve_attack(SWORD, Defence(), {"attack": 35})
    assert set(alone.outline).isdisjoint(dict(alone.stages)[Stage.OTHER_ROLL])
    dodged = resolve_attack(SWORD, Defence(agility=38), {"attack": 35, "FD": 15})
    assert set(dodged.outline) >= set(dict(dodged.stages)[Stage.OTHER_ROLL])


@pytest.mark.parametrize(
    ("better", "worse"), [(Grade.A, Grade.B), (Grade.D, Grade.E), (Grade.E, None)]
)
def test_grades_rank_from_a_down_to_a_failure(better, worse):
    assert beats(better, worse)
    assert not beats(worse, better)
    assert not beats(worse, worse)


@pytest.mark.parametrize(("iv", "turns"), [(47, [47, 37, 27, 17]), (20, [20, 10]), (4, [4])])
def test_a_turn_is_followed_by_one_after_each_drop(iv, turns):
    assert list(turns_from(iv, AS_WRITTEN)) == turns


def test_equal_ivs_share_a_rung_in_the_order_listed():
    turns = ladder([("Bor", 17), ("Ana", 27)], AS_WRITTEN)
    assert list(rungs(turns).items()) == [(27, ["Ana"]), (17, ["Bor", "Ana"])]
    assert tie_ruling(turns, AS_WRITTEN).label is Label.RULING
    assert tie_ruling(ladder([("Bor", 38), ("Ana", 47)], AS_WRITTEN), AS_WRITTEN) is None


def test_the_second_d10_adds_ten_from_six_up():
    adding, reading = background_working(3, 6)
    assert (adding.text, adding.label) == (
        "The second die shows 6, so it adds 10 to 3: 13.",
        Label.RULING,
    )
    assert (reading.text, reading.label) == ("13 on the table: INS.", Label.RULE)
    assert background_working(3, 5)[1].text == "3 on the table: A physical attribute."
    assert background_working(7, 10)[1].label is not Label.RULE


def test_a_resolution_shows_its_answer_and_keeps_plain_rolls():
    hit = resolve_attack(SWORD, Defence(), {"attack": np.int8(15)})
    assert repr(hit) == "<Resolution: 20 damage, grade C at 100%>"
    assert type(dict(hit.rolls)["attack"]) is int
