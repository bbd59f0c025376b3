"""The design bench in a browser, with four heroes against six foes."""

from statistics import median
from time import perf_counter

from playwright.sync_api import expect

from aeious.settings.ruleset import GAMES
from bench.painting import timing_browser, timing_page
from bench.report import goal, goals, p95
from support.browsing import calculator, settle
from support.host import Host

MOVES, PATIENCE = 8, 120_000
MOVE = """async (slider) => {
    const root = slider.closest("[data-calculator]");
    const shows = (words) => new Promise((resolve) => {
        new MutationObserver((_, observer) => {
            if (!words.test(root.textContent)) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        }).observe(root, { subtree: true, childList: true, characterData: true });
    });
    const times = [shows(/from the first [\\d,]+ of/), shows(/from 2,000 simulated fights/)];
    const start = performance.now();
    slider.stepDown();
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    return Promise.all(times);
}"""


def seconds_until_done(bench, choice):
    start = perf_counter()
    bench.get_by_role("radio", name=choice, exact=True).check()
    expect(bench.locator(".runner")).to_contain_text("Working", timeout=PATIENCE)
    expect(bench.locator(".runner")).to_contain_text("Done", timeout=PATIENCE)
    return perf_counter() - start


def measured(page, host, game):
    page.goto(host.url(f"{game}/workbench"))
    settle(page)
    bench = calculator(page, f"{game}_workbench")
    bench.get_by_label("Number of foes, exact").fill("6")
    expect(bench).to_contain_text("× 6", timeout=PATIENCE)
    expect(bench).to_contain_text("from 2,000 simulated fights", timeout=PATIENCE)
    slider = bench.locator("[type=range]").first
    first, whole = zip(*(slider.evaluate(MOVE) for _ in range(MOVES)), strict=True)
    first, whole, name = p95(first), median(whole), GAMES[game]
    settings = seconds_until_done(bench, "What matters")
    both = settings + seconds_until_done(bench, "The heroes' stats")
    ranked = f"{both:.1f} s, of which {settings:.1f} s for the settings"
    return [
        goal(f"{name}: slider to first answer, p95", f"{first:.0f} ms", "100 ms", first <= 100),
        goal(f"{name}: slider to 2,000 paired fights", f"{whole:.0f} ms", "600 ms", whole <= 600),
        goal(f"{name}: the ranking and stat weights", ranked, "10 s", both <= 10),
    ]


def run(playwright, site):
    browser, host = timing_browser(playwright), Host(rules=site)
    goals(*(row for game in GAMES for row in measured(timing_page(browser), host, game)))
    host.close()
    browser.close()
