"""A tap on a tracker with 30 combatants, as its log grows tenfold."""

import tracemalloc
from statistics import median
from time import perf_counter

from aeious.fights import Fight
from bench.painting import timing_browser, timing_page
from bench.report import p95, table
from support.browsing import settle
from support.fights import ENGINES, long_fight
from support.host import Host

TAPS = """async (root) => {
    const times = [];
    for (let n = 0; n < 30; n++) {
        for (const key of ["next", "attack-go", "undo", "redo"]) {
            times.push(await timed(root, () => root.querySelector(`[data-key=${key}]`).click()));
        }
    }
    return times;
}"""


def memory_of(engine, saved):
    tracemalloc.start()
    fight = Fight(engine.GAME)
    fight.open(saved)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return held


def run(playwright, site):
    browser, host, rows = timing_browser(playwright), Host(rules=site), []
    for engine in ENGINES:
        for actions in (2000, 20_000):
            saved, page = long_fight(engine, actions).save().encode(), timing_page(browser)
            page.set_default_timeout(120_000)
            page.goto(host.url(f"{engine.GAME.name}/tracker"))
            file = {"name": "long.json", "mimeType": "application/json", "buffer": saved}
            page.locator("[data-key=open]").set_input_files(file)
            page.get_by_text("Opened the fight with").wait_for()
            start = perf_counter()
            page.reload()
            settle(page)
            reloading = perf_counter() - start
            times = page.locator("[data-calculator]").evaluate(TAPS)
            tap = [
                f"{median(times):.0f} ms",
                f"{p95(times):.0f} ms",
                "yes" if p95(times) <= 50 else "**no**",
            ]
            sizes = (f"{size / 1e6:.1f} MB" for size in (len(saved), memory_of(engine, saved)))
            rows.append([engine.GAME.name, f"{actions:,}", *tap, *sizes, f"{reloading:.1f} s"])
            page.context.close()
    table(["Game", "Log", "Median tap", "p95", "Within 50 ms", "File", "Memory", "Reload"], rows)
    host.close()
    browser.close()
