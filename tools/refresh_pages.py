"""Runs pages, and stores what they show in a small form that reads well where nothing runs."""

import os
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat

from aeious_publish.edition.contents import pages, read_toc
from aeious_publish.edition.stored import slim
from aeious_publish.sphinx.kernels import PageClient
from aeious_widgets.live.hosts import AUTOSAVE_VARIABLE

ROOT = Path(__file__).parents[1]
EXPRESSION = re.compile(r"\{eval\}`([^`]+)`")
HINT = (
    "> **This page is not running**, so its calculators are plain text and a number may show as "
    "code. Open it with `aeious lab`, or in JupyterLab choose Run → Run All Cells."
)


def with_hint(cells: list[nbformat.NotebookNode]) -> list[nbformat.NotebookNode]:
    """The site leaves this cell out, and `aeious lab` hides it."""
    hint = nbformat.v4.new_markdown_cell(HINT, id="how-to-run")
    hint.metadata.tags = ["how-to-run", "remove-cell"]
    first, *rest = (cell for cell in cells if cell.get("id") != hint.id)
    return [first, hint, *rest]


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    notebook.cells = with_hint(notebook.cells)
    resources = {"metadata": {"path": path.parent}}
    client = PageClient(notebook, record_timing=False, resources=resources)
    client.widget_registry = {}  # so that an Output's content is the cell's, as it is for nbval

    def evaluated(expression: str) -> dict[str, object]:
        data = client.eval_expression(expression)[-1].data
        kept = {"text/plain": data["text/plain"]}
        return {"expression": expression, "result": {"data": kept, "metadata": {}, "status": "ok"}}

    with client.setup_kernel():
        for place, cell in enumerate(notebook.cells):
            client.execute_cell(cell, place, execution_count=client.code_cells_executed + 1)
            cell.metadata.pop("user_expressions", None)  # where jupyterlab-myst keeps results
            if cell.cell_type == "markdown" and (found := EXPRESSION.findall(cell.source)):
                cell.metadata.user_expressions = list(map(evaluated, found))
    slim(notebook)
    nbformat.write(notebook, path)
    print(path)


if __name__ == "__main__":
    os.environ[AUTOSAVE_VARIABLE] = "off"
    every_page = [ROOT / f"{page}.ipynb" for page in pages(read_toc(ROOT))]
    with ProcessPoolExecutor() as pool:
        list(pool.map(refresh, [Path(name) for name in sys.argv[1:]] or every_page))
