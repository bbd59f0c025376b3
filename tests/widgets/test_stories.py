"""The examples of play follow their dice and choices, and hand over the fight that they told."""

import re
from importlib import import_module
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aeious import AS_WRITTEN
from aeious.core.dice import show_roll
from aeious.fights import Fight
from aeious.settings.starters import with_starters
from aeious_widgets.aeious import aeious_story, period_tracker
from aeious_widgets.altreal import altreal_story, combat_tracker
from aeious_widgets.live import values
from aeious_widgets.live.hosts import PageHost
from aeious_widgets.live.markup import join, plain_text
from aeious_widgets.tools.story.dice import AskedDice
from aeious_widgets.tools.story.scripted_fight import Telling, cast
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
        elif getattr(control, "placeholder", "") == "01–00" and f'"{key}"' in driver.html:
            driver.set(**{key: show_roll(random.choice([1, 100, random.randint(1, 100)]))})
    assert driver.answer.startswith("After step 8 of 8")
    told = driver.session.tree.fight
    taken = handed_over(driver, TRACKERS[story], rules)
    assert taken.scene == told.scene
    assert taken.save() == told.save()


def tables(game, **rows):
    own = [{"game": game, "use": use, "rows": lines} for use, lines in rows.items()]
    return with_starters(AS_WRITTEN, game, criticals=False).changed({"d100_tables": own})


HOUSE_RULES = {
    aeious_story: [
        AS_WRITTEN,
        AS_WRITTEN.changed({"aeious.reflex_divisor": 10, "aeious.chions.omega": 20}),
        tables(
            "aeious",
            hit=["1-3 Winded {lose 4 slots} {drain 9 luck}", "4-6 Felled {damage +2d6}"],
            critical=["01-00 Spent {drain 8900 chions} {condition Stunned}"],
            fumble=["01-00 Into the river {drain 9 hits}"],
        ),
    ],
    altreal_story: [
        AS_WRITTEN,
        AS_WRITTEN.changed({"altreal.lowest_iv": 30, "altreal.free_dodges": 0}),
        tables(
            "altreal",
            hit=["1-3 Winded {condition Stunned} {bleed 30}", "4-6 Felled {damage +20d6}"],
            critical=["01-00 Slowed {iv -30} {condition Poisoned}"],
            fumble=["01-00 Into the gears {drain 60 ph}"],
        ),
    ],
}


def told_on(game, script, rules, choices, throw):
    """The prose of one path, with no widgets. Whatever the engine refuses is raised."""
    fight, facts, prose = Fight(game.engine), set(), []
    fight.start(lambda scene: game.add(scene, cast(game.engine, *script.cast)), rules=rules)
    for beat, choice in zip(script.beats, choices, strict=True):
        rolls = {name: throw(name, die) for name, die in beat.dice.items()}
        beat.tell(told := Telling(fight, facts, AskedDice(ask=rolls.get), choice))
        prose.append(plain_text(join(told.lead, told.outcome)))
    return prose


@pytest.mark.parametrize(
    ("story", "rules"), [(story, one) for story in STORIES for one in HOUSE_RULES[story]]
)
def test_every_path_of_choices_is_told_at_the_extremes_of_the_dice(story, rules):
    module, random = import_module(story.__module__), Random(1)
    script = module._script(rules)
    throws = [
        lambda _, die: die.roll,
        lambda name, die: 1 if name == "attack" else die.sides,
        lambda _, die: random.choice([1, die.sides]),
    ]
    paths = product(*(beat.options or [""] for beat in script.beats))
    for choices, throw in product(paths, throws):
        prose = told_on(module.GAME, script, rules, choices, throw)
        assert all(prose), choices
        assert not re.search(r"[{}\[\]*]|None|\. [a-z]", " ".join(prose)), choices


def test_ana_can_dodge_after_a_gale_step():
    driver = Driver(aeious_story)
    driver.set(step3_choice="stand", step4_choice="gale", step6_choice="wait")
    assert "Ana needs 60 or lower to dodge, and rolls 48" in driver.text


def test_a_table_of_ones_own_is_rolled_on_its_own_die():
    driver = Driver(aeious_story, rules=HOUSE_RULES[aeious_story][-1]).set(step2_hit=6)
    assert "The GM rolls on “Every hit”: Felled" in driver.text
    assert "damage +2d6, which comes to 7" in driver.text
    assert "from 1 to 6" in driver.set(step2_hit=7).answer


def test_the_prose_gives_a_changed_setting_and_a_reworded_ruling():
    own = {"game": "aeious", "note": "who_acts", "text": "Go *round* the table."}
    rules = AS_WRITTEN.changed({"aeious.period_seconds": 30, "rewordings": [own]})
    text = Driver(aeious_story, rules=rules).text
    assert "about 30 seconds. House rule" in text
    assert "Go *round* the table. House rule" in text
    assert "The GM decides" not in text


@pytest.mark.parametrize("story", STORIES)
def test_the_dice_and_the_working_are_all_in_closed_folds(story):
    html = Driver(story).html
    in_sight = re.sub(r'<details id="[^"]*">.*?</details>', "", html)
    for part in ('class="working"', 'type="text"'):
        assert part in html
        assert part not in in_sight


def test_luck_is_what_saves_ana_and_her_last_slot_is_what_she_lacks():
    driver = Driver(aeious_story)
    assert "Dodge: 66 against a target of 70 succeeds" in driver.text
    assert "Ana has no slots left, and cannot defend" in driver.text
    assert "Ana: 5 slots, 3 of 4 Hits" in driver.answer
    assert "Ana: 5 slots, 2 of 4" in driver.set(step3_choice="dodge").answer
    assert "Ana: 5 slots, 3 of 4" in driver.set(step6_choice="wait").answer


def test_a_foe_who_has_not_seen_ana_does_not_dodge():
    driver, dodge = Driver(aeious_story), 'data-key="step2-dodge"'
    assert dodge in driver.html
    assert dodge not in driver.set(step1_skill="45").html


def test_the_bandit_takes_over_from_a_fallen_captain():
    driver = Driver(aeious_story).set(step2_choice="Captain", step5_choice="Captain")
    assert "Captain: out of the fight" in driver.answer
    assert "The bandit has been counting her breaths" in driver.text


def test_a_fallen_hero_loses_his_turn():
    driver = Driver(altreal_story).set(step5_attack="01", step5_evasion="00", step5_fd="00")
    assert "This would be Dov's turn, but Dov is dying" in driver.text
    assert "Death countdown, d4" in driver.text
    assert "from 1 to 4" in driver.set(step5_death=5).answer


@pytest.mark.parametrize("story", STORIES)
@pytest.mark.parametrize("typed", ["", "0", "-1", "101", "x"])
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
    driver = Driver(story).set(pace="steps", step=2)
    assert driver.answer.startswith("After step 2 of 8")
    assert driver.html.count("beat ahead") == 6
    assert driver.session.link() == {"pace": "steps", "step": "2"}
    pages = re.findall(r'data-page="([^"]+)"', driver.html)
    assert len(pages) == 8
    assert all((ROOT / "book" / f"{page}.ipynb").exists() for page in pages)
