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
        *(CLEAN.replace("Name", name) for name in ("Creature", "Character name", "NPC")),
        *(f"{CLEAN}{sums},101,175,1560" for sums in ("Grand Total", "TOTAL:", "Sum")),
        CLEAN.replace("\nB", "\nSubtotal,47\nB", 1) + "Total,101\nAverage,33.7",
        CLEAN.replace("75", "75%").replace("50,", "50 %,"),
        CLEAN.replace(",", "\t").replace("1500", "1,500"),
        "Creature, notes for tonight\n" + CLEAN,
        CLEAN.replace(",", " | ").replace("PH", "PH\n---|---|---|---"),
        "# Foes\n```\n| **Name** | IV | SC | PH |\n|:--|--:|:-:|---|\n"
        + "| **Zoë** | 47 | 75 | 1,500 |\n"
        + "| Bandit | 27 | 50 | 30 |\n" * 2
        + "```",
        "sep=;\nZoë;47;75;-;1500\nBandit;27;50;;30\nBandit;27;50;;30",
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


def test_dashes_are_minus_signs_or_nothing():
    [ana] = read("Name,IV,DB,Armor,AGL\nAna,47,–2,-,—")
    assert (ana.db, ana.armor, ana.agility) == (-2, 0, None)


def test_a_note_may_hold_lines_and_a_name_column_beats_its_stand_ins():
    roster = read_roster('Player,Name,IV,Notes\nSam,Ana,47,"scar\nlimp"\nJo,Bor,38', combat.GAME)
    assert [(one.name, one.notes) for one in roster.combatants] == [
        ("Ana", "Player: Sam; scar\nlimp"),
        ("Bor", "Player: Jo"),
    ]


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        (
            "Ana,47\nGrand Total,47",
            "Line 2, 'Grand Total', is skipped, since it is a row of totals.",
        ),
        ("Ana,47\nName,IV\nBor,38", "Line 1 is skipped, since it is above the header."),
        ('Name,IV,Notes,SC\nAna,47,"scar,75', "Line 2 does not close its quote"),
        ("Ana, 47, 75, 14, 1,500", "'1,500' is read as two cells. For one number, write 1500."),
        ('Name,IV,Notes\nAna,47,"scar\nBor,38,6 ft 2"', "Lines 2 to 3 are one row"),
    ],
)
def test_what_may_be_a_slip_gets_a_notice(text, notice):
    [given] = read_roster(text, combat.GAME).notices
    assert notice in given


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("Orc 1, 35", {"Orc 1": 35}),
        ("Orc 1, 35, 60, 12\nBor 38", {"Orc 1": 35, "Bor": 38}),
        ("Orc 1, 35; Orc 2, 30", {"Orc 1": 35, "Orc 2": 30}),
        ("Bor 38, Orc 2 27\nCyra = 37", {"Bor": 38, "Orc 2": 27, "Cyra": 37}),
        ("Bor, 38, Cyra, 37", {"Bor": 38, "Cyra": 37}),
        ("Bor: 38, 27\n15", {"Bor": 38, "Number 2": 27, "Number 3": 15}),
        ("Bor 38, Orc 27, 15", {"Bor": 38, "Orc": 27, "Number 3": 15}),
        ("Ana, 47, 75\nBor; 38", {"Ana": 47, "Bor": 38}),
        ("38, 27", {"Number 1": 38, "Number 2": 27}),
        ("1\t35\n2\t30", {"1": 35, "2": 30}),
        ('"Bor, the Red",38', {"Bor, the Red": 38}),
        ("SC,Name,IV\n60,Orc 1,35", {"Orc 1": 35}),
        (" \n", {}),
    ],
)
def test_shorthand(text, listed):
    found = read_roster(text, combat.GAME, shorthand=True).combatants
    assert [(one.name, one.iv) for one in found] == [*listed.items()]


def test_a_bare_number_after_a_name_and_its_iv_gets_a_notice():
    roster = read_roster("Bor 38, Orc 1, 35", combat.GAME, shorthand=True)
    assert roster.notices == ("Line 1: 35 is read as a combatant with no name.",)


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
        ('Name,IV,Notes\nAna,47,"big scar\nBor,38\nCyra,37', "Line 2 opens a quote"),
        ('Name,IV,Notes\nAna,47,"big scar\nBor,38,"limp"\nCyra,37', "Line 2 opens a quote"),
        ('Ana\t47\t"75\nBor\t38', "Line 1 opens a quote"),
        ("Beastie,IV\nAna,47", "column for Name. No stat is called 'Beastie'"),
        ("Name,Initative\nAna,47", "Should 'Initative' be IV"),
        ("Nom,Vitesse\nAna,47", "no stat is called 'Nom'"),
        ("Ana;47;75,000", "Line 1, column 3: SC is ambiguous"),
        ("Name,IV,PH\nAna,47,50%", "PH must be a whole number, not '50%'"),
        ("Name,IV,PH\nAna,47,-", "could be 0 or the usual 50"),
        ("Ana,-", "IV is missing"),
        ("Name,IV\n", "lists nobody"),
        ("", "lists nobody"),
        pytest.param("Bandit,20\n" * 201, "200 combatants at most", id="long"),
        pytest.param("Bandit,20\n" * 1_000_000, "10,000 lines", id="endless"),
        pytest.param("Ana,47" + "\n" * 1_000_000 + "Bor,38", "10,000 lines", id="blank"),
        pytest.param("x" * 200_000, "Line 1 of the roster cannot be read", id="wide"),
    ],
)
def test_a_bad_roster_is_refused_with_its_place(text, message):
    with pytest.raises(RulesError, match=message):
        read(text)
