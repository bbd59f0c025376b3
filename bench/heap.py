"""Python's heap as a reader goes by links between the chapters and a tracker with a long fight."""

from itertools import cycle

from aeious.fights import combat
from bench.report import goal, goals
from support.browsing import follow, launch_chromium, settle
from support.editions import CHAPTERS
from support.fights import long_fight
from support.host import Host

FEW, MANY = 5, 50
TRACKER = "altreal/tracker"
KEEP_MEMORY = """{
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (module, imports) => {
    const instance = await instantiate(module, imports);
    self.heap ??= instance.exports?.memory ?? imports?.env?.memory;
    return instance;
  };
}"""


def run(playwright, site):
    browser, host = launch_chromium(playwright), Host(rules=site)
    host.preludes["worker.js"] = KEEP_MEMORY
    page = browser.new_context(service_workers="block").new_page()
    page.goto(host.url(TRACKER))
    saved = long_fight(combat, 2000).save().encode()
    file = {"name": "long.json", "mimeType": "application/json", "buffer": saved}
    page.locator("[data-key=open]").set_input_files(file)
    page.get_by_text("Opened the fight with").wait_for()
    [worker] = page.workers  # asked again at the end, so a restart cannot pass for thrift

    sizes, chapters = {}, cycle(CHAPTERS)
    for visit in range(2, MANY + 1):
        follow(page, host.url(TRACKER if visit % 2 else next(chapters)))
        settle(page)
        sizes[visit] = worker.evaluate("heap.buffer.byteLength") / 1e6
    few, many = sizes[FEW], sizes[MANY]
    goals(
        goal(
            f"Python's heap after {MANY} page visits, with a 2,000-entry fight",
            f"{many:.0f} MB, {many / few:.2f} × the {few:.0f} MB after {FEW}",
            "1.2 ×",
            many <= 1.2 * few,
        )
    )
    host.close()
    browser.close()
