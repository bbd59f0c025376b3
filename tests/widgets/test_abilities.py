import ipywidgets as widgets
import pytest

from aeious_widgets.aeious import aeious_reach, aeious_story, check_calculator
from aeious_widgets.altreal import chart_drill
from aeious_widgets.live.abilities import abilities_of
from aeious_widgets.live.frame import frame
from aeious_widgets.live.paper import figure


@pytest.mark.parametrize(
    ("calculator", "role", "is_a_figure"),
    [
        (check_calculator, "rule", True),
        (aeious_reach, "tool", True),
        (aeious_story, "story", True),
        (chart_drill, "quiz", False),
    ],
)
def test_a_calculator_tells_print_and_search_its_role(calculator, role, is_a_figure):
    made = calculator()
    assert f'data-role="{role}"' in frame(made.spec, made.session)
    assert bool(figure(made.session)) is is_a_figure


def test_an_author_may_set_prepared_on_a_plain_box():
    box = widgets.VBox()
    assert abilities_of(box).prepared is True
    box.prepared = False
    assert abilities_of(box).prepared is False
