"""From navigation to a first answer and to a live page, and the bytes that it takes."""

import gzip
import shutil
from statistics import median

from aeious_publish.npm import node_modules
from bench.report import goal, goals
from support.browsing import PHONE, launch_chromium
from support.editions import CHAPTERS
from support.host import Host

RUNS = 5
STOCK_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const sources = fetch("sources.zip").then((response) => response.arrayBuffer());
const python = await loadPyodide();
python.unpackArchive(await sources, "zip");
// IPython is left out here as it is on the site, which can only make the baseline faster.
python.runPython(`
import sys, types
names = dict.fromkeys(["get_ipython", "display", "clear_output", "InteractiveShell"], lambda: None)
for module in ("", ".display", ".core", ".core.interactiveshell"):
    sys.modules["IPython" + module] = types.SimpleNamespace(**names)
import ipywidgets
`);
postMessage("ready");
"""
STOCK_PAGE = """<script>
new Worker("stock.js", { type: "module" }).onmessage = () => (window.liveAt = performance.now());
</script>"""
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
# A reader who moves the slider the moment that it can be moved.
TOUCH = """
let before;
const poll = setInterval(() => {
  const root = document.querySelector("[data-lead]");
  const [slider, answer] = ["[type=range]:enabled", ".body"].map((it) => root?.querySelector(it));
  if (slider && before === undefined) {
    before = answer.textContent;
    slider.value = slider.max;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (slider && answer.textContent !== before && !root.dataset.stale) {
    window.answeredAt = performance.now();
    clearInterval(poll);
  }
}, 2);
"""


def stock_site(site):
    folder = shutil.copytree(
        node_modules() / "pyodide", site.with_name("stock"), dirs_exist_ok=True
    )
    shutil.copy(next(site.glob("_static/live-*/sources.zip")), folder)
    (folder / "stock.js").write_text(STOCK_WORKER)
    (folder / "index.html").write_text(STOCK_PAGE)
    return folder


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
    browser, host = launch_chromium(playwright), Host(rules=site, stock=stock_site(site))
    times = {"stock": [], "first": [], "next": []}
    for _ in range(RUNS + 1):  # the first round only warms the server
        page = fresh_page(browser, "")
        times["stock"].append(reached(page, host.url("index", site="stock")))
        page.context.close()
        page = fresh_page(browser, WATCH)
        times["first"].append(reached(page, host.url("aeious/check")))
        times["next"].append(reached(page, host.url("aeious/expertise")))
        page.context.close()
    stock, first, following = (median(series[1:]) for series in times.values())

    # A new server, or late requests from the service workers above would count as page weight.
    host.close()
    host = Host(rules=site)
    shifts, weights, touches = [], [], []
    for number, name in enumerate(["index", *CHAPTERS]):
        host.requests.clear()
        size = {"viewport": PHONE} if number % 2 == 0 else {}
        page = fresh_page(browser, WATCH, service_workers="block", **size)
        reached(page, host.url(name))
        page.wait_for_timeout(200)
        shifts.append(page.evaluate("shift"))
        weights.append(gzipped(site, (path for path in host.requests if not is_runtime(path))))
        runtime = gzipped(site, filter(is_runtime, host.requests))
        page.context.close()

        slow = Host(rules=site)
        slow.throttle(bits_a_second=10_000_000, latency=0.04)
        page = fresh_page(browser, TOUCH, viewport=PHONE)
        touches.append(reached(page, slow.url(name), "answeredAt"))
        page.context.close()
        slow.close()

    def against_stock(name, time, share):
        measured = f"{time:,.0f} ms, {time / stock:.2f} × the baseline's {stock:,.0f} ms"
        return goal(name, measured, f"{share} ×", time <= share * stock)

    touch, weight = max(touches), max(weights) / 1000
    goals(
        goal(
            "Lead slider answering, cold, 10 Mbit/s and 40 ms, slowest chapter",
            f"{touch:.0f} ms",
            "1 s",
            touch <= 1000,
        ),
        against_stock("Fully live, cold, loopback", first, 0.4),
        against_stock("Fully live, next page", following, 0.1),
        goal(
            "The heaviest chapter without the runtime, gzipped",
            f"{weight:.0f} KB",
            "300 KB",
            weight <= 300,
        ),
        goal(
            "The runtime needed to go live, gzipped",
            f"{runtime / 1e6:.2f} MB",
            "5.5 MB",
            runtime <= 5.5e6,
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
