import ipywidgets as widgets
import pytest

from aeious_widgets.kit.inputs import LevelInput
from aeious_widgets.kit.panel import view_of
from aeious_widgets.live.session import Session
from aeious_widgets.live.tree import Answer, CalculatorError, is_hidden, set_shown


@pytest.mark.parametrize(("typed", "stop"), [(15, 20), (20, 20), (999, 30), (-4, 0)])
def test_the_thumb_follows_a_typed_level_and_does_not_round_it(typed, stop):
    level = LevelInput("Level", 10, [0, 10, 20, 30])
    thumb, box = level.children
    box.value = typed
    assert (level.value, box.value, thumb.value) == (typed, typed, stop)
    thumb.value = 10
    assert (level.value, box.value) == (10, 10)


def test_a_widget_is_hidden_by_its_own_layout_or_by_ours():
    own, ours = widgets.Text(layout={"display": "none"}), widgets.Text()
    assert (is_hidden(own), is_hidden(ours)) == (True, False)
    set_shown(ours, False)
    assert is_hidden(ours)


def test_an_example_of_a_calculator_with_no_working_says_why_it_cannot_be():
    with pytest.raises(CalculatorError, match="needs a Panel, not a VBox"):
        view_of(Session(widgets.VBox([Answer()]), "bare").tree)
