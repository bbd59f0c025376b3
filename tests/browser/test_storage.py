"""The table in a browser's storage: other tabs, storage that fails, and what 0.2 left there."""

import pytest
from playwright.sync_api import expect

from support.browsing import answer, calculator, follow, press, settle
from support.editions import SAMPLES

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# Release 0.2's database: each line is under [its journal, a rising number]. Gives all the lines.
AS_RELEASED = """(journals) => new Promise((resolve) => {
    const opening = indexedDB.open("aeious:/rules/", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("lines");
    opening.onsuccess = () => {
        const store = opening.result.transaction("lines", "readwrite").objectStore("lines");
        for (const [id, lines] of Object.entries(journals)) {
            lines.forEach((line, place) => store.put(line, [id, place + 1]));
        }
        const all = store.getAll();
        store.transaction.oncomplete = () => resolve(all.result);
    };
})"""


def open_tracker(page, host):
    page.goto(host.url("aeious/tracker"))
    return calculator(page, "period_tracker")


@pytest.fixture
def tracker(page, host):
    press(tracker := open_tracker(page, host), "Load example")
    return tracker


def test_two_tabs_follow_each_other_even_when_storage_is_cleared(page, host, tracker):
    press(tracker, "Next period")
    newer = open_tracker(page.context.new_page(), host)
    settle(newer.page)
    press(newer, "Next period")
    expect(answer(tracker)).to_contain_text("Period 3")

    page.evaluate(HIDE, True)
    press(newer, "Next period")
    newer.page.evaluate(HIDE, True)
    wipe = {"origin": host.origin, "storageTypes": "all"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", wipe)
    expect(answer(tracker)).to_contain_text("Period 3")
    page.evaluate(HIDE, False)  # the older tab is the first to write everything again
    expect(answer(tracker)).to_contain_text("Period 4")
    newer.page.close()
    page.reload()
    expect(answer(tracker)).to_contain_text("Period 4")


@pytest.mark.parametrize(
    ("method", "error", "message"),
    [
        ("IDBFactory.prototype.open", "SecurityError", "storage is unavailable"),
        ("IDBObjectStore.prototype.put", "QuotaExceededError", "storage is full"),
    ],
)
def test_storage_trouble_is_said_and_made_good_when_it_passes(page, host, method, error, message):
    page.add_init_script(
        f"""if (!sessionStorage.mended) {{
            const working = {method};
            {method} = () => {{ throw new DOMException("", "{error}"); }};
            window.mend = () => (sessionStorage.mended = {method} = working);
        }}"""
    )
    press(tracker := open_tracker(page, host), "Load example")
    expect(tracker.locator(".unsaved")).to_contain_text(message)
    expect(tracker).not_to_contain_text("Saved.")
    page.evaluate("void mend()")
    press(tracker, "Next period")
    expect(tracker.locator(".unsaved")).to_be_empty()
    page.reload()
    expect(answer(tracker)).to_contain_text("Period 2")


def test_saved_is_not_said_over_typing_that_is_not_saved(page, host):
    page.goto(host.url("aeious/sheet"))
    press(sheet := calculator(page, "aeious_sheet"), "Make my own copy")
    sheet.get_by_role("radio", name="Edit").check()
    box, saved = sheet.get_by_label("Offence"), sheet.get_by_text("Saved.", exact=True)
    for typed, is_saved in (("145", True), ("14x", False), ("150", True)):
        box.fill(typed)
        expect(saved).to_be_hidden()
        box.press("Enter")
        settle(page)
        expect(saved).to_be_visible(visible=is_saved)


def test_what_the_last_release_stored_opens_and_is_left_as_it_is(page, host):
    names = {"table:library": "library-1", "table:draft": "draft-1"}
    names["combat_tracker"] = "altreal-autosave-2"
    journals = {id: (SAMPLES / f"{names[id]}.jsonl").read_text().splitlines() for id in names}
    page.goto(host.url("altreal/library"))
    settle(page)
    assert "aeious:/rules/" not in str(page.evaluate("indexedDB.databases()"))
    stored = page.evaluate(AS_RELEASED, journals)
    page.evaluate(HIDE, False)
    expect(calculator(page, "altreal_library")).to_contain_text("Mira")
    follow(page, host.url("altreal/tracker"))
    expect(answer(calculator(page, "combat_tracker"))).to_contain_text("Ana attacks Bandit")
    assert page.evaluate(AS_RELEASED, {}) == stored
