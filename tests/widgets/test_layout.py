"""Imports run one way, pages use public names, and the released book's pages still run."""

import ast
import json
from graphlib import TopologicalSorter
from importlib import import_module

import nbformat
import pytest

from aeious_widgets.moved import MOVED
from support.editions import PAGES, ROOT, SAMPLES

RELEASED = json.loads((SAMPLES / "pages-1.json").read_bytes())
PUBLIC = {
    *("aeious", "aeious.altreal", "aeious.fights", "aeious.odds"),
    *("aeious_widgets", "aeious_widgets.aeious", "aeious_widgets.altreal"),
}
MAY_NOT_IMPORT = {
    "live": {"kit", "tools", "aeious", "altreal"},
    "kit": {"tools", "aeious", "altreal"},
    "tools": {"aeious", "altreal"},
    "aeious": {"altreal"},
    "altreal": {"aeious"},
}


def imports(source):
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)]


@pytest.mark.parametrize("page", RELEASED)
def test_a_released_page_still_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for step in RELEASED[page]:
        exec(step, names)
    assert len(names) > 2


@pytest.mark.parametrize("old", MOVED)
def test_a_moved_module_keeps_its_names(old):
    home = vars(import_module(f"aeious_widgets.{MOVED[old][-1]}"))
    kept = vars(import_module(f"aeious_widgets.{old}"))
    assert all(kept[name] is home[name] for name in home if name[0] != "_")


@pytest.mark.parametrize("page", PAGES)
def test_a_page_imports_only_public_names(page):
    cells = nbformat.read(ROOT / "book" / f"{page}.ipynb", 4).cells
    found = imports("\n".join(cell.source for cell in cells if cell.cell_type == "code"))
    assert found
    for line in (line for line in found if line.module.startswith("aeious")):
        assert line.module in PUBLIC
        names = {name.name for name in line.names if f"{line.module}.{name.name}" not in PUBLIC}
        assert names <= set(import_module(line.module).__all__)


def test_the_widgets_import_one_way_and_in_no_circle():
    package = ROOT / "widgets" / "aeious_widgets"
    graph = {
        ".".join(path.relative_to(package).with_suffix("").parts): {
            line.module.removeprefix("aeious_widgets.")
            for line in imports(path.read_text())
            if line.module.startswith("aeious_widgets.")
        }
        for path in package.rglob("*.py")
    }
    TopologicalSorter(graph).prepare()  # raises at a circle
    for module, used in graph.items():
        forbidden = MAY_NOT_IMPORT.get(module.split(".")[0], set())
        assert not forbidden & {name.split(".")[0] for name in used}, module
