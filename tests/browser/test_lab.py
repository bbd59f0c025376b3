"""Every kind of page in real JupyterLab, opened by `aeious lab`."""

import json
import shutil
import subprocess
from pathlib import Path
from urllib.request import Request, urlopen

import nbformat
import pytest
from playwright.sync_api import expect

from aeious.fights import Fight, period
from aeious_publish.edition.stock import PACKAGED
from support.editions import COMMAND, ROOT, SAMPLES, write_page
from support.lab import Lab
from support.servers import running

# Each page costs a kernel here, and nbval runs them all. These are the kinds of page that no other
# test below checks with `assert_alive`.
KINDS = ["altreal/play", "altreal/forecast", "altreal/odds", "reference/api"]
NOTES = Path(__file__).with_name("lab_notes.md").read_text()
CREST = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle r="40"/></svg>'
SLOW = {"timeout": 30_000}
CELLS = "jupyterapp.shell.currentWidget.model.cells.length"
FIRST_COUNT = "jupyterapp.shell.currentWidget.model.cells.get(0).executionCount"
SAVE = "() => jupyterapp.shell.currentWidget.context.save()"
EDIT = """() => jupyterapp.shell.currentWidget.model.sharedModel
    .addCell({ cell_type: "markdown", source: "Our own note" }) && null"""
WATCH_MESSAGES = """() => {
    const { send } = WebSocket.prototype;
    window.largestMessage = 0;
    WebSocket.prototype.send = function (data) {
        largestMessage = Math.max(largestMessage, data.byteLength ?? data.length);
        send.call(this, data);
    };
}"""
CLIPPED = """(buttons) => buttons
    .filter((button) => button.scrollWidth > button.clientWidth + 1)
    .map((button) => button.textContent)"""


@pytest.fixture(scope="module")
def rules_file(tmp_path_factory):
    """Outside the lab's folder, where JupyterLab itself cannot see it."""
    return tmp_path_factory.mktemp("rules") / "ours.toml"


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory, rules_file):
    """One lab for the whole module. Its edition's one page is a file, as in this repository."""
    folder = tmp_path_factory.mktemp("lab")
    (folder / "_config.yml").touch()
    (folder / "book/aeious").mkdir(parents=True)
    for name in ("_toc.yml", ".gitignore", "book/aeious/tracker.ipynb"):
        shutil.copy(ROOT / name, folder / name)
    rules_file.write_text("# Ours\n")
    arguments = ("lab", "--no-browser", "--rules", rules_file)
    with running(COMMAND, *arguments, cwd=folder) as (origin, token):
        context = browser.new_context(viewport={"width": 1280, "height": 1600})
        yield Lab(context.new_page(), origin, token, folder)
        context.close()


def assert_alive(notebook, name):
    expect(notebook).to_have_attribute("aria-busy", "false", **SLOW)
    stored = (PACKAGED / "book" / f"{name}.ipynb").read_text()
    live = notebook.locator("form[data-state=live]")
    expect(live).to_have_count(stored.count("A calculator, once this page is run"))
    expect(notebook.locator(".aeious-how-to-run")).to_be_hidden()
    assert notebook.locator("[data-mime-type$=stderr], [data-mime-type$=error]").count() == 0
    assert notebook.locator(".jp-MarkdownOutput code", has_text="game.").count() == 0
    assert notebook.locator(".jp-OutputArea button").evaluate_all(CLIPPED) == []


def open_alive(lab, name):
    assert_alive(notebook := lab.open(name), name)
    return notebook


@pytest.mark.parametrize("name", KINDS)
def test_a_page_comes_alive_with_no_click(lab, name):
    open_alive(lab, name)


def test_a_calculator_works_as_on_the_site_and_downloads_as_a_notebook_that_runs(lab):
    notebook = open_alive(lab, "aeious/check")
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

    check.get_by_role("button", name="Show as Python").click()
    check.get_by_label("Level, exact").fill("55")
    expect(check.locator("pre")).to_contain_text("check(55")
    with lab.page.expect_download() as download:
        check.get_by_role("button", name="Download as a notebook").click()
    saved = lab.folder / "book" / download.value.suggested_filename
    download.value.save_as(saved)
    nbformat.validate(nbformat.read(saved, 4))
    notebook = lab.open(saved.stem, runs=False)
    lab.page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => 1)")
    expect(notebook.locator(".jp-OutputArea")).to_contain_text("roll 55 or lower", ignore_case=True)


