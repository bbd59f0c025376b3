"""The machinery that turns any widget tree into a working page."""

import json

import ipywidgets as widgets
import pytest

from aeious import AS_WRITTEN
from aeious_widgets import Answer, browser, calculator, name_controls
from aeious_widgets.aeious.check import check_calculator
from aeious_widgets.live.markup import tag
from aeious_widgets.live.spec import Spec
from aeious_widgets.live.tree import CalculatorError
from support.driving import Driver

ATTACK = '<script>alert(1)</script> & "Sons"'


@calculator
def holder(*children):
    return widgets.VBox([Answer("ready"), *children])


@calculator
def linked():
    slider, box = widgets.IntSlider(description="a"), widgets.IntText(description="b")
    widgets.jslink((slider, "value"), (box, "value"))
    return widgets.VBox([Answer(), slider, box])


@pytest.mark.parametrize(
    ("control", "text", "value"),
    [
        (widgets.IntSlider(), "7", 7),
        (widgets.FloatSlider(), "0.5", 0.5),
        (widgets.SelectionSlider(options=[10, 20]), "1", 20),
        (widgets.BoundedIntText(), "7", 7),
        (widgets.FloatText(), "-1.5", -1.5),
        (widgets.Text(), ATTACK, ATTACK),
        (widgets.Textarea(), f"\n{ATTACK}", f"\n{ATTACK}"),
        (widgets.Checkbox(), "1", True),
        (widgets.Dropdown(options=["a", ATTACK]), ATTACK, ATTACK),
        (widgets.RadioButtons(options=[("a", 0.5), ("b", 1.5)]), "1", 1.5),
    ],
)
def test_each_supported_control_takes_a_value_and_links_to_it(control, text, value):
    name_controls({"it": control})
    driver = Driver(holder, control).set(it=text)
    assert control.value == value
    assert driver.session.link() == {"it": text}
    assert "<script>" not in driver.html


def test_a_value_that_the_widget_would_clamp_is_refused_and_kept_on_show():
    driver = Driver(holder, widgets.IntSlider(description="Size")).set(size=500)
    assert driver.answer == "Size must be from 0 to 100, not 500."
    assert 'value="500"' in driver.html
    assert "ready" not in driver.html
    assert driver.set(size=5).answer == "ready."


def test_a_handler_that_raises_replaces_the_answer():
    button, slider = widgets.Button(description="Go"), widgets.IntSlider(description="Size")
    button.on_click(lambda _: 1 / 0)
    slider.observe(lambda _: [][0], "value")
    driver = Driver(holder, button, slider)
    assert "ZeroDivisionError" in driver.click("go").text
    assert "IndexError" in driver.set(size=1).text
    assert "ready" not in driver.html


def test_a_double_click_on_remove_removes_one_row():
    rows = widgets.VBox([widgets.Button(description=name) for name in ("one", "two")])
    for row in rows.children:
        row.on_click(lambda b: setattr(rows, "children", [r for r in rows.children if r is not b]))
    driver = Driver(holder, rows)
    driver.session.handle([{"key": "one"}, {"key": "one"}])
    assert list(driver.session.controls) == ["two"]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: holder(widgets.Output()), "not inside @calculator"),
        (lambda: holder(widgets.Password(description="p")), "Password does not work"),
        (lambda: holder(widgets.Tab()), "Tab does not work"),
        (lambda: holder(widgets.interactive(lambda x=1: x)), "Output and interact work in a page"),
        (linked, "jslink does not work"),
        (lambda: holder(Answer()), "exactly one Answer"),
        (lambda: holder(widgets.IntSlider()), "no name of its own"),
        (lambda: calculator(lambda: widgets.VBox())(), "under calculators/"),
        (lambda: holder(widgets.Label()).spec.to_json(), "given a Label"),
    ],
)
@pytest.mark.usefixtures("comms")
def test_what_cannot_work_on_the_site_is_refused_by_name(make, message):
    with pytest.raises(CalculatorError, match=message):
        make()


def test_a_spec_carries_its_rules_to_the_browser():
    made = check_calculator(100, rules=AS_WRITTEN.changed({"aeious.ceiling": 95}))
    assert Spec.from_json(made.spec.to_json()) == made.spec
    request = {"spec": made.spec.to_json(), "link": {}, "events": []}
    assert "Roll 95 or lower" in json.loads(browser.respond("a", json.dumps(request)))["html"]


def test_two_of_one_calculator_get_different_ids():
    assert check_calculator().spec.id != check_calculator().spec.id


def test_text_stays_text_in_markup():
    assert tag("p", ATTACK, title=ATTACK) == (
        '<p title="&lt;script&gt;alert(1)&lt;/script&gt; &amp; &quot;Sons&quot;">'
        '&lt;script&gt;alert(1)&lt;/script&gt; &amp; "Sons"</p>'
    )


@pytest.mark.parametrize("kind", [widgets.Text, widgets.Textarea, widgets.IntSlider])
@pytest.mark.parametrize("continuous", [True, False])
def test_a_control_says_when_it_reports_only_on_commit(kind, continuous):
    driver = Driver(holder, kind(description="It", continuous_update=continuous))
    assert ("data-on-change" in driver.html) != continuous


@pytest.mark.parametrize(("typed", "value"), [("1.125", 1.125), ("1,5", 1.5), ("1e-05", 1e-5)])
def test_a_decimal_box_reads_a_link_and_either_mark(typed, value):
    box = widgets.FloatText(description="It")
    assert f'value="{typed}"' in Driver(holder, box).set(it=typed).html
    assert box.value == value
