"""Every kind of page in real JupyterLab, opened by `aeious lab`."""

import json
import shutil
from urllib.request import Request, urlopen

import nbformat
import pytest
from playwright.sync_api import expect

from aeious.fights import Fight, period
from aeious_publish.edition.stock import PACKAGED
from support.editions import CHAPTERS, COMMAND, PAGES, write_page
from support.lab import Lab
from support.servers import running

# Each page costs a kernel here, and nbval runs them all. So take one chapter of each game, and
# only the later of two pages that share a name, such as the trackers.
KINDS = [
    "aeious/periods",
    "altreal/action",
    *{page.split("/")[-1]: page for page in PAGES if page not in CHAPTERS}.values(),
]
CELLS = "jupyterapp.shell.currentWidget.model.cells.length"
CLIPPED = """(buttons) => buttons
    .filter((button) => button.scrollWidth > button.clientWidth + 1)
    .map((button) => button.textContent)"""


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """One lab for the whole module, on an edition that holds no page."""
    folder = tmp_path_factory.mktemp("lab")
    (folder / "_config.yml").touch()
    shutil.copy(PACKAGED / "_toc.yml", folder)
    with running(COMMAND, "lab", "--no-browser", cwd=folder) as (origin, token):
        context = browser.new_context(viewport={"width": 1280, "height": 1600})
        yield Lab(context.new_page(), origin, token, folder)
        context.close()


@pytest.mark.parametrize("name", KINDS)
def test_a_page_comes_alive_with_no_click(lab, name):
    notebook = lab.open(name)
    stored = (PACKAGED / "book" / f"{name}.ipynb").read_text()
    live = notebook.locator("form[data-state=live]")
    expect(live).to_have_count(stored.count("A calculator, once this page is run"))
    expect(notebook.locator(".aeious-hint")).to_be_hidden()
    assert notebook.locator("[data-mime-type$=stderr], [data-mime-type$=error]").count() == 0
    assert notebook.locator(".jp-MarkdownOutput code", has_text="game.").count() == 0
    assert notebook.locator(".jp-OutputArea button").evaluate_all(CLIPPED) == []


def test_a_calculator_works_as_on_the_site(lab):
    notebook = lab.open("aeious/check")
    cells = lab.page.evaluate(CELLS)
    check = notebook.locator("[data-calculator=check_calculator]")
    check.get_by_role("slider").first.press("ArrowRight")
    expect(check.locator(".answer")).to_contain_text("Roll 21 or lower")
    check.get_by_label("Level, exact").click()
    lab.page.keyboard.type("ab")  # which add cells, anywhere else
    expect(check.locator(".answer")).to_contain_text("must be a whole number, not '21ab'")
    assert lab.page.evaluate(CELLS) == cells
    check.get_by_role("button", name="Reset").click()
    expect(check.locator(".answer")).to_contain_text("Roll 20 or lower")
    example = notebook.locator("[data-calculator=worked_example]").first
    example.get_by_role("slider").press("ArrowRight")
    expect(example.locator(".answer")).to_contain_text("Roll 46 or lower")
    expect(notebook.get_by_text("until it reaches 90")).to_be_visible()
    assert lab.page.get_by_text("Jupyter news").count() == 0


def test_a_fight_saves_itself_and_to_a_file(lab):
    notebook = lab.open("aeious/tracker")
    for name in ("Load example", "Next period", "Save to a file"):
        notebook.get_by_role("button", name=name).click()
    expect(notebook.locator(".answer")).to_contain_text("Saved as play/aeious-fight-1.json")
    fight = Fight(period.GAME)
    fight.open((lab.folder / "play/aeious-fight-1.json").read_bytes())
    assert fight.scene.clock.period == 2
    expect(lab.open("aeious/tracker").locator(".answer")).to_contain_text("Period 2 begins")


def test_a_notebook_that_is_not_the_editions_never_runs_by_itself(lab):
    write_page(lab.folder / "book" / "stranger.ipynb", "open('ran', 'w').close()")
    lab.open("stranger", runs=False)
    lab.open("reference/sources")  # by which time it would have run
    assert not (lab.folder / "book" / "ran").exists()


def test_a_saved_page_keeps_no_dead_form(lab):
    data = {"text/plain": "it", "text/markdown": "*it*", "text/html": "<form></form>"}
    cell = nbformat.v4.new_code_cell(outputs=[nbformat.v4.new_output("display_data", data)])
    model = {"type": "notebook", "content": nbformat.v4.new_notebook(cells=[cell])}
    address = f"{lab.origin}/api/contents/saved.ipynb{lab.token}"
    urlopen(Request(address, json.dumps(model).encode(), method="PUT")).close()
    [saved] = nbformat.read(lab.folder / "saved.ipynb", 4).cells
    assert set(saved.outputs[0].data) == {"text/plain", "text/markdown"}


def test_playing_with_rules_writes_the_file_keeps_the_old_and_pages_follow(lab):
    rules = lab.folder / "house-rules.toml"
    rules.write_text("# Ours\n")
    try:
        notebook = lab.open("aeious/workbench")
        notebook.get_by_role("slider", name="Ceiling").fill("95")
        notebook.get_by_role("button", name="Play with these rules").click()
        expect(notebook).to_contain_text("Every page now follows")
        assert (lab.folder / "play/earlier-rules/house-rules-1.toml").read_text() == "# Ours\n"
        expect(lab.open("aeious/screen")).to_contain_text("up to 95")
    finally:
        rules.unlink()
