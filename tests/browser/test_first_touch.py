"""The answers prepared at build time, and the one runtime that pages share."""

import json

import pytest
from playwright.sync_api import expect

from support.browsing import answer, calculator, settle
from support.editions import CHAPTERS, PAGES

# Asks a worker of its own for every stop, so as to get exactly what a live page would be sent.
LIVE_ANSWERS = """async ([root, stops]) => {
    const script = document.querySelector("script[src$='page.js']").src;
    const { Connection } = await import(new URL("connection.js", script));
    const connection = new Connection();
    await new Promise((resolve) => {
        connection.addEventListener("status", ({ detail }) => detail.ready && resolve());
        connection.connect();
    });
    await connection.ask("twin", { spec: root.dataset.spec, link: {}, events: [] });
    const answers = {};
    for (const value of stops.reverse()) {
        const events = [{ key: root.dataset.lead, value }];
        answers[value] = await connection.ask("twin", { events });
    }
    return answers;
}"""


@pytest.mark.parametrize("name", ["index", *CHAPTERS])
def test_every_prepared_answer_is_the_live_one(visit, site, name):
    page = visit(name)
    roots = page.locator("[data-lead]").element_handles()
    assert roots
    for root in roots:
        table = json.loads(
            (site / "_static/prepared" / root.get_attribute("data-prepared")).read_bytes()
        )
        prepared = {
            stop: {"link": it["link"], "html": "".join(table["fragments"][n] for n in it["places"])}
            for stop, it in table["stops"].items()
        }
        track = root.query_selector("[type=range]")
        assert (
            len(prepared) == int(track.get_attribute("max")) - int(track.get_attribute("min")) + 1
        )
        assert page.evaluate(LIVE_ANSWERS, [root, list(prepared)]) == prepared


@pytest.fixture
def waiting(page, host):
    """Opens the Success Chart while Python cannot finish loading."""
    host.held.add("start.bin")

    def open_chart(query=""):
        page.goto(host.url("altreal/chart", query))
        return calculator(page, "chart_calculator")

    return open_chart


def test_the_lead_slider_answers_until_another_input_changes(waiting, host):
    chart = waiting()
    chart.get_by_role("slider", name="SC").fill("157")
    expect(answer(chart)).to_contain_text("01–97 succeeds")
    expect(chart.get_by_label("SC, exact")).to_have_value("157")
    assert (chart.get_attribute("data-state"), chart.get_attribute("data-stale")) == (
        "loading",
        None,
    )
    chart.get_by_label("Your roll").fill("94")
    chart.get_by_role("slider", name="SC").fill("124")
    expect(chart).to_have_attribute("data-stale", "waiting")
    host.released.set()
    settle(chart.page)
    expect(answer(chart)).to_contain_text("01–96 succeeds96% chance. 94 is grade D")


def test_a_link_with_another_input_waits_and_is_then_answered(waiting, host):
    expect(answer(waiting("v=1&chart_calculator.sc=200"))).to_contain_text("01–00 succeeds")
    chart = waiting("v=1&chart_calculator.modifier=-20")
    chart.get_by_role("slider", name="SC").fill("100")
    expect(chart).to_have_attribute("data-stale", "waiting")
    expect(answer(chart)).not_to_contain_text("01–95")
    host.released.set()
    expect(answer(chart)).to_contain_text("01–80 succeeds")


def test_the_lead_slider_serves_where_webassembly_is_off(page, host):
    page.add_init_script("delete window.WebAssembly")
    page.goto(host.url("aeious/check"))
    check = calculator(page, "check_calculator")
    check.get_by_role("slider", name="Level").fill("64")
    expect(answer(check)).to_contain_text("Roll 64 or lower")
    expect(check).to_contain_text("WebAssembly is off")
    check.get_by_role("radio", name="Omega").check()
    expect(check).to_have_attribute("data-stale", "waiting")
    check.get_by_role("button", name="Reset").click()
    expect(answer(check)).to_contain_text("Roll 20 or lower")
    expect(check.get_by_role("radio", name="Skill")).to_be_checked()
    assert check.get_attribute("data-stale") is None


@pytest.mark.parametrize(("script", "starts"), [("", 1), ("delete window.SharedWorker", 2)])
def test_pages_share_one_python_or_else_start_their_own(page, host, script, starts):
    host.preludes["worker.js"] = "fetch('started', { cache: 'no-store' });"
    page.add_init_script(script)
    for name in ("aeious/check", "aeious/powers"):
        page.goto(host.url(name))
        settle(page)
    assert sum(path.endswith("/started") for path in host.requests) == starts


def test_only_a_page_with_a_calculator_loads_the_runtime(site):
    texts = [(site / f"{name}.html").read_text() for name in PAGES]
    assert {("data-calculator" in text, "_static/live-" in text) for text in texts} == {
        (True, True),
        (False, False),
    }
