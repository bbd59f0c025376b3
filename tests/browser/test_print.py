"""The whole book in one document."""

import re
from collections import Counter
from dataclasses import replace

from bs4 import BeautifulSoup
from playwright.sync_api import expect

from aeious import AS_WRITTEN
from aeious.settings import aeious_notes as notes
from aeious.settings.content import RuleInWords
from support.browsing import play
from support.proofreading import PROOFREAD

TOOLS = ("tracker", "library", "sheet", "forecast", "odds", "workbench", "table", "api")
# A character may tap Luck or Chions.
FOR_A_SCREEN = re.compile(
    r"\b(?:[Dd]rag|[Cc]lick|[Ss]lider|Try it|(?:Work out|Spread) any"
    r"|[Tt]ap (?:a|an|it|one|any|to))\b.{0,40}"
)
WOUNDS = RuleInWords(
    game="aeious",
    title="Wounds",
    text="Mark a box for each blow." + " Heal a box each night." * 150,  # taller than a column
    chapter="aeious/check",
    fills=notes.NO_DAMAGE.id,
)


def test_it_has_the_chapters_as_figures_and_no_tools(site):
    main = BeautifulSoup((site / "print.html").read_bytes(), "html.parser").main
    parts = [part["id"] for part in main.select(".part")]
    wanted = {"aeious.check", "altreal.screen", "aeious.aeious_blank_sheet", "reference.glossary"}
    assert wanted <= set(parts)
    assert main.find(id="altreal.first-character").select(".ready-made")
    assert [part for part in parts if part.split(".")[-1] in TOOLS] == []
    assert main.select(".part :is(form, input, select, button, .quiz, details:not([open]))") == []
    assert "Roll 45 or lower" in main.find(id="aeious.check").get_text()
    ids = Counter(one["id"] for one in main.select("[id]"))
    assert max(ids.values()) == 1
    links = {link["href"] for link in main.select("a[href]:not([href^=http])")}
    assert links - {f"#{one}" for one in ids} == set()


def test_nothing_in_it_is_meant_for_a_screen(site):
    main = BeautifulSoup((site / "print.html").read_bytes(), "html.parser").main
    for part in main.select(".part"):
        assert FOR_A_SCREEN.findall(part.get_text(" ")) == [], part["id"]
        figures = [one.get_text() for one in part.select(".on-page")]
        assert len(figures) == len(set(figures)), part["id"]
        for heading in part.select("section > :is(h2, h3)"):
            assert heading.parent.get_text(strip=True) != heading.get_text(strip=True)


def test_the_readers_game_is_laid_out_in_pages_under_their_rules(page, host):
    page.add_init_script("window.prints = []; window.print = () => prints.push(document.title)")
    page.goto(host.url("aeious/check"))
    play(page, replace(AS_WRITTEN.changed({"aeious.divisors.skill": 3}), rules_in_words=(WOUNDS,)))
    page.evaluate("document.documentElement.dataset.game = 'aeious'")
    page.get_by_role("link", name="Print the whole book").click()
    expect(page.locator("main")).to_have_attribute("data-pages", "waiting")
    expect(page.get_by_label("Games")).to_have_value("aeious")
    page.get_by_role("button", name="Print or save as PDF").dblclick()
    assert page.evaluate("prints.length") == 0
    expect(page.locator("main")).to_have_attribute("data-pages", "ready", timeout=120_000)
    assert page.evaluate("prints.length") == 1

    pages = page.frame_locator(".proofs iframe").locator(".pagedjs_pages")
    book = BeautifulSoup(pages.inner_html(), "html.parser")
    assert book.select(".not-followed, [id='altreal.screen']") == []
    assert "Roll 15 or lower" in book.select_one("[data-source='aeious/check'] .on-page").get_text()
    for link in book.select(".book-contents a"):
        start = book.find(id=link["href"][1:]).find_parent(class_="pagedjs_page")
        assert link.select_one(".page-number").get_text() == start["data-page-number"]
    assert book.select("[data-source='aeious/play'] .chapter .page-number")
    index = {entry.contents[0]: entry for entry in book.select(".book-index li")}
    for term, chapter in (("Chion", "powers"), ("expertise", "expertise")):
        assert any(chapter_of(book, link) == f"aeious/{chapter}" for link in index[term]("a"))
    assert page.evaluate(PROOFREAD) == {}
    chapters = "".join(part.get_text() for part in book.select(".part:not(.one-sheet)"))
    assert chapters.count("Mark a box for each blow.") == 1
    assert chapters.count("Heal a box each night.") == 150
    assert "Wounds: see above" in chapters
    assert chapters.count(notes.LUCK.why) == 1
    for paper in ("A4", "Letter"):
        assert sheets(page, paper) == len(book.select(".pagedjs_page"))


def test_the_other_games_book_passes_the_proofreader(page, host):
    page.goto(host.url("print", "game=altreal"))
    expect(page.locator("main")).to_have_attribute("data-pages", "ready", timeout=120_000)
    assert page.evaluate(PROOFREAD) == {}
    pages = page.frame_locator(".proofs iframe")
    expect(pages.locator(".one-sheet")).to_have_count(2)

    pages.locator(".in-columns p").first.evaluate("(one) => one.remove()")
    pages.locator(".page-number").first.evaluate("(one) => one.textContent = 99")
    pages.locator(".in-columns tr").last.evaluate("(one) => one.style.height = '300mm'")
    assert {"lost", "wrongNumber", "spilt"} <= set(page.evaluate(PROOFREAD))


def chapter_of(book, link):
    return book.find(id=link["href"][1:]).find_parent("article")["data-source"]


def sheets(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def test_it_prints_without_the_library(new_page, host):
    page = new_page(service_workers="block")
    page.route("**/paged.min.js*", lambda route: route.abort())
    page.goto(host.url("print", "game=altreal"))
    expect(page.locator(".print-status")).to_contain_text("could not be numbered")
    expect(page.locator("[id='altreal.screen']")).to_be_visible()
    page.get_by_label("Games").select_option("aeious")
    assert page.url.endswith("print.html?game=aeious")
    expect(page.locator("[id='altreal.screen']")).to_be_hidden()
    expect(page.locator("main")).to_have_attribute("data-pages", "failed")
    parts = page.locator(".part:visible").count()
    assert parts + 2 <= sheets(page, "A4") <= 4 * parts


def test_a_page_prints_with_no_browser_menu(visit):
    page = visit("aeious/check")
    page.evaluate("() => { window.prints = 0; window.print = () => window.prints++; }")
    page.locator("footer").get_by_role("button", name="Print this page").click()
    assert page.evaluate("window.prints") == 1
    page.emulate_media(media="print")
    assert FOR_A_SCREEN.findall(page.locator("main").inner_text()) == ["Work out any check"]
    expect(page.locator(".why-link:visible, [type=range]:visible")).to_have_count(0)
