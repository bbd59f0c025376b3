"""The time to a live page, cold and by a link, beside stock Pyodide in the same browser."""

import shutil
import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from aeious_publish.runtime.npm import node_modules
from bench.report import goal
from support.host import Host
from support.other_browsers import firefox, webkit

# Only Chromium's cold start is reported, and the others are slow to launch.
ROUNDS = {"Chromium": 5, "Firefox": 1, "WebKitGTK": 1}
LINKS = 3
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
window.ready = new Promise((resolve) => {
  new Worker("stock.js", { type: "module" }).onmessage = () => resolve(performance.now());
});
</script>"""
LIVE = """new Promise((resolve) => {
  const check = () => {
    const roots = [...document.querySelectorAll("[data-calculator]")];
    const live = (root) => root.dataset.state === "live";
    if (roots.length && roots.every(live)) resolve(performance.now());
  };
  new MutationObserver(check).observe(document, { subtree: true, attributeFilter: ["data-state"] });
  check();
})"""
BY_A_LINK = f"""(async () => {{
  const link = document.querySelector("a[rel=next]");
  const arrived = new Promise((resolve) => document.addEventListener("book:arrive", resolve));
  const start = performance.now();
  link.click();
  await arrived;
  return (await {LIVE}) - start;
}})()"""


def stock_site(site, folder):
    shutil.copytree(node_modules() / "pyodide", folder, dirs_exist_ok=True)
    shutil.copy(next(site.glob("_static/live-*/sources.zip")), folder)
    (folder / "stock.js").write_text(STOCK_WORKER)
    (folder / "index.html").write_text(STOCK_PAGE)
    return folder


@contextmanager
def playwright_tab(browser):
    """A new profile, as two functions: go to an address, and await a script."""
    with browser.new_context() as context:
        page = context.new_page()
        yield page.goto, page.evaluate


@contextmanager
def selenium_tab(launch):
    with launch() as browser:
        browser.set_script_timeout(120)
        yield browser.get, lambda script: browser.execute_script(f"return {script}")


def medians(new_tab, host, rounds):
    """Of the baseline, a cold page and each next page."""
    stock, cold, following = [], [], []
    for _ in range(rounds):
        with new_tab() as (go, wait_for):
            go(host.url("index", site="stock"))
            stock.append(wait_for("window.ready"))
        with new_tab() as (go, wait_for):
            go(host.url("aeious/check"))
            cold.append(wait_for(LIVE))
            following += [wait_for(BY_A_LINK) for _ in range(LINKS)]
    return median(stock), median(cold), median(following)


def against_stock(name, time, stock, share):
    measured = f"{time:,.0f} ms, {time / stock:.2f} × the baseline's {stock:,.0f} ms"
    return goal(name, measured, f"{share} ×", time <= share * stock)


def measure(chromium, site):
    scratch = tempfile.TemporaryDirectory()
    host, rows = Host(rules=site, stock=stock_site(site, Path(scratch.name))), []
    tabs = {
        "Chromium": partial(playwright_tab, chromium),
        "Firefox": partial(selenium_tab, firefox),
        "WebKitGTK": partial(selenium_tab, webkit),
    }
    for name, new_tab in tabs.items():
        stock, cold, following = medians(new_tab, host, ROUNDS[name])
        if name == "Chromium":
            rows.append(against_stock("Fully live, cold, loopback", cold, stock, 0.35))
        rows.append(
            against_stock(f"Next page by a link, fully live, {name}", following, stock, 0.1)
        )
    host.close()
    scratch.cleanup()
    return rows
