"""From navigation to a first answer and to a live page, and the bytes that it takes."""

import gzip

from bench import going_live
from bench.report import goal, goals
from support.browsing import PHONE, launch_chromium
from support.editions import CHAPTERS
from support.host import Host

WATCH = """
window.shift = 0;
new PerformanceObserver((list) => list.getEntries().forEach(({ value }) => (shift += value)))
  .observe({ type: "layout-shift", buffered: true });
new MutationObserver(() => {
  const states = [...document.querySelectorAll("[data-calculator]")].map((it) => it.dataset.state);
  const live = states.length && states.every((state) => state === "live");
  if (live) window.liveAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""
# A reader who moves the slider the moment that it can be moved, and then the first toggle.
TOUCH = """
const until = (found) => new Promise((resolve) => {
  const poll = setInterval(() => found() && resolve(clearInterval(poll)), 2);
});
(async () => {
  const find = (selector) => document.querySelector("[data-lead]")?.querySelector(selector);
  await until(() => find("[type=range]:enabled") && find(".body"));
  const root = document.querySelector("[data-lead]");
  const answered = () => !root.dataset.stale;

  const [slider, before] = [find("[type=range]"), find(".body").textContent];
  slider.value = slider.max;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  await until(() => find(".body").textContent !== before && answered());
  const sliderAt = performance.now();

  // The full calculator has the toggle, and comes later in a chapter.
  const kinds = "[data-lead] :is([type=radio]:not(:checked), [type=checkbox])";
  const toggles = [...document.querySelectorAll(kinds)];
  const toggle = toggles.find((one) => !one.closest("details:not([open]), [hidden]"));
  if (toggle) {
    await until(() => !toggle.disabled);
    toggle.click();
    await until(() => !toggle.form.dataset.stale);
  }
  window.answeredAt = [sliderAt, performance.now()];
})();
"""


def reached(page, address, mark="liveAt"):
    page.goto(address, wait_until="commit")
    return page.wait_for_function(f"window.{mark}", polling=100, timeout=120_000).json_value()


def fresh_page(browser, script, **options):
    page = browser.new_context(**options).new_page()
    page.add_init_script(script)
    return page


def gzipped(site, paths):
    files = [site / path.removeprefix("/rules/") for path in set(paths)]
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


def is_runtime(path):
    return path.endswith((".wasm", ".zip", ".bin")) or "/pyodide" in path


def run(playwright, site):
    browser = launch_chromium(playwright)
    live_rows = going_live.measure(browser, site)

    host = Host(rules=site)
    shifts, weights, runtimes, touches = [], [], [], []
    for number, name in enumerate(["index", *CHAPTERS]):
        host.requests.clear()
        size = {"viewport": PHONE} if number % 2 == 0 else {}
        page = fresh_page(browser, WATCH, service_workers="block", **size)
        reached(page, host.url(name))
        page.wait_for_timeout(200)
        shifts.append(page.evaluate("shift"))
        weights.append(gzipped(site, (path for path in host.requests if not is_runtime(path))))
        runtimes.append(gzipped(site, filter(is_runtime, host.requests)))
        page.context.close()

        slow = Host(rules=site)
        slow.throttle(bits_a_second=10_000_000, latency=0.04)
        page = fresh_page(browser, TOUCH, viewport=PHONE)
        touches.append(reached(page, slow.url(name), "answeredAt"))
        page.context.close()
        slow.close()

    def on_a_slow_line(what, times):
        name = f"{what} answering, cold, 10 Mbit/s and 40 ms, slowest chapter"
        return goal(name, f"{max(times):,.0f} ms", "1 s", max(times) <= 1000)

    (sliders, toggles), weight = zip(*touches, strict=True), max(weights) / 1000
    goals(
        on_a_slow_line("Lead slider", sliders),
        on_a_slow_line("Lead slider and first toggle", toggles),
        *live_rows,
        goal(
            "The heaviest chapter without the runtime, gzipped",
            f"{weight:.0f} KB",
            "300 KB",
            weight <= 300,
        ),
        goal(
            "The runtime needed to go live, gzipped, heaviest chapter",
            f"{max(runtimes) / 1e6:.2f} MB",
            "5.5 MB",
            max(runtimes) <= 5.5e6,
        ),
        goal(
            "Layout shift while going live, worst chapter",
            f"{max(shifts):.3f}",
            "0.02",
            max(shifts) < 0.02,
        ),
    )
    host.close()
    browser.close()
