"""Every setting, once changed, shows in its game's chapters and on its screen, with a mark."""

import ast
import re
from functools import cache

import nbformat
import pytest

from aeious import AS_WRITTEN
from aeious.settings.ruleset import SETTINGS
from aeious_widgets.aeious import aeious_screen
from aeious_widgets.altreal import altreal_screen
from aeious_widgets.edition import following
from aeious_widgets.kit.changes import marked_words
from aeious_widgets.kit.printed import Printed
from support.editions import ROOT
from support.tuning import tunings

SCREENS = {"aeious": aeious_screen, "altreal": altreal_screen}
CHAPTERS = {
    "aeious/expertise": "expertise_",
    "aeious/powers": "turn_off|chions",
    "aeious/skills": "skills",
    "aeious/periods": "period|reflex",
    "aeious/check": "aeious",
    "altreal/chart": "lowest_sc|fumble_percent",
    "altreal/above-100": r"chart\.",
    "altreal/loop": "iv_|_iv|everyone",
    "altreal/defence": "dodge|evasion",
    "altreal/health": "death|pain",
    "altreal/action": "altreal",
}


@cache
def reading(page, rules):
    """What a page computes for its prose, callouts and tables. Calculators do not count."""
    names, said = {}, []
    with following(rules, AS_WRITTEN):
        for cell in nbformat.read(ROOT / "book" / f"{page}.ipynb", 4).cells:
            if cell.cell_type != "code":
                said += [str(eval(it, names)) for it in re.findall("{eval}`(.*?)`", cell.source)]
                continue
            *lines, last = map(ast.unparse, ast.parse(cell.source).body)
            if not said and not names:
                exec(cell.source, names)
            elif not lines and re.match(r"(callouts|rulings|Printed|games_compared)\(", last):
                shown = eval(last, names)
                assert isinstance(shown, Printed)
                said.append(shown._repr_markdown_())
    return said


@pytest.mark.parametrize("key", SETTINGS)
def test_a_changed_setting_changes_its_chapter(key):
    page = next(page for page, keys in CHAPTERS.items() if re.search(keys, key))
    assert reading(page, tunings(key)[0]) != reading(page, AS_WRITTEN)


@pytest.mark.parametrize("key", SETTINGS)
def test_a_changed_setting_is_marked_on_its_screen(key):
    assert 'class="changed"' in SCREENS[key.split(".")[0]](tunings(key)[0]).html


@pytest.mark.parametrize("game", SCREENS)
def test_a_screen_as_written_has_no_mark(game):
    assert 'class="changed"' not in SCREENS[game](AS_WRITTEN).html


def test_only_what_changed_is_marked():
    marked = marked_words("1,500 < d6.", "1,000 < d4.")
    assert marked == '<span class="changed">1,500</span> &lt; d<span class="changed">6</span>.'


@pytest.mark.parametrize(
    ("page", "changes", "claim"),
    [
        ("reference/side-by-side", {"altreal.chart.top_key": 97}, "Can succeed on the top row"),
        ("reference/side-by-side", {"aeious.divisors.skill": 2}, "point for point"),
        ("reference/side-by-side", {"aeious.period_seconds": 30}, "60 seconds"),
    ],
)
def test_prose_drops_a_claim_that_is_switched_off(page, changes, claim):
    assert claim in " ".join(reading(page, AS_WRITTEN))
    assert claim not in " ".join(reading(page, AS_WRITTEN.changed(changes)))
