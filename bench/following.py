"""How soon a page follows a reader's rules, and what readers with none pay for that."""

from statistics import median

from aeious import load_rules
from bench.report import goal, goals
from support.browsing import launch_chromium, play, settle
from support.editions import CHAPTERS, SAMPLES
from support.host import Host

WATCH = """
const Started = Worker;
window.Worker = function (...options) {
  const worker = new Started(...options);
  worker.addEventListener("message", ({ data }) => {
    if (data.status?.ready) window.liveAt = performance.now();
  });
  return worker;
};
document.addEventListener("book:followed", () => (window.followedAt = performance.now()));
"""


def run(playwright, site):
    browser, host = launch_chromium(playwright), Host(rules=site)
    page = browser.new_page(service_workers="block")
    page.add_init_script(WATCH)
    for name in ("aeious/screen", "reference/sources"):
        page.goto(host.url(name), wait_until="networkidle")
    paid = [path for path in host.requests if "/live-" in path or "/prepared/" in path]

    play(page, load_rules(SAMPLES / "odd-rules.toml"))
    times = {}
    for name in (*CHAPTERS, "aeious/screen", "altreal/screen"):
        page.goto(host.url(name))  # a new Python each time, with nothing imported
        settle(page)
        times[name] = page.evaluate("followedAt - liveAt")
    slowest, usual = max(times, key=times.get), median(times.values())
    goals(
        goal(
            "From a new Python to a page that follows, median",
            f"{usual:.0f} ms",
            "150 ms",
            usual <= 150,
        ),
        goal(
            f"The same for the slowest, `{slowest}`",
            f"{times[slowest]:.0f} ms",
            "150 ms",
            times[slowest] <= 150,
        ),
        goal(
            "Runtime requests on pages with no calculator and no house rules",
            str(len(paid)),
            "0",
            not paid,
        ),
    )
    host.close()
    browser.close()
