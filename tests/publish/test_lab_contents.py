"""In JupyterLab, the stock pages stand among the edition's own files."""

import json
from asyncio import run

import nbformat
import pytest
from tornado.web import HTTPError

from aeious_publish.cli.lab_contents import EditionContents
from aeious_publish.edition.stock import ORIGIN, page_fingerprint

PAGE = "book/aeious/check.ipynb"


@pytest.fixture
def lab(tmp_path):
    notary = nbformat.sign.NotebookNotary(db_file=":memory:", secret=b"test")
    return EditionContents(root_dir=str(tmp_path), notary=notary)


def listed(lab, folder):
    return sorted(each["name"] for each in run(lab.get(folder))["content"])


def test_stock_pages_are_listed_once_among_the_editions_own(lab):
    assert listed(lab, "") == ["book"]
    assert listed(lab, "book") == ["aeious", "altreal", "index.ipynb", "reference"]
    stock = listed(lab, "book/aeious")
    run(lab.new_untitled("book/aeious", ext=".md"))
    run(lab.copy(PAGE))
    assert listed(lab, "book/aeious") == sorted([*stock, "untitled.md", "check-Copy1.ipynb"])


def test_running_a_page_writes_nothing(lab, tmp_path):
    page = run(lab.get(PAGE))
    page["content"].metadata.language_info = {"name": "python", "version": "4"}
    page["content"].cells.append(nbformat.v4.new_code_cell())
    for cell in page["content"].cells:
        if cell.cell_type == "code":
            cell.update(execution_count=99, outputs=[])
    assert run(lab.save(page, PAGE))["last_modified"] == page["last_modified"]
    run(lab.create_checkpoint(PAGE))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("edit", [{"source": "# Ours"}, {"metadata": {"tags": ["gm-only"]}}])
def test_an_edit_is_kept_in_the_edition_with_its_origin(lab, tmp_path, edit):
    page = run(lab.get(PAGE))
    original = page_fingerprint(page["content"])
    for number in range(2):
        page["content"].metadata.pop(ORIGIN, None)  # the browser never has it
        page["content"].cells[number].update(edit)
        run(lab.save(page, PAGE))
        kept = json.loads((tmp_path / PAGE).read_bytes())
        assert page_fingerprint(kept) == page_fingerprint(page["content"]) != original
        assert kept["metadata"][ORIGIN]["fingerprint"] == original
    (tmp_path / PAGE).unlink()
    assert page_fingerprint(run(lab.get(PAGE))["content"]) == original


def test_a_stock_page_cannot_be_deleted_or_renamed(lab):
    for attempt in (lab.delete(PAGE), lab.rename(PAGE, "mine.ipynb")):
        with pytest.raises(HTTPError, match="belongs to the stock book"):
            run(attempt)
