"""The answers prepared at build time, which serve until Python is up."""

import gzip
import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

from aeious_widgets.browser import forget, respond
from support.browsing import answer, calculator, settle
from support.editions import CHAPTERS, PAGES

# The page's own reader of the tables, once it has every file.
PREPARED_REPLIES = """async ([root, requests]) => {
    const script = document.querySelector("script[src$='page.js']").src;
    const { PreparedAnswers } = await import(script);
    let [answers, left] = [undefined, root.dataset.prepared.split(" ").length];
    await new Promise((resolve) => {
        const arrived = () => --left || resolve();
        (answers = new PreparedAnswers(root.dataset)).addEventListener("more", arrived);
    });
    return requests.map(({ link, events }) => answers.reply(link, events));
}"""

# A move makes a rule set, whose id only the reader's own Python can know.
OWN_SETS = re.compile(r'<div id="\w+--set--field".*?</div>')


def live_reply(spec, request):
    reply = json.loads(respond("twin", json.dumps({"spec": spec, **request})))
    forget("twin")
    return {"link": reply["link"], "html": OWN_SETS.sub("", reply["html"])}


@pytest.fixture(scope="module")
def no_python(reader):
    page, host, _ = reader
    page.add_init_script("delete window.WebAssembly")
    return page, host


@pytest.mark.parametrize("name", ["index", *CHAPTERS, "aeious/workbench", "altreal/workbench"])
def test_moves_are_answered_as_python_answers_them(no_python, site, name):
    page, host = no_python
    page.goto(host.url(name))
    roots, dice = page.locator("[data-prepared]").element_handles(), Random(name)
    assert roots
    for root in roots:
        requests = [{"link": {}, "events": []}]
        for file in root.get_attribute("data-prepared").split():
            table = json.loads(gzip.decompress((site / "_static/prepared" / file).read_bytes()))
            for key, moves in table["moves"].items():
                start = dice.choice(table["states"][: len(moves)])["link"]
                events = [{"key": key, "value": dice.choice(list(moves))} for _ in range(2)]
                requests.append({"link": start, "events": events})
        live = [live_reply(root.get_attribute("data-spec"), request) for request in requests]
        assert page.evaluate(PREPARED_REPLIES, [root, requests]) == live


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
    check.get_by_label("Level, exact").fill("1500")
    expect(page).to_have_url(re.compile(r"(?=.*level=1500)(?=.*kind=omega)"))
    expect(check).not_to_have_attribute("data-stale", "waiting")
    check.get_by_label("Level, exact").fill("1501")
    expect(check).to_have_attribute("data-stale", "waiting")
    check.get_by_role("button", name="Reset").click()
    expect(answer(check)).to_contain_text("Roll 20 or lower")
    expect(check.get_by_role("radio", name="Skill")).to_be_checked()
    assert check.get_attribute("data-stale") is None


def test_an_example_answers_before_python_and_python_then_agrees(page, host):
    host.held.add("start.bin")
    page.goto(host.url("aeious/check"))
    example = calculator(page, "worked_example")
    example.get_by_role("slider").fill("64")
    expect(answer(example)).to_contain_text("Roll 64 or lower")
    assert example.get_attribute("data-state") == "loading"
    assert example.get_attribute("data-stale") is None
    prepared = example.locator(".body").inner_text()
    host.released.set()
    settle(page)
    assert example.locator(".body").inner_text() == prepared


def test_only_a_page_with_a_calculator_loads_the_runtime(site):
    texts = [(site / f"{name}.html").read_text() for name in PAGES]
    assert {("data-calculator" in text, "/page.js" in text) for text in texts} == {
        (True, True),
        (False, False),
    }
