"""State that no control shows."""

import ipywidgets as widgets
import pytest

from aeious_widgets.live.paper import figure
from aeious_widgets.live.session import Session
from aeious_widgets.live.state import NumberState, State
from aeious_widgets.live.tree import Answer


def opened():
    held = [
        State("cast", in_link=True),
        State("picked", in_link=False),
        NumberState("question", 1, 9, in_link=True),
    ]
    return Session(widgets.VBox([Answer("Ready"), *held]), "test")


@pytest.fixture
def used():
    session = opened()
    given = {"cast": "Ana", "picked": "Bor", "question": "7"}
    session.handle({"key": key, "value": text} for key, text in given.items())
    return session


def test_a_link_carries_only_the_state_that_asks_for_it(used):
    assert used.link() == {"cast": "Ana", "question": "7"}
    assert (other := opened()).follow_link(used.link())
    assert [one.value for one in other.controls.values()] == ["Ana", "", 7]


def test_all_state_outlives_a_restart(used):
    (other := opened()).take_up(used.inputs())
    assert [one.value for one in other.controls.values()] == ["Ana", "Bor", 7]


def test_state_is_neither_drawn_nor_printed(used):
    assert used.fragments() == opened().fragments()
    assert figure(used) == figure(opened())


def test_a_number_out_of_range_marks_the_link_as_damaged():
    assert not opened().follow_link({"question": "10"})
