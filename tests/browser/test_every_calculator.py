"""On each kind of page, each kind of control reaches Python, and the page shows Python's reply.

tests/publish/test_browser_python.py compares the replies with CPython's, for every control.
"""

import json

import pytest

from support.browsing import settle, unfold
from support.controls import FIRST, LAST
from support.editions import PAGES, TWINS
from support.pages import calculators_on

LISTEN_IN = """{
  for (const wish of ["book:go", "book:play"]) {
    addEventListener(wish, (event) => event.stopImmediatePropagation());
  }
  const send = Worker.prototype.postMessage;
  window.line = { replies: {} };
  Worker.prototype.postMessage = function (message) {
    const { ticket, address, request } = message;
    if (request?.events?.length) Object.assign(line, { address, event: request.events.at(-1) });
    const hear = ({ data }) => {
      if (data.ticket !== ticket) return;
      line.replies[address] = data.reply;
      this.removeEventListener("message", hear);
    };
    if (ticket) this.addEventListener("message", hear);
    send.call(this, message);
  };
}"""
LAST_EXCHANGE = """(root) => {
  const replied = document.createElement("template");
  replied.innerHTML = JSON.parse(line.replies[line.address]).html;
  return [line.event, replied.content.textContent, root.querySelector(".body").textContent];
}"""
CONTROLS = """(root) => [...root.querySelectorAll("[data-key]:enabled:not([type=file])")]
  .filter((control) => !(control.type === "radio" && control.checked))
  .filter((control) => !control.options || control.options.length > 1)
  .map((control) => ({
    id: control.id, key: control.dataset.key, visible: control.checkVisibility(),
    type: "number" in control.dataset ? "number" : control.type,
    value: control.value, max: control.max, checked: control.checked,
    other: [...(control.options ?? [])].findLast((option) => !option.selected)?.value,
  }))"""


@pytest.fixture(scope="module", autouse=True)
def listening_in(reader):
    page, *_ = reader
    page.add_init_script(LISTEN_IN)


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
            return event | {"value": control["value"]}
        case "select-one":
            element.select_option(control["other"])
            return event | {"value": control["other"]}
        case "range":
            element.press("ArrowLeft" if control["value"] == control["max"] else "ArrowRight")
            return event | {"value": element.input_value()}
    typed = str(int(control["value"]) + 1) if control["value"].isdigit() else "42"
    element.fill(typed)
    element.blur()  # a form's box reports only when it is let go
    return event | {"value": typed}


def untried(root, tried):
    """The controls of the kinds that have not been tried yet."""
    unfold(root)
    controls = root.evaluate(CONTROLS)
    assert [control["id"] for control in controls if not control["visible"]] == []
    return [control for control in controls if control["type"] not in tried]


@pytest.mark.parametrize("name", [page for page in PAGES if page not in TWINS])
def test_each_kind_of_control_reaches_python_and_its_reply_is_shown(visit, name):
    page = visit(name)
    settle(page)
    roots = page.locator("[data-calculator]:not([data-calculator=cell_widget])").all()
    ids = [json.loads(spec)["id"] for spec in calculators_on(name)]
    assert [root.get_attribute("id") for root in roots] == ids
    tried_in = {}
    for root in roots:
        tried = tried_in.setdefault(root.get_attribute("data-calculator"), set())
        while waiting := untried(root, tried):
            control = min(waiting, key=lambda one: (one["key"] not in FIRST, one["key"] in LAST))
            tried.add(control["type"])
            meant = work(page, control)
            settle(page)
            sent, replied, shown = root.evaluate(LAST_EXCHANGE)
            assert meant.items() <= sent.items(), control["id"]
            assert shown == replied, control["id"]
            assert "This calculator failed" not in shown
        assert tried
