"""Links are followed within the document, and behave as the browser's own do."""

import re

from playwright.sync_api import expect

from support.browsing import answer, calculator, follow, press, settle


def go(page, *steps):
    for title in steps:
        page.locator("#menu").get_by_text(title, exact=True).click()
    expect(page.locator("h1")).to_contain_text(title)


def test_one_python_serves_a_tab_and_back_finds_everything_in_place(page, host):
    page.goto(host.url("reference/sources"))
    assert not any("/live-" in path for path in host.requests)
    go(page, "AEIOUS", "Learn AEIOUS", "The percentile check")
    check = calculator(page, "check_calculator")
    check.get_by_label("Level, exact").fill("77")
    check.get_by_text("Modifier and Luck").click()
    settle(page)
    link = page.locator("main").get_by_role("link", name="high-level expertise").last
    link.scroll_into_view_if_needed()
    top = page.evaluate("scrollY")
    link.click()
    expect(page).to_have_url(host.url("aeious/expertise"))
    expect(page).to_have_title(re.compile("High-level expertise"))
    expect(page.locator("h1")).to_be_focused()
    assert page.evaluate("scrollY") == 0
    go(page, "AltReal", "The Success Chart")
    assert page.locator("html").get_attribute("data-part") == "altreal"

    page.go_back()
    page.go_back()
    expect(answer(check)).to_contain_text("Roll 77 or lower")
    assert page.evaluate("scrollY") == top > 500
    expect(check.get_by_role("slider", name="Luck")).to_be_visible()
    assert sum(path.endswith("/worker.js") for path in host.requests) == 1
    page.reload()
    settle(page)
    assert page.evaluate("scrollY") == top
    page.go_forward()
    expect(page.locator("h1")).to_contain_text("High-level expertise")


def test_a_link_to_a_place_targets_it_and_a_missing_page_is_the_browsers(page, host):
    page.goto(host.url("aeious/screen"))
    follow(page, host.url("reference/glossary") + "#term-Free-Dodge")
    expect(page.locator(":target")).to_contain_text("Free Dodge")
    expect(page.locator(":target")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("h1")).to_contain_text("GM screen")
    host.refused.add("sources.html")
    page.locator("#menu").get_by_text("Reference", exact=True).click()
    with page.expect_navigation() as navigation:
        page.locator("#menu a[href$='sources.html']").click()
    assert navigation.value.status == 404


def test_on_a_slow_host_the_last_link_wins_and_a_tap_before_it_is_kept(page, host):
    page.goto(host.url("aeious/tracker"))
    tracker = calculator(page, "period_tracker")
    press(tracker, "Load example")
    host.held.add("glossary.html")
    page.get_by_role("button", name="Menu", exact=True).click()
    page.locator("#menu").get_by_text("Reference", exact=True).click()
    page.locator("#menu a[href$='glossary.html']").click()
    expect(page.locator("html")).to_have_class(re.compile("travelling"))
    page.evaluate(
        """() => {
            document.querySelector("[data-key=next]").click();
            document.querySelector("#menu a[href$='check.html']").click();
        }"""
    )
    expect(page.locator("h1")).to_contain_text("The percentile check")
    host.released.set()
    page.go_back()
    expect(answer(tracker)).to_contain_text("Period 2")


def test_a_page_in_the_back_forward_cache_holds_no_python_and_comes_back_live(page, host):
    page.goto(host.url("aeious/check"))
    settle(page)
    with page.workers[0].expect_event("close"):
        page.goto(f"{host.origin}/rules/_static/licences.txt")
    page.evaluate("history.back()")
    check = calculator(page, "check_calculator")
    check.get_by_label("Level, exact").fill("1234")
    expect(answer(check)).to_contain_text("Roll 91 or lower")
