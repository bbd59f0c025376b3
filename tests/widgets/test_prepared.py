"""Which answers are worked out at build time, and which must wait for Python."""

from types import SimpleNamespace

import pytest

from aeious_widgets.kit.inputs import fold, open_slider, pick, slider
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.live.prepared import prepare
from aeious_widgets.live.tree import CalculatorError, name_controls


def tables(change=lambda panel, level, kind: None, examples=(), folded=False):
    def make_tree():
        level, kind = open_slider("Level", 2, 1, 4), pick("Kind", "abc")
        panel = Panel(
            lambda: View(f"{kind.value}{level.value}"),
            {"level": level, "kind": kind},
            [level, fold("More", kind) if folded else kind],
        )
        change(panel, level, kind)
        return panel

    return prepare(SimpleNamespace(id="toy", make_tree=make_tree), examples)


def sizes(found):
    return [len(table["states"]) for table in found]


def declaring(groups):
    return lambda panel, level, kind: setattr(panel, "prepared", groups(level, kind))


def test_the_lead_comes_first_and_then_the_lead_under_each_other_choice():
    first, rest = found = tables()
    assert sizes(found) == [4, 8]
    assert first["moves"]["level-slider"]["3"] == first["moves"]["level"]["4"] == {"level": "4"}
    assert rest["moves"]["kind"] == {"a": {"kind": None}, "b": {"kind": "b"}, "c": {"kind": "c"}}


def test_an_example_is_found_by_the_link_that_it_writes():
    (first, _) = tables(examples=[{"level": "99", "kind": "a"}])
    assert first["states"][-1]["asked"] == {"level": "99", "kind": "a"}
    assert first["states"][-1]["link"] == {"level": "99"}


def test_a_toggle_that_is_folded_away_or_moves_the_lead_or_has_no_link_waits():
    def resetting(panel, level, kind):
        kind.observe(lambda _: setattr(level, "value", 1), "value")

    def unlinked(panel, level, kind):
        name_controls({"kind": kind}, in_link=False)

    assert sizes(tables(folded=True)) == sizes(tables(resetting)) == sizes(tables(unlinked)) == [4]


@pytest.mark.parametrize(
    ("groups", "expected"),
    [
        (lambda level, kind: [[kind], [level]], [4, 3]),
        (lambda level, kind: [], [2]),
        (lambda level, kind: False, []),
    ],
)
def test_a_tree_declares_what_is_prepared(groups, expected):
    assert sizes(tables(declaring(groups), [{"level": "99"}])) == expected


def test_a_strange_control_is_refused():
    with pytest.raises(CalculatorError, match="own sliders"):
        tables(declaring(lambda level, kind: [[slider("Stray", 1, 1, 3)]]))
