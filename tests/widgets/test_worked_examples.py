"""An example's numbers change in place, and a ruling stands in the prose."""

import pytest
from bs4 import BeautifulSoup
from ipywidgets import BoundedIntText

from aeious import AS_WRITTEN, Label, check, notes
from aeious.settings.content import CHAPTERS
from aeious_widgets import Example, Examples, example, rulings
from aeious_widgets.aeious import check_calculator, skill_calculator, turn_shape
from aeious_widgets.live.markup import join
from aeious_widgets.live.session import Session
from aeious_widgets.live.spec import Spec
from aeious_widgets.live.tree import CalculatorError
from support.driving import Driver
from support.pages import calculators_on

HEROIC = AS_WRITTEN.changed({"aeious.ceiling": 95})


def driven(sentence, inputs, rules=AS_WRITTEN, **options):
    driver = Driver.__new__(Driver)
    driver.session = example(check_calculator, sentence, inputs, rules=rules, **options).session
    return driver


def test_the_answer_follows_numbers_choices_and_the_slider():
    inputs = {"level": 60, "kind": "skill", "roll": 7}
    driver = driven("A {kind} of {level} rolls {roll}.", inputs, slider=("level", 0, 100))
    assert "Roll 60 or lower" in driver.answer
    assert "Roll 91 or lower" in driver.set(kind="sequra", level="1,500").answer
    assert "00 fails" in driver.set(roll="00").answer
    assert "Roll 10 or lower" in driver.set(level_slider=50).answer
    assert "not '155'" in driver.set(roll=155).answer


def test_the_sources_example_keeps_its_answer_and_adds_the_editions():
    driver = driven("Climbing {level}.", {"level": 100}, HEROIC, from_source=True)
    assert "Roll 90 or lower" in driver.answer
    assert "In this edition: Roll 95 or lower" in driver.text
    assert "In this edition" not in driver.set(level=40).text


def test_a_changed_example_is_no_longer_the_sources_and_offers_reset():
    driver = driven("Climbing {level}.", {"level": 100}, HEROIC, from_source=True)
    assert "worked as-written" in driver.html
    assert "Reset" not in driver.text
    assert "Roll 95 or lower" in driver.set(level=101).answer
    assert "worked as-written" not in driver.html
    assert 'data-action="reset"' in driver.html
    assert "Roll 90 or lower" in driver.set(level=100).answer
    assert "worked as-written" in driver.html


def dragged(session, key, steps):
    session.handle([{"key": key, "steps": steps}])
    return session.shown(key)


def test_a_dragged_roll_stops_at_01_and_00():
    session = driven("You roll {roll}.", {"roll": "07"}).session
    assert [dragged(session, "roll", steps) for steps in (-9, 4, 200, -1)] == [
        *("01", "05", "00", "99")
    ]


@pytest.mark.parametrize("page", [f"{game}/{page}" for game in CHAPTERS for page in CHAPTERS[game]])
def test_no_drag_takes_an_example_to_a_number_that_it_refuses(page):
    specs = [Spec.from_json(spec) for spec in calculators_on(page)]
    for spec in (spec for spec in specs if spec.name == "worked_example"):
        session = Session(spec.make_tree(), spec.id)
        for key, blank in session.controls.items():
            if isinstance(blank, BoundedIntText):
                start = session.shown(key)
                for steps in (-200, 400):
                    assert not (dragged(session, key, steps) and session.refusal), session.refusal
                session.handle([{"key": key, "value": start}])


def test_an_erratum_keeps_all_but_its_title_for_a_tap():
    shown = BeautifulSoup(join(rulings(AS_WRITTEN, notes.HUNDREDS).html), "html.parser")
    assert shown.summary.get_text() == f"{notes.HUNDREDS.title}. Erratum Show"
    assert notes.HUNDREDS.text in shown.select_one("summary + .why").get_text()


def test_an_example_that_does_not_load_is_named():
    with pytest.raises(CalculatorError, match="“A slip” does not load"):
        driven("A slip", {"levle": 3})


def test_a_ruling_shows_its_words_and_label_and_keeps_its_reason_for_a_tap():
    shown = BeautifulSoup(join(rulings(AS_WRITTEN, notes.WHO_ACTS).html), "html.parser")
    assert shown.summary.get_text() == "The GM decides who acts next. Ruling Why?"
    assert shown.select_one("summary + .why").get_text() == notes.WHO_ACTS.why


def test_the_released_examples_still_answer_and_load_their_calculator():
    calculator = check_calculator()
    cards = Examples(calculator, Example("An expert.", {"level": 100}, from_source=True))
    assert "Roll 90 or lower" in repr(cards)
    cards.children[0].children[1].click()
    assert "Roll 90 or lower" in calculator.session.answer.value


def test_a_level_that_is_its_own_target_has_a_step_only_under_a_house_rule():
    assert check(70).working == ()
    assert check(93, rules=HEROIC).working[0].label is Label.HOUSE_RULE


def drawn(calculator):
    return BeautifulSoup(calculator.session.tree.view.picture, "html.parser")


def test_a_turn_is_drawn_with_reflexes_before_an_attack_and_after_a_defence():
    _, offence, defence, _ = (lane.get_text().split() for lane in drawn(turn_shape(5))("dd"))
    assert " ".join(offence) == "Reflex Reflex → Full: attack"
    assert " ".join(defence) == "Full: defend → Reflex Reflex"
    assert not drawn(turn_shape(0)).select(".full")


def test_a_skills_tree_hangs_the_fortes_under_the_specialisation():
    specialisation, others = drawn(skill_calculator(10_000)).select(".skill-tree > li > ul > li")
    assert [forte.get_text() for forte in specialisation("li")] == [
        "Chosen forte level 7,000, target 97",
        "Each other forte (×2) level 1,750, target 92",
    ]
    assert others.get_text() == "Each other aptitude (×9) level 722, target 91"
