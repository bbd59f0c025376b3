"""Which answers are worked out at build time, and which must wait for Python."""

import re
from types import SimpleNamespace

import pytest

from aeious_widgets.altreal import altreal_forecast
from aeious_widgets.kit.inputs import fold, open_slider, pick, slider
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.live.prepared import prepare
from aeious_widgets.live.session import Session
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


@pytest.mark.parametrize(("start", "stops"), [(1, "123"), (2, "123"), (4, "234")])
def test_dear_answers_are_prepared_at_the_stops_nearest_the_start(start, stops):
    def make_tree():
        level = open_slider("Level", start, 1, 4)
        panel = Panel(lambda: View(str(level.value)), {"level": level}, [level])
        panel.prepared_stops = 3
        return panel

    [table] = prepare(SimpleNamespace(id="toy", make_tree=make_tree))
    assert sorted(table["moves"]["level"]) == list(stops)


def test_the_bench_prepares_the_rough_answer_that_python_gives_first():
    spec = SimpleNamespace(id="bench", make_tree=altreal_forecast.__wrapped__)
    [table] = prepare(spec)
    state, live = table["states"][2], Session(spec.make_tree(), spec.id)
    live.handle([{"key": live.lead, "value": "1"}])
    html = "".join(table["pieces"][place] for place in state["places"])
    assert (state["link"], html) == (live.link(), live.reply()["html"])
    assert re.search(r"from the first \d+ of 2,000 fights", html)


def test_a_strange_control_is_refused():
    with pytest.raises(CalculatorError, match="own sliders"):
        tables(declaring(lambda level, kind: [[slider("Stray", 1, 1, 3)]]))
