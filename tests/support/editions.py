"""The real book, small books made for one test, and the command that builds them."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat

from aeious_publish.edition.contents import from_book_folder, pages, read_toc

ROOT = Path(__file__).parents[2]
PAGES = list(pages(from_book_folder(read_toc(ROOT))))
CHAPTERS = [
    chapter["file"]
    for part in from_book_folder(read_toc(ROOT))["parts"]
    if part.get("caption", "").startswith("Learn")
    for chapter in part["chapters"]
    # The story and the guided start have no slider or table of their own.
    if not chapter["file"].endswith(("/play", "/first-character"))
]
# A tool that both games have is one piece of code. These are the first game's pages of those.
TWINS = [page for page in PAGES if page.replace("aeious/", "altreal/") in {*PAGES} - {page}]
SAMPLES = ROOT / "tests" / "samples"
COMMAND = Path(sys.executable).with_name("aeious")


def aeious(*arguments, cwd=None, command=COMMAND, env=None):
    return subprocess.run([command, *arguments], cwd=cwd, env=env, capture_output=True, text=True)


def write_page(path, *cells):
    """Cells that start with "# " are Markdown, and the rest are code."""
    new = nbformat.v4
    made = [(new.new_markdown_cell if c.startswith("# ") else new.new_code_cell)(c) for c in cells]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new.new_notebook(cells=made, metadata={"kernelspec": kernel}), path)


def one_page_book(folder, *cells):
    write_page(folder / "book" / "index.ipynb", *cells)
    shutil.copy(ROOT / "_config.yml", folder)
    (folder / "_toc.yml").write_text("format: jb-book\nroot: book/index\n")
    return folder


def copy_running_only(names, folder):
    """Copies the book. Every page but these keeps only its prose, so that links still resolve."""
    assert set(names) <= set(PAGES), f"The pages are {', '.join(PAGES)}."
    for name in PAGES:
        notebook = nbformat.read(ROOT / "book" / f"{name}.ipynb", 4)
        if name not in names:
            notebook.metadata.mystnb = {"execution_mode": "off"}
            notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
            for cell in notebook.cells:
                cell.source = re.sub(r"\{eval\}`[^`]+`", "…", cell.source)
        path, content = folder / "book" / f"{name}.ipynb", nbformat.writes(notebook).encode()
        if not path.exists() or path.read_bytes() != content:  # or it would be built again
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    for name in ("_config.yml", "_toc.yml"):
        shutil.copy2(ROOT / name, folder)
