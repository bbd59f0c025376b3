"""A tap in the library, on a sheet and in a tracker, with a full history, as the table grows."""

from statistics import median
from time import perf_counter

from aeious.table.characters import CHARACTER
from aeious.table.kinds import KINDS
from aeious.table.ledger.history import MOST_CHANGES
from bench.painting import timing_browser, timing_page
from bench.report import p95, table
from support.browsing import calculator, press, settle, unfold
from support.host import Host

GOAL_MS = 50
TAPS = """async (root, keys) => {
    const times = [];
    for (let n = 0; n < 10; n++) {
        for (const key of keys) {
            times.push(await timed(root, () => root.querySelector(`[data-key^=${key}]`).click()));
        }
    }
    return times;
}"""
MANY_CHANGES = """(root, changes) => {
    for (let n = 0; n < changes; n++) {
        root.querySelector(`[data-key^=${n % 2 ? "fewer" : "more"}]`).click();
    }
}"""


def measured(root, *keys):
    times = root.evaluate(TAPS, keys)
    verdict = "yes" if p95(times) <= GOAL_MS else "**no**"
    return [f"{median(times):.0f} ms", f"{p95(times):.0f} ms", verdict]


def opened(page, address, name):
    page.goto(address)
    settle(page)
    return calculator(page, name)


def turn_to(library, shelf):
    library.get_by_role("radio", name=shelf).first.check()
    settle(library.page)


def fill(library, characters):
    """One hero, foes for the rest, an encounter, and as many changes as the history holds."""
    unfold(library)
    foes = (f"Orc {n},22,55,16," for n in range(characters - 1))
    roster = "\n".join(["Name,IV,SC,Weapon base,Side", "Mira,40,70,14,Party", *foes])
    library.get_by_label("Type or paste a roster").fill(roster)
    press(library, "Import")
    turn_to(library, "Encounters")
    press(library, "Add")
    press(library, "Add this foe")
    library.evaluate(MANY_CHANGES, MOST_CHANGES)
    settle(library.page)
    assert "Saved." in library.get_by_role("status").first.inner_text()


def run(playwright, site):
    browser, host, rows = timing_browser(playwright), Host(rules=site), []
    most = KINDS[CHARACTER].most
    for characters in (most // 10, most):
        page, size = timing_page(browser), f"{characters:,}"
        fill(library := opened(page, host.url("altreal/library"), "altreal_library"), characters)
        rows.append(["Encounter", size, *measured(library, "more", "fewer"), ""])
        start = perf_counter()
        page.reload()
        settle(page)
        reloading = f"{perf_counter() - start:.1f} s"
        turn_to(library, "Bestiary")
        taps = measured(library, "on", "back", "row", "delete", "undo", "row")
        rows.append(["Library", size, *taps, reloading])
        sheet = opened(page, host.url("altreal/sheet"), "altreal_sheet")
        rows.append(["Sheet", size, *measured(sheet, "ph-down", "undo", "roll-0"), ""])
        tracker = opened(page, host.url("altreal/tracker"), "combat_tracker")
        press(tracker, "Add the party")
        rows.append(["Tracker", size, *measured(tracker, "library-add", "undo"), ""])
        page.context.close()
    table(["Page", "Characters", "Median tap", "p95", f"Within {GOAL_MS} ms", "Reload"], rows)
    host.close()
    browser.close()
