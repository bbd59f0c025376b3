"""A tap on the library's page, and on a tracker, as the library grows tenfold."""

from statistics import median
from time import perf_counter

from aeious.table.library import MOST_RECORDS
from bench.painting import timing_browser, timing_page
from bench.report import p95, table
from support.browsing import calculator, press, settle, unfold
from support.host import Host

TAPS = """async (root, keys) => {
    const times = [];
    for (let n = 0; n < 10; n++) {
        for (const key of keys) {
            times.push(await timed(root, () => root.querySelector(`[data-key^=${key}]`).click()));
        }
    }
    return times;
}"""


def measured(root, *keys):
    times = root.evaluate(TAPS, keys)
    return [
        f"{median(times):.0f} ms",
        f"{p95(times):.0f} ms",
        "yes" if p95(times) <= 50 else "**no**",
    ]


def run(playwright, site):
    browser, host, rows = timing_browser(playwright), Host(rules=site), []
    for records in (MOST_RECORDS // 10, MOST_RECORDS):
        page = timing_page(browser)
        page.goto(host.url("altreal/library"))
        settle(page)
        library = calculator(page, "altreal_library")
        unfold(library)
        roster = "\n".join(f"Orc {n},22,55,16" for n in range(records))
        library.get_by_label("Type or paste a roster").fill(roster)
        press(library, "Import")
        start = perf_counter()
        page.reload()
        settle(page)
        reloading = f"{perf_counter() - start:.1f} s"
        library.get_by_role("radio", name="Bestiary").first.check()
        settle(page)
        taps = measured(library, "on", "back", "row", "delete", "undo", "row")
        rows.append(["Library", f"{records:,}", *taps, reloading])
        page.goto(host.url("altreal/tracker"))
        settle(page)
        tracker = calculator(page, "combat_tracker")
        press(tracker, "Add the party")
        rows.append(["Tracker", f"{records:,}", *measured(tracker, "library-add", "undo"), ""])
        page.context.close()
    table(["Page", "Records", "Median tap", "p95", "Within 50 ms", "Reload"], rows)
    host.close()
    browser.close()
