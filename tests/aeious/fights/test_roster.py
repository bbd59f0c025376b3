import pytest

from aeious import RulesError
from aeious.fights import combat, period, read_roster

CLEAN = "Name,IV,SC,PH\nZoë,47,75,1500\nBandit,27,50,30\nBandit,27,50,30\n"


def read(text):
    return read_roster(text, combat.GAME).combatants


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("Name,IV,SC,PH", "NAME, iv ,Attack SC,ph"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "The ambush; round one,,,\n\n,,,\n" + CLEAN.replace("\nB", "\n,,,\n\nB"),
        "sep=;\nAmbush, at the ford\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN + "Total,101,175,1560",
        CLEAN.replace("1500", '"1,500"').replace("47", "47.0"),
        CLEAN.replace("\nBandit", "\nName,IV,SC,PH\nBandit", 1),
        ",PH,SC,Name,IV\n,1500,75,Zoë,47\n,30,50,Bandit,27\n,30,50,Bandit,27",
        "Zoë, 47, 75, , 1500\nBandit, 27, 50, , 30\nBandit, 27, 50, , 30",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(text):
    assert [(one.name, one.iv, one.sc, one.ph) for one in read(text)] == [
        ("Zoë", 47, 75, 1500),
        *[("Bandit", 27, 50, 30)] * 2,
    ]


@pytest.mark.parametrize("name", ["<img src=x onerror=alert(1)>", "=1+1", "🐉", "O'Neil; the Red"])
def test_names_are_text(name):
    assert read(f"Name,IV\n{name},20")[0].name == name


def test_an_unknown_column_is_kept_as_notes_and_named():
    roster = read_roster("Name,A#,Class,Notes,Offense\nAna,4,Rogue,limping,90", period.GAME)
    assert roster.unknown_columns == ("Class",)
    assert (roster.combatants[0].notes, roster.combatants[0].offence) == (
        "Class: Rogue; limping",
        90,
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "Title\n\nName,IV\nAna,47\nBor,fast",
            "Line 5, column 2: IV must be a whole number, not 'fast'",
        ),
        ("Name,IV\nAna,4.5", "Line 2, column 2: IV must be a whole number"),
        ("Name,IV\nAna,-3", "Line 2, column 2: IV must be 0 or more"),
        ("Name,IV\n,47", "Line 2, column 1: Name is missing"),
        ("Ana", "Line 1, column 2: IV is missing"),
        ("Name,IV\nAna,47,12", "Line 2, column 3: '12' lies beyond"),
        ("Name,SC\nAna,47", "needs a column for IV"),
        ("Name,IV,Initiative\nAna,47,40", "two columns for IV"),
        ("Name,IV\n", "lists nobody"),
        ("", "lists nobody"),
        pytest.param("Bandit,20\n" * 1_000_000, "200 combatants at most", id="long"),
        pytest.param("x" * 200_000, "Line 1 of the roster cannot be read", id="wide"),
    ],
)
def test_a_bad_roster_is_refused_with_its_place(text, message):
    with pytest.raises(RulesError, match=message):
        read(text)
