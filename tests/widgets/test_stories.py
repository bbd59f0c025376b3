"""The examples of play follow their dice and choices, and hand over the fight that they told."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aeious import AS_WRITTEN
from aeious.core.dice import show_roll
from aeious_widgets.aeious import aeious_story, period_tracker
from aeious_widgets.altreal import altreal_story, combat_tracker
from aeious_widgets.live import values
from aeious_widgets.live.hosts import PageHost
from support.driving import Driver
from support.editions import ROOT
from support.strategies import rulesets

STORIES = [aeious_story, altreal_story]
TRACKERS = dict(zip(STORIES, [period_tracker, combat_tracker], strict=True))


def handed_over(driver, tracker, rules=AS_WRITTEN):
    driver.session.keep_in(host := PageHost())
    driver.click("run")
    taker = Driver(tracker, rules=rules)
    taker.session.keep_in(host)
    return taker.session.tree.fight


@pytest.mark.parametrize("story", STORIES)
@settings(max_examples=5, deadline=None, derandomize=True)
@given(rules=rulesets, random=st.randoms(use_true_random=True))
def test_any_dice_choices_and_rules_are_told_to_the_end_and_handed_over(story, rules, random):
    driver = Driver(story, rules=rules)
    for key, control in driver.session.controls.items():
        if key.endswith("choice"):
            driver.set(**{key: random.choice(list(values.options(control)))})
        elif isinstance(control, values.TEXTS) and f'data-key="{key}"' in driver.html:
            driver.set(**{key: show_roll(random.choice([1, 100, random.randint(1, 100)]))})
    assert driver.answer.startswith("After step 8 of 8")
    told = driver.session.tree.fight
    taken = handed_over(driver, TRACKERS[story], rules)
    assert taken.scene == told.scene
    assert taken.save() == told.save()


def test_luck_is_what_saves_ana_and_her_last_slot_is_what_she_lacks():
    driver = Driver(aeious_story)
    assert "Dodge: 66 against a target of 70 succeeds" in driver.text
    assert "Ana has no slots left, and cannot defend" in driver.text
    assert "Ana: 5 slots, 3 of 4 Hits House rule" in driver.answer
    assert "Ana: 5 slots, 2 of 4" in driver.set(step3_choice="dodge").answer
    assert "Ana: 5 slots, 3 of 4" in driver.set(step6_choice="wait").answer


def test_a_foe_who_has_not_seen_ana_does_not_dodge():
    driver, dodge = Driver(aeious_story), 'data-key="step2-dodge"'
    assert dodge in driver.html
    assert dodge not in driver.set(step1_skill="45").html


def test_the_bandit_takes_over_from_a_fallen_captain():
    driver = Driver(aeious_story).set(step2_choice="Captain", step5_choice="Captain")
    assert "Captain: 0 slots, out" in driver.answer
    assert "The bandit has been counting too" in driver.text


def test_a_fallen_hero_loses_his_turn():
    driver = Driver(altreal_story).set(step5_attack="01", step5_evasion="00", step5_fd="00")
    assert "This would be Dov's turn, but Dov is dying" in driver.text
    assert "Death countdown, d4" in driver.text


@pytest.mark.parametrize("story", STORIES)
@pytest.mark.parametrize("typed", ["", "101", "x"])
def test_the_story_waits_at_a_die_that_cannot_be_read(story, typed):
    driver = Driver(story)
    whole = driver.answer
    roll = driver.session.inputs()["step2-attack"]
    assert driver.set(step2_attack=typed).answer.startswith("The story waits at step 2. Attack")
    assert driver.html.count("<h2") == 2
    assert driver.set(step2_attack=roll).answer == whole


@pytest.mark.parametrize("story", STORIES)
def test_a_link_tells_the_same_story(story):
    driver = Driver(story).set(step2_attack="99", step5_attack="01")
    other = Driver(story)
    assert other.text != driver.text
    assert other.session.follow_link(driver.session.link())
    assert other.text == driver.text


@pytest.mark.parametrize("story", STORIES)
def test_a_step_at_a_time_keeps_every_step_in_the_page_with_its_chapter(story):
    driver = Driver(story).set(pace="steps").click("next")
    assert driver.answer.startswith("After step 2 of 8")
    assert driver.html.count("beat ahead") == 6
    pages = re.findall(r'data-page="([^"]+)"', driver.html)
    assert len(pages) == 8
    assert all((ROOT / "book" / f"{page}.ipynb").exists() for page in pages)
