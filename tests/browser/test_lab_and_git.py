"""A night's play in real JupyterLab, with everything saved, leaves git with nothing to add."""

import shutil
import subprocess

from playwright.sync_api import expect

from support.editions import COMMAND, ROOT
from support.lab import Lab
from support.servers import running

SAVE = "() => jupyterapp.shell.currentWidget.context.save()"
EDIT = """() => jupyterapp.shell.currentWidget.model.sharedModel
    .addCell({ cell_type: "markdown", source: "Our own note" }) && null"""


def test_play_reaches_neither_git_nor_a_notebook(browser, tmp_path):
    def git(*arguments):
        command = ["git", "-c", "user.name=GM", "-c", "user.email=gm@example.org", *arguments]
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    # One tracker is a file here, as in this repository. The other is stock, as in an edition.
    (tmp_path / "book/aeious").mkdir(parents=True)
    for name in ("_config.yml", "_toc.yml", ".gitignore", "book/aeious/tracker.ipynb"):
        shutil.copy(ROOT / name, tmp_path / name)
    for step in (["init"], ["add", "-A"], ["commit", "-m", "Start"]):
        git(*step)
    with running(COMMAND, "lab", "--no-browser", cwd=tmp_path) as (origin, token):
        context = browser.new_context()
        lab = Lab(context.new_page(), origin, token, tmp_path)
        for game in ("altreal", "aeious"):
            notebook = lab.open(f"{game}/tracker")
            notebook.get_by_text("New fight, save or end the night").click()
            for name in ("Load example", "Save to a file"):
                notebook.get_by_role("button", name=name).click()
            expect(notebook.locator(".answer")).to_contain_text("Saved as play/")
            lab.page.evaluate(SAVE)
        git("add", "-A", ":!JUPYTER*", ":!XDG*")  # `running` keeps Jupyter's own files here
        assert git("diff", "--cached", "--name-only") == ""

        lab.open("aeious/tracker")  # which now opens on the fight
        lab.page.evaluate(EDIT)
        lab.page.evaluate(SAVE)
        context.close()
    saved = (tmp_path / "book/aeious/tracker.ipynb").read_text()
    assert "Our own note" in saved
    assert "Nobody is here yet" in saved
    assert "jupyter.widget" not in saved
