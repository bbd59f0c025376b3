"""An example's numbers change in place, and a ruling stands in the prose."""

import pytest
from bs4 import BeautifulSoup

from aeious import AS_WRITTEN, notes
from aeious_widgets import example, rulings
from aeious_widgets.aeious import check_calculator
from aeious_widgets.live.markup import join
from aeious_widgets.live.tree import CalculatorError
from support.driving import Driver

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


def test_an_example_that_does_not_load_is_named():
    with pytest.raises(CalculatorError, match="“A slip” does not load"):
        driven("A slip", {"levle": 3})


def test_a_ruling_shows_its_words_and_label_and_keeps_its_reason_for_a_tap():
    shown = BeautifulSoup(join(rulings(AS_WRITTEN, notes.WHO_ACTS).html), "html.parser")
    assert shown.summary.get_text() == "The GM decides. Ruling Why?"
    assert shown.select_one("summary + .why").get_text() == notes.WHO_ACTS.why
