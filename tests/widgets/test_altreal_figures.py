"""The chapters' drawings show what the rules work out."""

import pytest
from bs4 import BeautifulSoup

from aeious import AS_WRITTEN
from aeious.altreal import Attack, Defence, resolve_attack
from aeious_widgets.altreal.drawings import flow_picture, ladder_picture, steps_taken


def rows(html):
    body = BeautifulSoup(html, "html.parser").select("tbody tr")
    return [[cell.text.strip() for cell in row] for row in body]


def test_damage_flows_through_grade_evasion_health_critical_and_armor():
    attack = Attack(65, 18, db=2, health_modifier=-10, critical_extra=4)
    defence, rolls = Defence(evasion_sc=50, armor=3), {"attack": 5, "evasion": 45}
    shown = rows(flow_picture(attack, defence, rolls, AS_WRITTEN))
    assert [int(row[-1]) for row in shown] == [20, 30, 20, 18, 22, 19]
    assert [row[0] for row in shown[1:3]] == ["Grade A 150%", "Evasion, E 100%"]
    assert resolve_attack(attack, defence, rolls).damage == 19


@pytest.mark.parametrize("rolls", [{}, {"attack": 90}, {"attack": 5}])
def test_nothing_flows_until_a_hit_is_settled(rolls):
    assert flow_picture(Attack(65, 20), Defence(evasion_sc=50), rolls, AS_WRITTEN) == ""


def test_steps_with_nothing_to_do_have_no_working():
    result = resolve_attack(Attack(65, 20), Defence(), {"attack": 5})
    steps = BeautifulSoup(steps_taken(result, ""), "html.parser").select(".stages > li")
    assert [n for n, step in enumerate(steps, 1) if not step.ol] == [5, 6]


def test_the_ladder_has_a_rung_for_each_iv_and_follows_the_rules():
    ivs = {"You": 27, "Bandit": 17}
    assert rows(ladder_picture(ivs, AS_WRITTEN)) == [["27", "acts", ""], ["17", "acts", "acts"]]
    slow = AS_WRITTEN.changed({"altreal.iv_drop": 20})
    assert rows(ladder_picture(ivs, slow)) == [["27", "acts", ""], ["17", "", "acts"]]
