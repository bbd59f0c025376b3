from collections import Counter
from itertools import product

import pytest

from aeious import AS_WRITTEN, RulesError, altreal
from aeious.altreal import Condition, Monitors


@pytest.mark.parametrize(
    ("iv", "turns"),
    [(47, [47, 37, 27, 17]), (72, [59, 49, 39, 29, 19]), (20, [20, 10]), (10, [10]), (9, [])],
)
def test_turns_in_an_instant(iv, turns):
    assert list(altreal.turn_ivs(iv)) == turns


def test_a_switch_lets_everyone_act_once():
    rules = AS_WRITTEN.changed({"altreal.everyone_acts": True})
    assert [list(altreal.turn_ivs(iv, rules=rules)) for iv in (0, 9, 19)] == [[0], [9], [19]]


def test_ties_go_by_starting_iv_and_then_as_given():
    order = altreal.turn_order({"Zed": 17, "Ana": 27, "Bor": 18, "Cy": 17})
    assert order == [(27, "Ana"), (18, "Bor"), (17, "Ana"), (17, "Zed"), (17, "Cy")]


@pytest.mark.parametrize(
    ("ph", "condition"), [(51, Condition.STANDING), (50, Condition.COMA), (49, Condition.DYING)]
)
def test_a_loss_of_fifty(ph, condition):
    assert altreal.wound(Monitors(ph, 10, 10), 50).after.condition is condition


def test_pain_drains_pr_and_then_mh():
    before = Monitors(ph=50, mh=30, pr=10)
    assert altreal.wound(before, mh=2, pain=15).after == Monitors(50, 23, 0)
    numb = AS_WRITTEN.changed({"altreal.pain_overflows": False})
    assert altreal.wound(before, pain=15, rules=numb).after == Monitors(50, 30, 0)


def test_the_countdown_is_a_d4_plus_first_aid():
    assert altreal.death_countdown(4, first_aid=2) == 6
    with pytest.raises(RulesError, match="d4 must be from 1 to 4, not 5"):
        altreal.death_countdown(5)


def test_two_d10_make_a_fair_d20():
    faces = Counter(altreal.d20_from(*dice) for dice in product(range(1, 11), repeat=2))
    assert faces == dict.fromkeys(range(1, 21), 5)


def test_the_printed_attribute_faces():
    names = [altreal.extraordinary_attribute(face) for face in range(1, 17)]
    assert (
        names
        == ["A physical attribute"] * 6 + ["INT"] * 3 + ["WPR"] * 3 + ["INS"] * 2 + ["KIN"] * 2
    )
