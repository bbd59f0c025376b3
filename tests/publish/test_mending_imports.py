"""The import lines that `aeious upgrade` writes."""

import ast

import nbformat
import pytest

from aeious_publish.edition.upgrading.imports import mend_code, mend_markdown
from support.released import released_edition

OLD, NEW = "from aeious.working import count", "from aeious import count"


@pytest.mark.parametrize("minor", [1, 2])
def test_every_import_of_a_released_page_works_once_mended(minor, tmp_path):
    ran = 0
    for path in released_edition(minor, tmp_path).rglob("*.ipynb"):
        for cell in nbformat.read(path, 4).cells:
            code, faults = mend_code(cell.source if cell.cell_type == "code" else "")
            assert faults == []
            assert minor == 1 or code in ("", cell.source)
            for node in ast.parse(code).body:
                if isinstance(node, ast.ImportFrom):
                    exec(ast.unparse(node), {})
                    ran += 1
    assert ran > 80


@pytest.mark.parametrize(
    "shape",
    [
        "{}  # why",
        "name = 'Zoë'; {}",
        "%matplotlib inline\n!ls\n{}",
        f"'''\n{OLD}\n'''\n# {OLD}\n{{}}",
        "def f():\r\n    {} as n\r\n",
    ],
)
def test_only_the_import_changes(shape):
    assert mend_code(shape.format(OLD)) == (shape.format(NEW), [])


def test_names_go_each_to_its_own_module():
    old = "if True:\n    from aeious_widgets.screens import (\n aeious_screen, starter_table)\n"
    assert mend_code(old)[0] == (
        "if True:\n    from aeious_widgets.aeious import aeious_screen\n"
        "    from aeious_widgets.altreal import starter_table\n"
    )
    renamed = mend_code("from aeious_widgets.differences import differences")[0]
    assert renamed == "from aeious_widgets import edition_differences as differences"


def test_what_cannot_be_mended_is_named():
    code = "import aeious.working\nfrom aeious_widgets.differences import changes_table"
    gone = ["aeious.working is gone", "aeious_widgets.differences.changes_table is gone"]
    assert mend_code(code) == (code, gone)
    assert mend_code(f"{OLD}\nif")[1] == ["line 2 is not Python"]


def test_a_markdown_page_has_only_the_code_that_runs_mended():
    page = "# A\n```python\nOLD\n```\n```{code-cell} python\n:tags: [a]\nRUN\n```\nThe end\n"
    page = page.replace("OLD", OLD)
    assert mend_markdown(page.replace("RUN", OLD)) == (page.replace("RUN", NEW), [])
