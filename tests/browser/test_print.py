"""The whole book in one document."""

import re
from collections import Counter

from bs4 import BeautifulSoup
from playwright.sync_api import expect

from aeious import AS_WRITTEN
from support.browsing import play

TOOLS = ("tracker", "library", "sheet", "forecast", "odds", "workbench", "table", "api")


def test_it_has_the_chapters_as_figures_and_no_tools(site):
    main = BeautifulSoup((site / "print.html").read_bytes(), "html.parser").main
    parts = [part["id"] for part in main.select(".part")]
    wanted = {"aeious.check", "altreal.screen", "aeious.aeious_blank_sheet", "reference.glossary"}
    assert wanted <= set(parts)
    assert [part for part in parts if part.split(".")[-1] in TOOLS] == []
    assert main.select(".part :is(form, input, select, button, .quiz, details:not([open]))") == []
    assert "Level: 20" in main.find(id="aeious.check").get_text()
    ids = Counter(one["id"] for one in main.select("[id]"))
    assert max(ids.values()) == 1
    links = {link["href"] for link in main.select("a[href]:not([href^=http])")}
    assert links - {f"#{one}" for one in ids} == set()


def test_one_game_prints_under_the_readers_rules(page, host):
    page.goto(host.url("aeious/check"))
    play(page, AS_WRITTEN.changed({"aeious.ceiling": 15}))
    page.get_by_role("link", name="Print the whole book").click()
    page.get_by_label("Games").select_option("aeious")
    assert page.url.endswith("print.html?game=aeious")
    expect(page.locator("main")).to_have_attribute("aria-busy", "false", timeout=90_000)
    expect(page.locator(".not-followed")).to_have_count(0)
    figure = page.locator("[id='aeious.check'] .on-page", has_text="Level: 20").first
    expect(figure).to_contain_text("Roll 15 or lower")

    page.emulate_media(media="print")
    expect(page.locator("[id='altreal.screen']")).to_be_hidden()
    expect(page.locator("[id='aeious.check'] > section > p").first).to_be_visible()
    parts = page.locator(".part:visible").count()
    sheets = len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4")))
    assert parts + 2 <= sheets <= 4 * parts


def test_a_page_prints_with_no_browser_menu(visit):
    page = visit("aeious/check")
    page.evaluate("() => { window.prints = 0; window.print = () => window.prints++; }")
    page.locator("footer").get_by_role("button", name="Print this page").click()
    assert page.evaluate("window.prints") == 1
