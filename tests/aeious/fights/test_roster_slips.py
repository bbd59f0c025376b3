"""Quotes as people type them, padding as spreadsheets save it, and wounds in a roster."""

import pytest

from aeious import RulesError
from aeious.fights import combat, period, read_roster
from aeious.fights.engine.pools import holding
from aeious.fights.engine.roster_export import write_roster

each_separator = pytest.mark.parametrize("separator", [",", ", ", ";", "\t", "|"])


def read(text, separator=",", *stats):
    everyone = read_roster(text.replace("/", separator), combat.GAME).combatants
    return [tuple(getattr(one, stat) for stat in ("name", *stats)) for one in everyone]


@each_separator
@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "lines",
    [
        ("Name/IV/Side", "Ana/47/Party", 'Bor/47/"', 'Cy/47/"'),
        ("Name/Side/IV", "Ana/Party/47", 'Bor/"/47', 'Cy/"/47'),
        ("Name/Side/IV", "Ana/Party/47", 'Bor/"/"', "Cy/〃/”"),
        ("Name/IV/Side/Notes", "Ana/47/Party", 'Bor/47/"', 'Cy/47/Party/6 ft 2"'),
    ],
)
def test_a_ditto_mark_is_the_cell_above(lines, end, separator):
    expected = [(name, 47, "Party") for name in ("Ana", "Bor", "Cy")]
    assert read(end.join(lines), separator, "iv", "side") == expected


def test_a_ditto_mark_that_a_spreadsheet_saved_is_one_too_and_needs_a_row_above():
    assert read('Name,IV,Side\nAna,47,Party\nBor,38,""""', ",", "side")[1] == ("Bor", "Party")
    with pytest.raises(RulesError, match="Line 2, column 3: a ditto mark"):
        read('Name,IV,Side\nAna,47,"\nBor,38,"')


@each_separator
@pytest.mark.parametrize("name", ['"Red" Ana', 'Ana "Red"', '"Red" or "Rose"', 'Ana "Red" Lee'])
def test_quotes_in_a_name_are_kept(name, separator):
    assert read(f"Name/IV\n{name}/47\nBor/38", separator) == [(name,), ("Bor",)]
    assert read(f"{name}/47", separator) == [(name,)]


@pytest.mark.parametrize("note", ["\nscar", ", and a scar", 'a\n"Red" b', "scar,"])
def test_a_quoted_cell_is_still_one_cell(note):
    text = 'Name,IV,Notes\nAna,47,"' + note.replace('"', '""') + '"\nBor,38'
    assert read(text, ",", "notes") == [("Ana", note.strip()), ("Bor", "")]


@each_separator
def test_padding_to_a_spreadsheets_width_changes_nothing(separator):
    lines = (line + "/" * 16_380 for line in ("Name/IV", "Ana/47//scar", "Bor/38"))
    assert read("\n".join(lines), separator, "notes") == [("Ana", "scar"), ("Bor", "")]


def test_rows_with_no_copies_do_not_count_towards_the_limit():
    text = "Name,IV,Qty\n" + "Rat,9,0\n" * 900 + "Orc,20,200"
    roster = read_roster(text, combat.GAME)
    assert len(roster.combatants) == 200
    assert roster.notices == ("900 lines are skipped, since their Qty is 0.",)


@pytest.mark.parametrize(
    ("game", "who"),
    [
        (combat.GAME, holding(combat.Fighter(name="Ana", ph=60), "ph", 31)),
        (combat.GAME, holding(combat.Fighter(name="Ana", ph=60), "ph", -4)),
        (
            period.GAME,
            holding(period.Character(name="Ana", hits=4, hits_taken=3, luck=9), "luck", 0),
        ),
    ],
)
def test_wounds_and_the_maximum_come_back_from_an_export(game, who):
    assert read_roster(write_roster([who], game), game).combatants == (who,)


def test_more_left_than_the_maximum_is_refused():
    with pytest.raises(RulesError, match="Line 2: PH now is 60, which is more than PH, 50"):
        read("Name,IV,PH,Current PH\nAna,47,50,60")
