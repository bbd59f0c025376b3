"""Runs pages and stores each output's plain text alone, which keeps the notebooks small."""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from aeious_publish.contents import pages, read_toc
from aeious_widgets.live.hosts import AUTOSAVE_VARIABLE

ROOT = Path(__file__).parents[1]


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    metadata = dict(notebook.metadata)
    resources = {"metadata": {"path": path.parent}}
    NotebookClient(notebook, record_timing=False, resources=resources).execute()
    notebook.metadata = {key: metadata[key] for key in metadata.keys() - {"widgets"}}
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            if "data" in output:
                output.data = {"text/plain": output.data["text/plain"]}
    nbformat.write(notebook, path)
    print(path)


if __name__ == "__main__":
    os.environ[AUTOSAVE_VARIABLE] = "off"
    every_page = [ROOT / f"{page}.ipynb" for page in pages(read_toc(ROOT))]
    with ProcessPoolExecutor() as pool:
        list(pool.map(refresh, [Path(name) for name in sys.argv[1:]] or every_page))
