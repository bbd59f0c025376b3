"""Search, asked as a reader asks it."""

import re
from dataclasses import replace

from bs4 import BeautifulSoup
from playwright.sync_api import expect

from aeious import AS_WRITTEN
from aeious.settings.content import RuleInWords
from aeious_publish.sphinx.sections import sections_of
from support.browsing import answer, calculator, play, settle, small_targets, watch
from support.editions import CHAPTERS

# Read off the rules, and not off the search: the chapters that teach each of the glossary's terms.
TAUGHT_IN = {
    "aeious/check": "check, d10, d100, percentile dice, GM, modifier, ceiling, divisor, level, "
    "Luck, RAD, Rules ADvocate, target",
    "aeious/expertise": "expertise, functional level, improvement, mode-up",
    "aeious/skills": "aptitude, forte, Skill, specialisation",
    "aeious/combat": "attack form, minuses, Combo, offence and defence, transevasion, Hits",
    "aeious/periods": "A#, Action Slot, arcaneO, e#, Efficiency number, Full action, turn, SAVE, "
    "Movement Rate, period, Reflex action, Special action, Tertiary attribute",
    "aeious/powers": "activation, Chion, form, Normal Mode, Optimum Form, Ultimum Form, FULL, "
    "REFLEX, SPECIAL, IA, Innate Ability, Intrinsic Alpha, Kh\u2019I, Omega, power, racial power, "
    "Sequra",
    "altreal/chart": "critical, fumble, grade, pattern method, SC, Success Chart",
    "altreal/above-100": "key number",
    "altreal/action": "actor, Adrenaline Rush, Berzerkers, Desperation Table, Fear Reactions, "
    "aider, armor, AST, called shot, crit, DB, defender, location roll, OST, Quality, "
    "Skill/Spell Sequence, starter tables",
    "altreal/defence": "AGL, evade, evasion, FD, Free Dodge, FP, free action, FS",
    "altreal/health": "coma, first aid, Instant Death, MH, monitor, PH, PR",
    "altreal/loop": "combat time, held action, instant, inst, IV, per-instant damage, ladder",
    "altreal/no-charts": "Background roll, extraordinary attribute, INS, INT, KIN, WPR, "
    "psi attribute",
}
CHAPTER_OF = {term: page for page, terms in TAUGHT_IN.items() for term in terms.split(", ")}
SHOWN = """(list) => ({
    defined: [...list.querySelectorAll(".definition p")].map((one) => one.textContent),
    sections: [...list.querySelectorAll("li")].map((one) => ({
        url: one.querySelector("a").href.split("/rules/")[1],
        title: one.querySelector("strong").textContent,
        excerpt: one.querySelector("p").textContent,
        marked: [...one.querySelectorAll("mark")].map((mark) => mark.textContent),
    })),
})"""


def ask(page, words, where="main"):
    page.locator(f"{where} .finder input").fill(words)
    found = page.locator(f"{where} .found")
    expect(found).to_have_attribute("data-query", words)
    return found.evaluate(SHOWN)


def glossary(site):
    html = (site / "reference" / "glossary.html").read_text(encoding="utf-8")
    for name in BeautifulSoup(html, "html.parser").select(".glossary dt"):
        term = re.sub(r" \(.*", "", name.find(string=True))
        yield term, " ".join(name.find_next_sibling("dd").text.split())


def test_every_term_has_its_definition_and_then_the_chapter_that_teaches_it(visit, site):
    page, terms, astray = visit("search"), list(glossary(site)), {}
    assert {term for term, _ in terms} == CHAPTER_OF.keys()
    for term, meaning in terms:
        found = ask(page, term)
        assert meaning in found["defined"], term
        first = [section["url"] for section in found["sections"][:3]]
        chapter = f"{CHAPTER_OF[term]}.html"
        if not any(url.startswith(chapter) for url in first):
            astray[term] = first
    assert astray == {}


def test_words_match_as_a_reader_means_them(visit):
    page = visit("search")
    for words in ("e#", "A#", "OST", "157", "183"):
        sections = ask(page, words)["sections"]
        assert sections
        for section in sections:
            assert words.lower() in f"{section['title']} {section['excerpt']}".lower(), section
            assert not any("cost" in word for word in section["marked"])
    for one, other in (
        ("armour", "armor"),
        ("defense", "defence"),
        ("specialization", "specialisation"),
        ("maneuver", "manoeuvre"),
        ("fórte", "forte"),
        ("Kh'I", "Kh\u2019I"),
    ):
        assert ask(page, one) == ask(page, other) != {"defined": [], "sections": []}
    assert any("defence" in one["title"].lower() for one in ask(page, "defense")["sections"])
    assert not any("print.html" in one["url"] for one in ask(page, "dodge")["sections"])
    for words in ("ostrich", "<img src=x onerror=alert(1)>", "(*"):
        assert ask(page, words) == {"defined": [], "sections": []}
        expect(page.locator("main .results")).to_contain_text(f"Nothing matches “{words}”")


