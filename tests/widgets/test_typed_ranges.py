"""A slider's ends are a convenience. Only the rules refuse a typed number."""

import pytest

from aeious import AS_WRITTEN
from aeious_widgets.aeious.chances import aeious_curves, aeious_tries
from aeious_widgets.aeious.check import check_calculator
from aeious_widgets.aeious.powers import power_calculator
from aeious_widgets.aeious.turn import turn_calculator
from aeious_widgets.altreal.action import action_calculator, free_dodge_calculator
from aeious_widgets.altreal.background import background_calculator
from aeious_widgets.altreal.blows import called_shot_odds, duel_odds
from aeious_widgets.altreal.chances import altreal_curves
from aeious_widgets.altreal.chart import chart_calculator
from aeious_widgets.altreal.health import health_calculator
from aeious_widgets.altreal.key_number import key_number_calculator
from support.driving import Driver


@pytest.mark.parametrize(
    ("calculator", "typed", "answer"),
    [
        (health_calculator, {"damage": 150, "ph": 400}, "PH 250"),
        (health_calculator, {"ph": -2, "mh": -1}, "PH −22, MH −6"),
        (check_calculator, {"level": 200, "modifier": -150}, "Roll 50 or lower"),
        (check_calculator, {"luck": 101}, "Roll 99 or lower"),
        (power_calculator, {"level": 2000, "modifier": -150}, "Roll 50 or lower"),
        (aeious_tries, {"level": 200, "modifier": -150}, "10 tries at 50%"),
        (aeious_curves, {"modifier1": -400}, "Skill 50%"),
        (turn_calculator, {"slots": 40, "spent": 25}, "14 slots left"),
        (chart_calculator, {"sc": 300, "modifier": -261}, "01–35 succeeds"),
        (chart_calculator, {"sc": -20}, "01–05 succeeds"),
        (key_number_calculator, {"sc": 999}, "Key number 98"),
        (free_dodge_calculator, {"agility": 400}, "01–00 dodges"),
        (action_calculator, {"sc": 300}, "Grade A"),
        (altreal_curves, {"sc": 300, "modifier3": -250}, "In the dark 50%"),
        (called_shot_odds, {"base": 70, "armor": 200, "area": 200, "spot": 200}, "Expect 0 damage"),
        (duel_odds, {"first_ph": 300, "second_armor": 99}, "First wins 0%"),
        (background_calculator, {"first": 0, "second": 1}, "The d20 is 10."),
        (background_calculator, {"first": 4, "second": 0}, "The d20 is 14."),
    ],
)
def test_what_the_rules_allow_is_answered_and_shared(calculator, typed, answer):
    driver, friend = Driver(calculator).set(**typed), Driver(calculator)
    assert answer in driver.answer
    assert driver.session.link() == {key: str(value) for key, value in typed.items()}
    assert friend.session.follow_link(driver.session.link())
    assert friend.answer == driver.answer


@pytest.mark.parametrize(
    ("calculator", "key"),
    [
        (health_calculator, "damage"),
        (check_calculator, "luck"),
        (turn_calculator, "slots"),
        (turn_calculator, "spent"),
        (free_dodge_calculator, "agility"),
        *((called_shot_odds, key) for key in ("base", "armor", "area", "spot")),
        (duel_odds, "first_ph"),
        (background_calculator, "first"),
    ],
)
def test_what_the_rules_forbid_is_refused(calculator, key):
    assert Driver(calculator).set(**{key: -3}).session.refusal.endswith("not -3.")


def test_only_a_d10_reads_0_as_10():
    rules = AS_WRITTEN.changed({"altreal.death_die": 10})
    assert "in 10 instants" in Driver(health_calculator, 60, rules=rules).set(die=0).answer
    assert "from 1 to 4, not 0" in Driver(health_calculator, 60).set(die=0).answer
