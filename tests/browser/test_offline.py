"""The service worker: no network, and a republished edition. See also test_hosting.py."""

import pytest
from playwright.sync_api import expect

from support.browsing import answer, calculator, follow, press, settle
from support.editions import PAGES

CACHES = "caches.keys()"
FETCH = "(url) => fetch(url).then((response) => response.text())"


@pytest.fixture
def page(new_page):
    return new_page(service_workers="allow")


def save_for_offline(page, host, name):
    page.goto(host.url(name))
    expect(page.locator("footer")).to_contain_text("works offline")


def test_after_one_visit_the_whole_book_can_be_installed_and_works_with_no_network(page, host):
    save_for_offline(page, host, "reference/sources")
    browser = page.context.new_cdp_session(page)
    manifest = browser.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["scope"]) == ([], f"{host.origin}/rules/")
    objections = browser.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {objection["errorId"] for objection in objections} <= {"in-incognito"}

    host.close()
    browser.send("Network.clearBrowserCache")
    for name in PAGES:
        assert "<h1" in page.evaluate(FETCH, host.url(name)), name
    assert page.goto(host.url("search", "q=forte")).from_service_worker
    expect(page.locator("main .found")).to_contain_text("Skills, aptitudes and fortes")
    page.goto(f"{host.origin}/rules/?v=1&check_calculator.kind=sequra")
    expect(answer(calculator(page, "check_calculator"))).to_contain_text("Roll 12 or lower")
    follow(page, host.url("altreal/tracker"))
    press(calculator(page, "combat_tracker"), "Load example")
    expect(answer(page)).to_contain_text("IV 47: Ana")


def test_a_new_edition_replaces_the_old_whole_and_keeps_the_fight(page, host, republished):
    save_for_offline(page, host, "aeious/tracker")
    press(calculator(page, "period_tracker"), "Load example")
    old_caches = page.evaluate(CACHES)

    # While one file is still to be published, the old edition stays.
    host.sites["rules"], host.refused = republished, {"glossary.html"}
    failed = """async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        while (installing.state === "installing") await new Promise((go) => setTimeout(go, 50));
        return installing.state;
    }"""
    assert page.evaluate(failed) == "redundant"
    assert "An unofficial rulebook." in page.evaluate(FETCH, "check.html")

    # A reader who is busy is asked, and one who is not is moved on.
    host.refused = set()
    idle = page.context.new_page()
    idle.goto(host.url("reference/sources"))
    expect(idle.locator("footer")).to_contain_text("Second printing.")
    page.get_by_role("button", name="Reload").click()
    expect(page.locator("footer")).to_contain_text("Second printing.")
    settle(page)
    expect(answer(page)).to_contain_text("31 slots")
    new_caches = page.evaluate(CACHES)
    assert len(new_caches) == 1
    assert new_caches != old_caches
