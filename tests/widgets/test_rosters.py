"""Every place that takes a roster reads it alike, and gives the same notices."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from aeious_widgets.aeious.parties import party_matrix
from aeious_widgets.aeious.tracker import period_tracker
from aeious_widgets.altreal.loop import loop_calculator
from aeious_widgets.altreal.tracker import combat_tracker
from support.driving import Driver

TAKERS = {
    "period": ("A#", lambda t: Driver(period_tracker).set(roster_text=t).click("roster-add")),
    "combat": ("IV", lambda t: Driver(combat_tracker).set(roster_text=t).click("roster-add")),
    "parties": ("A#", lambda t: Driver(party_matrix).set(theirs=t)),
    "loop": ("IV", lambda t: Driver(loop_calculator).set(others=t)),
}


@pytest.mark.parametrize("taker", TAKERS)
@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Creature,{},Ntes\nOrc 1,12,big", "No stat has that heading. Should 'Ntes' be Notes?"),
        ("Orc 1, 12\nGrand Total, 12", "Line 2, 'Grand Total', is skipped"),
        ('Name,{},Notes\nAna,12,"big scar\nBor,11', "Line 2 opens a quote"),
        ("Ana;12;75,000", "ambiguous: '75,000' could be 75000 or 75."),
    ],
)
def test_the_same_is_said_everywhere(taker, text, said):
    required, take = TAKERS[taker]
    assert said in take(text.format(required)).answer


def test_a_misspelt_column_in_the_party_lab_is_named_with_its_effect():
    answer = Driver(party_matrix).set(ours="Name,A#,Ofence,Defence,Dodge\nAna,5,130,45,85").answer
    assert "Your party: Kept as notes: Ofence." in answer
    assert "Should 'Ofence' be Offence? Not given, and so counted as 0: Offence." in answer


def test_a_numbered_name_is_one_combatant_on_the_ladder():
    driver = Driver(loop_calculator).set(others="Orc 1, 35")
    assert "7 turns in all" in driver.answer
    assert "35 Orc 1" in driver.text


def test_a_workbook_is_named_with_the_fix():
    workbook = BytesIO()
    with ZipFile(workbook, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    answer = Driver(combat_tracker).upload("open", workbook.getvalue(), "foes.xlsx").answer
    assert "foes.xlsx: The file is a workbook" in answer
    assert "Save it as CSV, or paste it." in answer