def test_a_fight_saves_itself_and_to_a_file_and_reaches_neither_git_nor_a_notebook(lab):
    def git(*arguments):
        command = ["git", "-c", "user.name=GM", "-c", "user.email=gm@example.org", *arguments]
        return subprocess.check_output(command, cwd=lab.folder, text=True)

    def play_and_save(game, *moves):
        notebook = open_alive(lab, f"{game}/tracker")
        notebook.get_by_text("New fight, save or end the night").click()
        for name in ("Load example", *moves, "Save to a file"):
            notebook.get_by_role("button", name=name).click()
        expect(notebook.locator(".answer")).to_contain_text(f"Saved as play/{game}-fight-1.json")
        lab.page.evaluate(SAVE)

    ours = (":!JUPYTER*", ":!XDG*")  # `running` keeps Jupyter's own files here
    for step in (["init"], ["add", "-A", *ours], ["commit", "-m", "Start"]):
        git(*step)
    play_and_save("altreal")  # a stock page
    play_and_save("aeious", "Next period")
    git("add", "-A", *ours)
    assert git("diff", "--cached", "--name-only") == ""
    fight = Fight(period.GAME)
    fight.open((lab.folder / "play/aeious-fight-1.json").read_bytes())
    assert fight.scene.clock.period == 2

    expect(lab.open("aeious/tracker").locator(".answer")).to_contain_text("Period 2 begins")
    lab.page.evaluate(EDIT)
    lab.page.evaluate(SAVE)
    saved = (lab.folder / "book/aeious/tracker.ipynb").read_text()
    assert "Our own note" in saved
    assert "Nobody is here yet" in saved
    assert "jupyter.widget" not in saved


def test_a_notebook_that_is_not_the_editions_never_runs_by_itself(lab):
    write_page(lab.folder / "book" / "stranger.ipynb", "open('ran', 'w').close()")
    lab.open("stranger", runs=False)
    open_alive(lab, "index")  # by which time it would have run
    assert not (lab.folder / "book" / "ran").exists()


def test_a_stock_page_can_be_downloaded(lab):
    page = "book/aeious/skills.ipynb"
    with urlopen(f"{lab.origin}/files/{page}{lab.token}") as download:
        assert download.read() == (PACKAGED / page).read_bytes()


def test_a_saved_page_keeps_no_dead_form(lab):
    data = {"text/plain": "it", "text/markdown": "*it*", "text/html": "<form></form>"}
    cell = nbformat.v4.new_code_cell(outputs=[nbformat.v4.new_output("display_data", data)])
    model = {"type": "notebook", "content": nbformat.v4.new_notebook(cells=[cell])}
    address = f"{lab.origin}/api/contents/saved.ipynb{lab.token}"
    urlopen(Request(address, json.dumps(model).encode(), method="PUT")).close()
    [saved] = nbformat.read(lab.folder / "saved.ipynb", 4).cells
    assert set(saved.outputs[0].data) == {"text/plain", "text/markdown"}


def test_playing_with_rules_writes_the_file_keeps_the_old_and_open_pages_follow(lab, rules_file):
    try:
        expect(open_alive(lab, "aeious/screen")).to_contain_text("up to 90")
        notebook = lab.show("book/aeious/workbench.ipynb")
        assert_alive(notebook, "aeious/workbench")
        notebook.get_by_role("slider", name="Ceiling").fill("95")
        notebook.get_by_role("button", name="Play with these rules").click()
        expect(notebook).to_contain_text("Every page now follows")
        [earlier] = (rules_file.parent / "play/earlier-rules").glob("*.toml")
        assert earlier.read_text() == "# Ours\n"
        expect(lab.show("book/aeious/screen.ipynb")).to_contain_text("up to 95", **SLOW)
    finally:
        rules_file.write_text("# Ours\n")


@pytest.mark.parametrize("name", ["notes.md", "cells.ipynb"])
def test_the_manuals_markdown_shows_as_on_the_site(lab, name):
    book = lab.folder / "book"
    (book / "maps").mkdir(parents=True, exist_ok=True)
    for picture in ("crest.svg", "town map.svg", "maps/far away.svg"):
        (book / picture).write_text(CREST)
    (book / "notes.md").write_text(NOTES)
    secret = nbformat.v4.new_markdown_cell("The mayor did it.", metadata={"tags": ["gm-only"]})
    write_page(book / "cells.ipynb", NOTES)
    notebook = nbformat.read(book / "cells.ipynb", 4)
    notebook.cells.append(secret)
    nbformat.write(notebook, book / "cells.ipynb")
    page = lab.show(f"book/{name}")
    expect(page).to_contain_text("It costs $5 or $10, says @ada in rules.py.", **SLOW)
    expect(page.locator(".myst img")).to_have_count(4)
    for picture in page.locator(".myst img").all():
        expect(picture).to_have_js_property("naturalWidth", 40)
    expect(page.locator(".katex")).to_have_count(4)
    expect(page.locator("dt")).to_have_text(["d100, percentile dice", "GM"])
    expect(page.locator(".aeious-mark")).to_have_text("very bright")
    expect(page.locator("del")).to_have_text("gone")
    expect(page.locator(".gm-only")).to_have_count(2)
    expect(page.locator(".aeious-gm-only")).to_have_count(1 if name == "cells.ipynb" else 0)
    expect(page.locator("code", has_text="[[as typed]] ==too== %% this %%")).to_be_visible()
    for unread in ("aside to self", "[!", "Unknown"):
        expect(page.locator(".myst").first).not_to_contain_text(unread)
    trap = page.locator(".myst").get_by_text("A trap!")  # and not a cell's editor
    expect(trap).to_be_hidden()
    page.locator(".myst").get_by_text("Click to show").click()
    expect(trap).to_be_visible()
    margin, sidebar = (aside.bounding_box() for aside in page.locator("aside.myst-aside").all())
    assert margin["height"] > 20
    assert margin["y"] + margin["height"] <= sidebar["y"]


