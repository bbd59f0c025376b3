"""Every page runs under rules that are far from those written."""

from random import Random

import nbformat
import pytest

import aeious_widgets
from aeious_widgets.live.session import Session
from support.editions import PAGES, ROOT
from support.tuning import all_changed

RULES = {
    "lowest": all_changed(lambda values: values[0]),
    "highest": all_changed(lambda values: values[-1]),
    "mixed": all_changed(Random(0).choice),
}


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("kind", RULES)
@pytest.mark.usefixtures("few_fights")
def test_a_page_runs_with_every_setting_changed(monkeypatch, kind, page):
    monkeypatch.setattr(aeious_widgets, "edition_rules", lambda: RULES[kind])
    monkeypatch.setattr(Session, "finish", Session.go_on)  # a forecast's first slice will do
    names = {}
    for cell in nbformat.read(ROOT / "book" / f"{page}.ipynb", 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    assert names.get("rules", RULES[kind]) is RULES[kind]
