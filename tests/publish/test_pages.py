"""The notebooks as they are stored."""

import subprocess
import sys

import nbformat
import pytest

from support.editions import PAGES, ROOT


def test_nbval_runs_exactly_the_pages_in_the_table_of_contents():
    command = [sys.executable, "-m", "pytest", "--nbval", "book", "--collect-only", "-q"]
    listed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    collected = {line.split("::")[0] for line in listed.splitlines() if "::" in line}
    assert collected == {f"book/{page}.ipynb" for page in PAGES}


@pytest.mark.parametrize("page", PAGES)
def test_a_page_stores_only_plain_text_and_exempts_no_cell(page):
    notebook = nbformat.read(ROOT / "book" / f"{page}.ipynb", as_version=4)
    assert "widgets" not in notebook.metadata
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        assert cell.execution_count, "nbval ignores an unrun cell: run make refresh"
        assert "nbval" not in f"{cell.source} {cell.metadata}".lower()
        assert all(set(output.get("data", ())) <= {"text/plain"} for output in cell.outputs)