def test_a_markdown_page_is_edited_beside_its_preview_and_saved_as_typed(lab):
    text = "---\ngm-only: true\n---\nInn\n===\n\n*  one\n\n\n"
    (file := lab.folder / "book" / "inn.md").write_text(text)
    expect(lab.show("book/inn.md").locator(".aeious-gm-page")).to_be_visible()
    lab.front.get_by_text("Edit this page").click()
    lab.page.locator(".jp-FileEditor .cm-content").press("Control+End")
    lab.page.keyboard.type("Ale")
    expect(lab.page.locator(".jp-MarkdownViewer li", has_text="one")).to_be_visible()
    expect(lab.page.locator(".jp-MarkdownViewer").get_by_text("Ale", exact=True)).to_be_visible()
    lab.page.evaluate(SAVE)
    assert file.read_text() == f"{text}Ale"
    lab.page.evaluate("jupyterapp.shell.currentWidget.dispose()")


def test_a_link_lands_on_its_section_and_a_chapter_outlives_its_kernel(lab):
    (lab.folder / "book" / "links.md").write_text("[[Periods#Reflex actions|See]]")
    lab.show("book/links.md").get_by_role("link", name="See").click()
    assert_alive(lab.front, "aeious/periods")
    heading = lab.front.get_by_role("heading", name="Reflex actions")
    expect(heading).to_be_in_viewport()
    assert lab.page.evaluate(FIRST_COUNT) == 1  # it ran once
    expect(lab.front.locator("h1")).not_to_be_in_viewport()
    lab.front.locator("[data-part]").first.evaluate("(view) => view.classList.add('old')")
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(lab.front.locator(".old")).to_have_count(0, **SLOW)
    expect(lab.front).to_have_attribute("aria-busy", "false", **SLOW)
    expect(lab.front.locator("form[data-state=live]").first).to_be_attached()


def test_open_the_sheet_opens_that_character_in_a_new_sheet_and_in_an_open_one(lab):
    library = open_alive(lab, "aeious/library")
    for name in ("Ada", "Brom"):
        library.get_by_label("A new hero's name").fill(name)
        library.get_by_role("button", name="Add", exact=True).click()
        expect(library.locator(".answer")).to_contain_text(name)
    for name in ("Ada", "Brom"):
        library = lab.show("book/aeious/library.ipynb")
        (row := library.locator(".line").get_by_role("button", name=name)).click()
        expect(row).to_contain_class("primary")  # until then, the buttons are the last hero's
        library.get_by_role("button", name="Open the sheet").click()
        sheet = lab.front.locator("[data-calculator=aeious_sheet]")
        expect(sheet.locator(".answer")).to_contain_text(name, **SLOW)
    assert_alive(lab.front, "aeious/sheet")


def test_a_first_character_opens_on_a_sheet_whose_boxes_lead_to_their_rules(lab):
    guide = open_alive(lab, "aeious/first-character")
    guide.get_by_label("Name", exact=True).fill("Mira")
    guide.get_by_role("button", name="Keep this character").click()
    sheet = lab.front.locator("[data-calculator=aeious_sheet]")
    expect(sheet.locator(".answer")).to_contain_text("Mira", **SLOW)
    sheet.get_by_role("link", name="See the rule for Chions").click()
    expect(lab.front.get_by_role("heading", name="Paying in Chions")).to_be_in_viewport(**SLOW)


def test_a_file_over_the_servers_limit_reaches_the_kernel_in_pieces(lab):
    backup = (SAMPLES / "table-backup-2.json").read_bytes()
    (large := lab.folder / "large.json").write_bytes(backup.replace(b"{", b"{" + b" " * 11**7, 1))
    notebook = open_alive(lab, "reference/table")
    lab.page.evaluate(WATCH_MESSAGES)
    notebook.locator("input[type=file]").set_input_files(large)
    expect(notebook.locator(".answer")).to_contain_text("Restored a backup. Added 3", **SLOW)
    assert 2**20 < lab.page.evaluate("largestMessage") < 10 * 2**20
