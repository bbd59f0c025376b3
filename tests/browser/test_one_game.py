"""The cover asks which game a reader plays, and the frame then leads with it."""

import re
from contextlib import closing

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from support.browsing import answer, calculator, follow, press, small_targets
from support.editions import PAGES
from support.host import Host
from support.warm import build

SMALL_PHONE = {"width": 375, "height": 667}
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("blocked", "SecurityError"); },
})"""


def games_in_menu(page):
    return page.locator("#menu > [data-for]").evaluate_all(
        """(parts) => [...new Set(parts
            .filter((part) => getComputedStyle(part).display !== "none")
            .map((part) => part.dataset.for))]"""
    )


def test_the_choice_leads_on_and_every_tab_and_page_follows_it(new_page, host):
    page = new_page(viewport=SMALL_PHONE)
    page.context.add_init_script("delete window.WebAssembly")
    other = page.context.new_page()
    other.goto(host.url("reference/sources"))
    page.goto(host.url("index"))
    assert (page.locator("html").get_attribute("data-game"), games_in_menu(page)) == (None, [])
    page.locator("main").get_by_role("button", name="AltReal").dblclick()
    first = page.locator("#altreal").get_by_role("link", name="Make a first character")
    expect(first).to_be_in_viewport(ratio=1)
    expect(other.locator("html")).to_have_attribute("data-game", "altreal")
    assert games_in_menu(other) == ["altreal"]
    expect(page.locator(".turn .next:visible")).to_have_attribute("href", re.compile("^altreal/"))
    first.click()
    expect(page).to_have_url(host.url("altreal/first-character"))

    page.get_by_role("button", name="Menu", exact=True).click()
    assert page.locator("#menu").evaluate("(menu) => menu.scrollHeight") <= 667
    assert [small for small in small_targets(page) if "reference internal" in small] == []
    follow(page, host.url("aeious/odds"))
    assert games_in_menu(page) == ["aeious"]
    page.get_by_role("button", name="Menu", exact=True).click()
    expect(page.locator("#menu a.current")).to_be_in_viewport()
    follow(page, host.url("reference/glossary"))
    assert games_in_menu(page) == ["altreal"]
    page.go_back()
    expect(page.locator("html")).to_have_attribute("data-shown-game", "aeious")
    expect(page.locator("html")).to_have_attribute("data-game", "altreal")

    host.refused.add("game.js")  # so only the script that runs before the first paint can do it
    other.reload()
    assert games_in_menu(other) == ["altreal"]


def test_with_storage_blocked_the_choice_lasts_from_page_to_page(page, host):
    page.add_init_script(BLOCK_STORAGE)
    page.goto(host.url("reference/sources"))
    page.locator("#menu").get_by_role("button", name="AltReal").click()
    follow(page, host.url("reference/glossary"))
    assert games_in_menu(page) == ["altreal"]


def test_with_no_script_the_menu_leads_to_a_game(new_page, host):
    page = new_page(java_script_enabled=False)
    page.goto(host.url("reference/sources"))
    page.locator("#menu").get_by_role("link", name="AltReal", exact=True).click()
    expect(page.locator("#menu").get_by_text("The Success Chart")).to_be_visible()
    expect(page.locator("#menu").get_by_text("Learn AEIOUS")).to_be_hidden()


def test_the_cover_rolls_and_takes_an_earlier_link(page, host):
    inputs = "check_calculator.level=350&check_calculator.kind=sequra&chart_calculator.modifier=21"
    page.goto(host.url("index", f"v=1&{inputs}"))
    expect(answer(calculator(page, "check_calculator"))).to_contain_text("Roll 70 or lower")
    chart = calculator(page, "chart_calculator")
    expect(answer(chart)).to_contain_text("01–60 succeeds")
    press(chart, "Roll the dice")
    expect(answer(chart)).to_contain_text(re.compile(r"\d\d (is|fails)"))


@pytest.mark.parametrize(("game", "other"), [("aeious", "altreal"), ("altreal", "aeious")])
def test_previous_and_next_never_cross_to_the_other_game(site, game, other):
    for name in (name for name in PAGES if name.startswith(f"{game}/")):
        html = (site / f"{name}.html").read_text(encoding="utf-8")
        turns = BeautifulSoup(html[html.index("<footer") :], "html.parser").select(".turn a")
        assert [other in link["href"] for link in turns] == [False, False], name


@pytest.mark.slow
def test_an_edition_with_one_games_pages_asks_nothing_and_finds_its_house_rules(page, tmp_path):
    files = {
        "_config.yml": "",
        "_toc.yml": "format: jb-book\nroot: book/index\nchapters:\n- file: book/altreal/play\n"
        "- file: book/reference/edition\n",
        "house-rules.toml": 'format = 3\n[[weapons]]\nname = "Halberd"\nbase = 23\n',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "book").mkdir()
    built = build(tmp_path)
    assert built.returncode == 0, built.stderr
    with closing(Host(rules=tmp_path / "_build" / "site")) as host:
        page.add_init_script("localStorage['aeious:/rules/:game'] = 'aeious'")
        page.goto(host.url("index"))
        assert page.locator("html").get_attribute("data-game") is None
        assert "AEIOUS" not in page.locator(".spread").text_content()
        expect(page.locator(".ways-in li:visible")).to_have_text([re.compile("^Watch")])
        page.goto(host.url("search", "q=halberd"))
        expect(page.locator("main .found li")).to_have_text([re.compile("House rule.*: 23")])
        page.locator("main .found a").click()
        expect(page.locator(":target")).to_contain_text("Halberd")
