"""No wasm-gc reaches a WebKit that may crash on it. Chromium stands in, under each user agent."""

import json

import pytest

from aeious_publish.runtime.bundle import BROWSER_FILES
from support.browsing import answer, press, settle

# Runs beneath the guard, and names the exports of each module that gets through to the engine.
SPY = """{
  const { compile, Module } = WebAssembly;
  const report = (module) => {
    console.log("compiled " + JSON.stringify(Module.exports(module).map(({ name }) => name)));
    return module;
  };
  WebAssembly.compile = (bytes) => compile(bytes).then(report);
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => report(new Module(bytes)) });
}"""
# If a new Pyodide compiles anything else, see whether it uses wasm-gc, and mend wasm-gc.js.
HELPERS = {"Jsv_GetError_import", "JsvError_Check", "trampoline_call"}
WRAPPER = "f"  # Emscripten's, around a JavaScript function: plain WebAssembly
IS_GUARDED = """async ([source, agent]) => {
  const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const { compile } = WebAssembly;
  if (agent) Object.defineProperty(navigator, "userAgent", { value: agent, configurable: true });
  (await import(script)).avoidUnsafeWasmGc();
  delete navigator.userAgent;
  return WebAssembly.compile !== compile;
}"""

WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) {WEBKIT}"
IPAD = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {WEBKIT}"
GUARDED = {
    "Safari 18 on an iPhone": f"{IPHONE} Version/18.6 Mobile/15E148 Safari/604.1",
    "Safari 18 on an iPad": f"{IPAD} Version/18.3 Safari/605.1.15",
    "Chrome on an iPhone": f"{IPHONE} CriOS/133.0.6943.84 Mobile/15E148 Safari/604.1",
    "a home-screen app": f"{IPHONE} Mobile/15E148",
}
UNGUARDED = {
    "Safari 26": f"{IPHONE} Version/26.0 Mobile/15E148 Safari/604.1",
    "Chromium": None,
}


@pytest.mark.parametrize("visitor", ["Safari 18 on an iPhone", "Chromium"])
def test_the_tracker_works_and_only_a_safe_browser_compiles_wasm_gc(new_page, host, visitor):
    host.preludes["worker.js"] = SPY
    page, lines = new_page(user_agent=(GUARDED | UNGUARDED)[visitor]), []
    page.on("console", lambda line: lines.append(line.text))
    page.goto(host.url("altreal/tracker"))
    settle(page)
    tracker = page.locator("[data-calculator]")
    press(tracker, "Load example")
    press(tracker, "Next turn")
    assert "IV 38: Bor" in answer(tracker).inner_text()

    reports = [line.removeprefix("compiled ") for line in lines if line.startswith("compiled ")]
    assert reports
    exports = {name for report in reports for name in json.loads(report)} - {WRAPPER}
    assert exports == (set() if visitor in GUARDED else HELPERS)


def test_each_browser_that_may_crash_is_guarded_and_no_other(page):
    source, visitors = (BROWSER_FILES / "wasm-gc.js").read_text(), GUARDED | UNGUARDED
    guarded = {name for name in visitors if page.evaluate(IS_GUARDED, [source, visitors[name]])}
    assert guarded == GUARDED.keys()
