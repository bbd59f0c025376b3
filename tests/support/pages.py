"""The book's pages, run in this process."""

from functools import cache

import nbformat

from aeious_widgets.cells.source import run_statements, value_of
from aeious_widgets.kit.calculator import Calculator, described_only
from support.editions import ROOT


@cache
def calculators_on(page):
    """The spec of each, as the built page holds it."""
    names, shown = {}, []
    with described_only():
        for cell in nbformat.read(ROOT / "book" / f"{page}.ipynb", 4).cells:
            if cell.cell_type == "code" and (closing := run_statements(cell.source, names)):
                shown.append(value_of(closing, names))
    return [thing.spec.to_json() for thing in shown if isinstance(thing, Calculator)]