def test_a_phone_searches_from_a_chapter_by_keyboard_and_keeps_its_python(new_page, host):
    page = new_page(viewport={"width": 375, "height": 667})
    faults, workers = watch(page, host), []
    page.on("worker", lambda worker: workers.append(worker))
    page.goto(host.url("aeious/check"))
    settle(page)
    assert [path for path in host.requests if "search" in path] == ["/rules/_static/search.js"]
    page.get_by_role("link", name="Search", exact=True).click()
    expect(page.get_by_role("searchbox")).to_be_focused()
    first = ask(page, "Free Dodge", ".masthead")["sections"][0]
    assert "Free Dodge" in first["title"]
    assert not re.search(r"\d{6}", page.locator(".masthead .found").inner_text())
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert small_targets(page) == []
    page.keyboard.press("Escape")
    expect(page.get_by_role("searchbox")).to_have_count(0)
    for key in ("Control+k", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url(f"**/{first['url']}")

    page.set_viewport_size({"width": 1280, "height": 720})
    assert ask(page, "e#", "#menu")["defined"]
    page.keyboard.press("Enter")
    page.wait_for_url(host.url("search", "q=e%23"))
    results = page.locator("main .results")
    expect(results).to_contain_text("Efficiency number")
    expect(results).not_to_contain_text("under your rules")
    play(page, replace(AS_WRITTEN, aeious=replace(AS_WRITTEN.aeious, ceiling=80)))
    expect(results).to_contain_text("may differ under your rules")
    assert (len(workers), faults) == (1, [])


def test_no_excerpt_holds_a_hidden_label(site):
    for name in CHAPTERS:
        html = (site / f"{name}.html").read_text(encoding="utf-8")
        text = " ".join(section.text for section in sections_of(html))
        assert re.findall(r"\b(?!d10\b|d100\b|d20\b)[A-Za-z]+\d\d+|\b(SC SC)", text) == [], name


def test_results_lead_with_the_chosen_game_and_with_the_house_rules_in_force(page, host):
    page.add_init_script("localStorage['aeious:/rules/:game'] = 'altreal'")
    page.goto(host.url("search"))

    def games(found):
        return {one["url"].split("/")[0] for one in found["sections"]} & {"aeious", "altreal"}

    assert games(ask(page, "Sequra")) == {"aeious"}
    assert games(ask(page, "dodge")) == {"altreal"}
    page.get_by_role("button", name="in AEIOUS").click()
    page.wait_for_url("**game=aeious")
    page.reload()
    expect(page.locator(".found li a").first).to_have_attribute("href", re.compile("/aeious/"))

    own = RuleInWords("aeious", "<b>Mounts</b>", "A wyvern carries 1,250 pounds.")
    play(page, replace(AS_WRITTEN.changed({"aeious.ceiling": 83}), rules_in_words=(own,)))
    for words, title in (("wyvern", own.title), ("1250", own.title), ("ceiling 83", "Ceiling")):
        assert ask(page, words)["sections"][0]["title"] == title
    assert ask(page, "wyvern")["sections"][0]["marked"] == ["wyvern"]
    play(page, AS_WRITTEN)
    expect(page.locator("main .results")).to_contain_text("Nothing matches")


def test_a_hit_on_the_open_page_resets_no_calculator(page, host):
    page.goto(host.url("aeious/check"))
    check = calculator(page, "check_calculator")
    check.get_by_label("Level, exact").fill("77")
    expect(page).to_have_url(re.compile("level=77"))
    page.evaluate("window.before = document.querySelector('main')")
    for words, hit in (("Luck", "check.html#"), ("percentile check", "check.html#content")):
        ask(page, words, "#menu")
        page.locator(f"#menu .found a[href*='{hit}']").first.click()
        expect(page).to_have_url(re.compile(r"level=77#\w"))
        expect(page.locator(":target")).to_be_in_viewport()
    page.go_back()
    expect(answer(check)).to_contain_text("Roll 77 or lower")
    assert page.evaluate("before.isConnected")
