"""A reader edits and runs Python in place: the API page's cells, and a calculator's lines."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from support.browsing import answer, calculator, press

API = "reference/api"


def opened(block):
    if block.get_by_role("button", name="Edit and run").is_visible():
        block.get_by_role("button", name="Edit and run").click()
    return block.get_by_role("textbox", name="Python code")


def start(block, code=None):
    box = opened(block)
    if code:
        box.press("Control+a")
        block.page.keyboard.insert_text(code)
    box.press("Control+Enter")


def run(block, code=None):
    start(block, code)
    expect(block.locator(".said")).to_contain_text(re.compile("Done|error"), timeout=30_000)
    return block.locator(".shown")


def cell(page, text):
    source = page.locator(".cell_input", has_text=text)
    return page.locator("[data-runnable=cell]").filter(has=source).first


def test_a_later_cell_runs_first_and_offline_with_the_edits_above_it(new_page, host):
    page, asked = new_page(service_workers="allow"), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(host.url(API))
    expect(page.locator("footer")).to_contain_text("works offline", timeout=30_000)
    assert [url for url in asked if "editor" in url] == []
    host.close()
    page.reload()
    later = cell(page, "next(armor for")
    built = later.locator("+ .cell_output")
    expect(run(later)).to_have_text(built.inner_text().strip())
    expect(built).to_be_hidden()
    opened(cell(page, "dagger = ")).press("Control+End")
    page.keyboard.insert_text("\ndagger = 'blunt'")
    expect(run(later, "dagger")).to_have_text("'blunt'")
    with page.expect_download() as download:
        later.get_by_role("button", name="Download as a notebook").click()
    sources = [one.source for one in nbformat.read(download.value.path(), 4).cells]
    assert len(sources) == page.locator("[data-runnable=cell]").count()
    assert "dagger" in sources
    assert any(source.endswith("'blunt'") for source in sources)


@pytest.fixture
def api(reader, visit):
    """Stays on the page if it is open, since leaving it ends the Python that runs its cells."""
    page, host, _ = reader
    if not page.url.startswith(host.url(API)):
        visit(API)
    yield page
    for undo in page.get_by_role("button", name="Back to the book's lines").all()[::-1]:
        undo.click()


def test_results_are_rich_and_widgets_work(api):
    expect(run(cell(api, "aeious.check(1500")).locator(".printed svg").first).to_be_visible()
    shown = run(cell(api, "@interact"), "interact(lambda n: print(n * n), n=(0, 20));")
    shown.get_by_role("slider").fill("13")
    expect(shown).to_contain_text("169")


def test_an_error_leads_with_the_readers_line(api):
    block = cell(api, "import aeious")
    for code, words in {
        "import aeious\naeious.check(5, 'x')": r"^Line 2: aeious.check\(5, 'x'\).*sequra",
        "x = (": r"^Line 1: x = \(SyntaxError",
        "total = 1\ntotl": r"^Line 2: totlNameError.*Did you mean: 'total'",
        "import pandas\npandas.Series()": r"^Line 1: import pandas.*no “pandas”.*notebook",
        "raise SystemExit": "^Line 1",
    }.items():
        expect(run(block, code)).to_have_text(re.compile(words))
    block.get_by_role("button", name="Back to the book's lines").click()
    expect(opened(block)).to_contain_text("from ipywidgets import interact")


def test_the_code_reaches_neither_the_page_nor_its_storage(api):
    block = cell(api, "import aeious")
    html = "<b onclick='window.ran = 1'>bold</b><script>window.ran = 1</script>"
    run(block, f'from IPython.display import HTML\nHTML("{html}")').get_by_text("bold").click()
    assert api.evaluate("window.ran") is None
    expect(run(block, "import js\njs.indexedDB.open('any')")).to_contain_text("SecurityError")


def test_a_runaway_loop_is_cut_short_on_screen_blocks_no_slider_and_stops(visit):
    page = visit(API)
    block = cell(page, "aeious.check(1500")
    start(block, "while True: print('again')")
    expect(block).to_contain_text("too much to show", timeout=30_000)
    assert len(block.locator(".shown pre").text_content()) == 20_000
    tuner = page.locator("[data-calculator=cell_widget]")
    before = tuner.locator("svg").first.inner_html()
    tuner.get_by_role("slider").first.fill("90")
    page.wait_for_function(
        "([form, before]) => form.querySelector('svg').innerHTML !== before",
        arg=[tuner.element_handle(), before],
    )
    block.get_by_role("button", name="Stop").click()
    expect(block.locator(".said")).to_have_text("Stopped.")
    expect(run(block, "aeious.check(40).target")).to_have_text("40")
    opened(block).press("Tab")
    expect(block.get_by_role("button", name="Run", exact=True)).to_be_focused()


def test_a_calculators_lines_follow_its_slider_until_they_are_edited(visit):
    check = calculator(visit("aeious/check"), "check_calculator")
    press(check, "Show as Python")
    block, level = check.locator("[data-runnable]"), check.get_by_label("Level, exact")
    box = opened(block)
    expect(box).to_be_focused()  # or it would take the keys that are meant for the level
    level.fill("55")
    expect(box).to_contain_text("check(55")
    expect(run(block)).to_contain_text("roll 55 or lower")
    mine = "from aeious_widgets import edition_rules\nedition_rules().aeious.ceiling"
    expect(run(block, mine)).to_have_text("90")
    with check.page.expect_download() as download:
        block.get_by_role("button", name="Download as a notebook").click()
    assert [one.source for one in nbformat.read(download.value.path(), 4).cells] == [mine]
    level.fill("61")
    expect(answer(check)).to_contain_text("Roll 61 or lower")
    for _ in ("hide", "show"):
        check.get_by_role("button", name="Show as Python").press("Enter")
    expect(box).to_contain_text("edition_rules")
    block.get_by_role("button", name="Back to the calculator's lines").click()
    expect(box).to_contain_text("check(61")
