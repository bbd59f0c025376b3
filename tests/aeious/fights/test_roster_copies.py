"""Copies in a roster, and rosters that are written out."""

import csv
from dataclasses import replace
from io import StringIO

import pytest

from aeious import RulesError
from aeious.fights import combat, period, read_roster
from aeious.fights.engine.columns import columns_of
from aeious.fights.engine.roster_export import write_roster
from aeious.table import samples

AWKWARD = [
    *("=1+1", "+A1", "-2", "@x", "a;=1", "a\t=1", "a|-1", "a,=1", 'say "hi"', "'Tis", "'=1", "007"),
    *("1/2", "Mar 3", "TRUE", "Goblin x4", "4x Goblin", "Grand Total", "Zoë 🐉", "a;'b", "Total"),
]


def names(text, **options):
    return [one.name for one in read_roster(text, combat.GAME, **options).combatants]


@pytest.mark.parametrize(
    "text",
    [
        "Name,IV,Qty\nGoblin,25,3\nOrc,22,0",
        "quantity;name;iv\n3;Goblin;25",
        "Name,IV,Qty\nGoblin x3,25,3",
        *(f"{name},25" for name in ("Goblin × 3", "Goblin x3", "3x Goblin", "Goblin (×3)")),
    ],
)
@pytest.mark.parametrize("shorthand", [False, True])
def test_copies(text, shorthand):
    assert names(text, shorthand=shorthand) == ["Goblin"] * 3


def test_an_x_within_a_name_makes_no_copies():
    assert names("Rex 4,25\nMax2,20\nMalcolm X,30") == ["Rex 4", "Max2", "Malcolm X"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,IV,Qty\nGoblin,25,1d4", "Line 2, column 3: Qty"),
        ("Name,IV,Qty\nGoblin,25,-1", "Line 2, column 3: Qty"),
        ("Name,IV,Qty\nGoblin x4,25,2", "different numbers"),
        ("Name,IV,Qty\nGoblin,25,999999", "200 combatants at most"),
        ("Name,IV,Qty\nGoblin,25,0", "lists nobody"),
        ("Goblin × 4", "put the IV after it"),
    ],
)
def test_a_doubtful_number_of_copies_is_refused(text, cause):
    with pytest.raises(RulesError, match=cause):
        names(text, shorthand=True)


@pytest.mark.parametrize("game", [period.GAME, combat.GAME])
def test_a_written_roster_reads_back_the_same(game):
    [hero, *_] = samples.heroes(game)
    everyone = [*samples.foes(game), *(replace(hero, name=text, notes=text) for text in AWKWARD)]
    roster = read_roster(write_roster(everyone, game), game)
    assert roster.notices == ()
    for name in columns_of(game):
        assert [getattr(c, name) for c in roster.combatants] == [getattr(c, name) for c in everyone]


@pytest.mark.parametrize("separator", ",;\t|")
def test_no_cell_is_a_formula_under_any_separator(separator):
    text = write_roster([combat.Fighter(name=one, notes=one) for one in AWKWARD], combat.GAME)
    cells = [cell for row in csv.reader(StringIO(text), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []
