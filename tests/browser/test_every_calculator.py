"""Finds every calculator on the built site, works each control, and compares with CPython."""

import pytest

from aeious_widgets.live.session import Session
from aeious_widgets.live.spec import Spec
from support.browsing import settle, unfold
from support.editions import PAGES

TEXT_OF = """html => {
    const parsed = document.createElement("template");
    parsed.innerHTML = html;
    return parsed.content.textContent;
}"""
DESCRIBE = """root => [...root.querySelectorAll("[data-key]:enabled")].map((control) => ({
    id: control.id, key: control.dataset.key, type: control.type,
    value: control.type === "checkbox" ? String(Number(control.checked)) : control.value,
    min: control.min, max: control.max, checked: control.checked,
    last: control.options?.[control.options.length - 1]?.value,
}))"""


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
            at_top = control["value"] == control["max"]
            element.fill(str(int(control["value"]) + (-1 if at_top else 1)))
        case _:
            element.fill("42")
    return event | {"value": element.input_value()}


@pytest.mark.parametrize("name", PAGES)
def test_each_control_gives_the_answer_that_python_gives(visit, name):
    page = visit(name)
    settle(page)
    for root in page.locator("[data-calculator]").all():
        spec = Spec.from_json(root.get_attribute("data-spec"))
        twin, worked = Session(spec.make_tree(), spec.id), set()
        while waiting := [
            control
            for control in root.evaluate(DESCRIBE)
            if control["id"] not in worked and control["type"] != "file"  # files have own tests
        ]:
            control = waiting[0]
            worked.add(control["id"])
            unfold(root)
            twin.handle([work(page, control)])
            settle(page)
            if control["key"].endswith("dice"):  # the twin's own dice fell otherwise
                typed = [c for c in root.evaluate(DESCRIBE) if c["type"] == "text"]
                twin.handle({"key": c["key"], "value": c["value"]} for c in typed)
            expected = page.evaluate(TEXT_OF, "".join(twin.fragments()))
            assert root.locator(".body").text_content() == expected, control["id"]
            assert "This calculator failed" not in expected
        assert worked
