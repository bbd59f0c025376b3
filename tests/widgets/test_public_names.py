"""Pages use public names only, so that an edition's copy of one outlasts a release."""

import ast
from importlib import import_module

import nbformat
import pytest

from support.editions import PAGES, ROOT

PUBLIC = {
    *("aeious", "aeious.altreal", "aeious.fights", "aeious.odds", "aeious.table"),
    *("aeious_widgets", "aeious_widgets.aeious", "aeious_widgets.altreal"),
}


def imports(source):
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)]


@pytest.mark.parametrize("page", PAGES)
def test_a_page_imports_only_public_names(page):
    cells = nbformat.read(ROOT / "book" / f"{page}.ipynb", 4).cells
    found = imports("\n".join(cell.source for cell in cells if cell.cell_type == "code"))
    assert found
    for line in (line for line in found if line.module.startswith("aeious")):
        assert line.module in PUBLIC
        names = {name.name for name in line.names if f"{line.module}.{name.name}" not in PUBLIC}
        assert names <= set(import_module(line.module).__all__)
