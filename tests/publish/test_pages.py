"""The notebooks as they are stored."""

import re
import subprocess
import sys

import nbformat
import pytest

from aeious_widgets.kit.calculator import described_only
from support.editions import PAGES, ROOT


@pytest.mark.slow
def test_nbval_runs_exactly_the_pages_in_the_table_of_contents():
    command = [sys.executable, "-m", "pytest", "--nbval", "book", "--collect-only", "-q"]
    listed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    collected = {line.split("::")[0] for line in listed.splitlines() if "::" in line}
    assert collected == {f"book/{page}.ipynb" for page in PAGES}


@pytest.mark.parametrize("page", PAGES)
def test_a_page_stores_only_text_and_exempts_no_cell(page):
    notebook = nbformat.read(ROOT / "book" / f"{page}.ipynb", as_version=4)
    assert "widgets" not in notebook.metadata
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        assert cell.execution_count, "nbval ignores an unrun cell: run make refresh"
        assert "nbval" not in f"{cell.source} {cell.metadata}".lower()
        kinds = {kind for output in cell.outputs for kind in output.get("data", ())}
        assert kinds <= {"text/plain", "text/markdown"}


@pytest.mark.parametrize("page", PAGES)
def test_a_page_that_is_not_run_says_how_and_holds_its_present_numbers(page):
    cells = nbformat.read(ROOT / "book" / f"{page}.ipynb", as_version=4).cells
    assert "aeious lab" in cells[1].source
    names = {}
    for cell in cells:
        if cell.cell_type == "code":
            with described_only():
                exec(cell.source, names)
            continue
        stored = [
            (kept["expression"], kept["result"]["data"]["text/plain"])
            for kept in cell.metadata.get("user_expressions", ())
        ]
        expressions = re.findall(r"\{eval\}`([^`]+)`", cell.source)
        assert stored == [(it, repr(eval(it, names))) for it in expressions], "run make refresh"
