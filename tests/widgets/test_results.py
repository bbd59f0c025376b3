"""Results as the book draws them, the plot for notebooks, and the page that teaches both."""

import re
import subprocess
import sys
from importlib import import_module

import nbformat
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from aeious import RulesError, odds
from aeious.fights import combat, read_roster, sweep
from aeious_widgets import chance_plot
from aeious_widgets.results import printed
from support.editions import ROOT
from support.results import results

IN_IPYTHON = """
from IPython.core.interactiveshell import InteractiveShell
from aeious import check

shown = InteractiveShell.instance().display_formatter.format
assert set(shown(check(20))[0]) == {"text/plain", "text/markdown"}
import aeious_widgets
assert "Success on 01–20" in shown(check(20))[0]["text/html"]
"""


def page(output):
    return BeautifulSoup(output._repr_html_(), "html.parser")


def test_importing_the_widgets_gives_results_their_pictures():
    subprocess.run([sys.executable, "-c", IN_IPYTHON], check=True)


def test_every_result_is_drawn_with_its_working_and_names_stay_text():
    pictured = set()
    for result in results(name="<u>Ana</u>"):
        drawn = page(printed(result))
        assert not drawn("u")
        assert all(step.text in drawn.text for step in getattr(result, "working", ()))
        if drawn.select("svg, .bar-of"):
            pictured.add(type(result).__name__)
    assert pictured == {
        *["Check", "Activation", "Share", "Exchange", "ChartRow", "Distribution", "Shot"]
    }


def test_a_sweep_is_drawn_as_a_curve_over_its_table():
    roster = "Name, Side, IV, SC, Weapon base\n<u>, Party, 30, 60, 9\nRat, Foes, 20, 60, 9"
    everyone = read_roster(roster, combat.GAME).combatants
    drawn = page(printed(sweep(everyone, "<u>.weapon", [900, 0], fights=20)))
    assert drawn.select_one(".plot .series")["d"] == "M34 184L322 22"  # from 0% up to 100%
    assert drawn.select(".plot .band")
    assert len(drawn.select("tbody tr")) == 2
    assert not drawn("u")
    switch = page(printed(sweep(everyone, "altreal.everyone_acts", fights=5)))
    assert not switch("svg")
    assert [row.contents[0].text for row in switch.select("tbody tr")] == ["no", "yes"]


def test_a_plot_takes_a_distribution_or_a_series():
    halves = odds.successes(2, 0.5)
    drawn = page(chance_plot({"<u>": halves, "Series": pd.Series(halves.floats())}, "Hits"))
    # 25% is halfway up a plot that ends at 50%.
    assert [line["d"] for line in drawn.select(".plot .series")] == ["M34 103L178 22L322 103"] * 2
    assert [name.text for name in drawn.select(".legend li")] == ["<u>", "Series"]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ({}, "from 1 to 5 lines"),
        (odds.successes(2, 0.5), "must map numbers to chances"),
        ({"a": {1: 45}}, "from 0 to 1, not 45"),
        ({"a": {"one": 0.5}}, "whole number, not 'one'"),
    ],
)
def test_a_plot_refuses_what_it_cannot_draw(lines, message):
    with pytest.raises(RulesError, match=message):
        chance_plot(lines)


@pytest.mark.parametrize("package", ["aeious", "aeious.altreal", "aeious.odds", "aeious.fights"])
def test_the_api_page_names_everything_public(package):
    cells = nbformat.read(ROOT / "book/reference/api.ipynb", 4).cells
    words = re.findall(r"\w+", " ".join(cell.source for cell in cells))
    assert set(import_module(package).__all__) - set(words) == set()
