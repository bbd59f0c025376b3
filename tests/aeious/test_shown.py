"""Results at a prompt and in a notebook, and the integers that notebooks hold."""

from dataclasses import fields, is_dataclass
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

import aeious
from aeious import altreal, odds
from aeious.fights import Fight
from support.results import results

AWKWARD = "1. *A* <b>b</b> [c](d) | `e` $f$ &amp; www.g.org\n# _h_ \\"


def rendered(result):
    html = MarkdownIt("gfm-like").render(result._repr_markdown_())
    return BeautifulSoup(html, "html.parser")


def contents(value):
    """Everything inside a result, with its type."""
    if isinstance(value, Fight):
        return value.save()
    if is_dataclass(value):
        return [contents(getattr(value, field.name)) for field in fields(value)]
    if hasattr(value, "items"):
        return contents([*getattr(value, "weights", value).items()])
    if isinstance(value, Fraction):
        return contents(value.as_integer_ratio())
    return [*map(contents, value)] if isinstance(value, tuple | list) else (type(value), value)


def test_every_repr_is_one_short_line():
    for result in results(name="N" * 80):
        assert len(repr(result)) < 200
        assert repr(result).startswith(f"<{type(result).__name__}: ")


def test_a_repr_gives_the_answer():
    assert repr(aeious.check(1500, "sequra")) == "<Check: Sequra 1,500, roll 91 or lower (91%)>"
    assert repr(odds.successes(3, 0.5)) == "<Distribution: 4 outcomes from 0 to 3, mean 1.5>"
    assert repr(altreal.Attack(65, 12)) == "<Attack: sc=65, weapon=12>"
    assert repr(aeious.AS_WRITTEN) == "<Ruleset: AEIOUS and AltReal, as written>"


def test_a_ruleset_counts_its_departures():
    own = [{"game": "aeious", "title": "Flanking", "text": "Two against one."}]
    rules = aeious.AS_WRITTEN.changed(
        {"title": "Ours", "aeious.ceiling": 80, "rules_in_words": own}
    )
    assert repr(rules) == "<Ruleset: Ours, with 1 setting changed and 1 entry of its own>"
    assert rendered(rules).tbody.text.split() == ["aeious.ceiling", "90", "80"]


def test_the_markdown_holds_the_working():
    for result in (result for result in results() if hasattr(result, "working")):
        assert [li.text for li in rendered(result)("li")] == [*map(str, result.working)]


def test_a_long_distribution_shows_its_likeliest_outcomes_and_sums_the_rest():
    rows = [row.text.split() for row in rendered(odds.successes(101, 0.5)).tbody("tr")]
    assert [row[0] for row in rows] == [*map(str, range(41, 61)), "82"]
    assert rows[-1] == ["82", "others", "4.6%"]


def test_names_stay_text_in_markdown():
    name = " ".join(AWKWARD.split())
    for awkward, tame in zip(results(name=AWKWARD), results(name="Zed"), strict=True):
        page, model = rendered(awkward), rendered(tame)
        assert [tag.name for tag in page()] == [tag.name for tag in model()]
        assert page.text == model.text.replace("Zed", name)


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int64])
def test_any_integer_gives_the_same_results_as_an_int(kind):
    assert contents(results(kind)) == contents(results(int))


def test_any_integer_gives_the_same_figures_as_an_int():
    def figures(n):
        fighter = odds.Fighter(n(20), {0: 1, 7: 2})
        return [
            *(aeious.level_for(n(99)), aeious.levels_to_next_point(n(120))),
            *(aeious.percentile(n(9), n(9)), aeious.reflex_allowance(n(5))),
            *(aeious.check(50).succeeds(n(7)), altreal.success_chart(n(120)).tops),
            *(altreal.d20_from(n(3), n(7)), altreal.death_countdown(n(4), n(127))),
            *(altreal.turn_order({"Ana": n(47)}), altreal.extraordinary_attribute(n(8))),
            *(odds.at_least(n(100), n(120), 0.5), odds.expected_tries(n(1))),
            *(odds.lowest_level(n(0)), odds.duel_by_round(fighter, fighter, n(127))),
            odds.expected_tries(Fraction(n(1), n(3))),
        ]

    assert contents(figures(np.int8)) == contents(figures(int))


@pytest.mark.parametrize("value", [True, np.True_, np.float64(3), np.array([1, 2])])
def test_what_is_no_integer_is_still_refused(value):
    with pytest.raises(aeious.RulesError, match="The level must be a whole number"):
        aeious.check(value)


def test_a_distribution_goes_into_pandas_in_one_line():
    series = pd.Series(odds.successes(2, 0.5).floats())
    assert series.dtype == float
    assert series.to_dict() == {0: 0.25, 1: 0.5, 2: 0.25}
    assert pd.Series(odds.grade_matchup(50, 50).floats())["A", "B"] == 0.01
    assert pd.Series(odds.successes(5000, 0.3).floats()).sum() == pytest.approx(1)
