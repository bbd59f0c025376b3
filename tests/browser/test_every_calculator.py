"""Finds every calculator on the built site, works each control, and compares with CPython."""

import json
import re
from html import unescape

import pytest

from aeious_widgets.kit.inputs import DICE
from aeious_widgets.live.hosts import PageHost
from aeious_widgets.live.session import Session
from aeious_widgets.live.spec import Spec
from support.browsing import settle, watch
from support.editions import PAGES, ROOT

TEXT_OF = """html => {
    const parsed = document.createElement("template");
    parsed.innerHTML = html;
    return parsed.content.textContent;
}"""
DESCRIBE = """root => {
  root.querySelectorAll("details").forEach((fold) => (fold.open = true));
  return [...root.querySelectorAll("[data-key]:enabled")].map((control) => ({
    id: control.id, key: control.dataset.key,
    type: "number" in control.dataset ? "number" : control.type,
    value: control.type === "checkbox" ? String(Number(control.checked)) : control.value,
    min: control.min, max: control.max, checked: control.checked,
    last: control.options?.[control.options.length - 1]?.value,
  }));
}"""


def work(page, control):
    """Changes a control as a reader would, and returns the event that should reach Python."""
    element, event = page.locator(f'[id="{control["id"]}"]'), {"key": control["key"]}
    match control["type"]:
        case "button":
            element.click()
            return event
        case "checkbox":
            element.click()
            return event | {"value": str(int(not control["checked"]))}
        case "radio":
            element.check()
        case "select-one":
            element.select_option(control["last"])
        case "range":
            element.press("ArrowLeft" if control["value"] == control["max"] else "ArrowRight")
        case "number":
            element.fill(str(int(control["value"]) + 1))
        case _:
            element.fill("42")
    return event | {"value": element.input_value()}


@pytest.mark.parametrize("name", PAGES)
def test_each_control_gives_the_answer_that_python_gives(page, host, name):
    # Python seeds its dice from this, so the browser's and the twin's fall alike.
    host.preludes["worker.js"] = "crypto.getRandomValues = (bytes) => bytes.fill(1);"
    DICE.seed(int.from_bytes(b"\1" * 624 * 4))
    page.add_init_script("addEventListener('book:go', (wish) => wish.stopImmediatePropagation())")
    faults = watch(page, host)
    page.goto(host.url(name))
    settle(page)
    for root in page.locator("[data-calculator]:not([data-calculator=cell_widget])").all():
        spec = Spec.from_json(root.get_attribute("data-spec"))
        twin, worked = Session(spec.make_tree(), spec.id), set()
        twin.keep_in(PageHost(site=f"{host.origin}/rules/"))
        while waiting := [
            control
            for control in root.evaluate(DESCRIBE)
            if control["id"] not in worked and control["type"] != "file"  # files have own tests
        ]:
            # A tracker has more to try once it holds a fight, and less after "New fight".
            # A story hides its later steps once it is read at a slower pace.
            last = ("new", "pace")
            control = min(waiting, key=lambda one: (one["key"] != "example", one["key"] in last))
            worked.add(control["id"])
            twin.handle([work(page, control)])
            twin.finish()
            settle(page)
            expected = page.evaluate(TEXT_OF, "".join(twin.fragments()))
            assert root.locator(".body").text_content() == expected, control["id"]
            assert "This calculator failed" not in expected
        assert worked
    assert faults == []


def test_every_calculator_in_the_package_is_on_some_page(site):
    sources = "".join(path.read_text() for path in (ROOT / "widgets").rglob("*.py"))
    defined = set(re.findall(r"^@calculator\ndef (\w+)", sources, re.MULTILINE))
    pages = "".join((site / f"{name}.html").read_text() for name in PAGES)
    specs = [json.loads(unescape(spec)) for spec in re.findall(r'data-spec="([^"]*)"', pages)]
    in_examples = {spec["arguments"]["name"] for spec in specs if spec["name"] == "worked_example"}
    assert {spec["name"] for spec in specs} | in_examples == defined | {"cell_widget"}
