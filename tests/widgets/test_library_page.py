"""The party and bestiary's page, and what the other tools take from it."""

from dataclasses import replace

import pytest

from aeious import load_rules
from aeious.fights import combat, period
from aeious.fights.engine.abilities import Knack
from aeious.fights.engine.pools import holding
from aeious.table import moves
from aeious.table.characters import Shelf
from aeious_widgets.aeious.tools import aeious_library
from aeious_widgets.altreal.tools import altreal_forecast, altreal_library, altreal_sheet
from support.devices import Device
from support.editions import ROOT

SAMPLES = ROOT / "tests/samples"
ROSTER = "Name,IV,Side,Qty\nMira,40,Party,\nRat,12,Foes,2"
MIRA = combat.Fighter(name="Mira", side="Party", iv=40, ph=60, notes="owes Bor")
WOUNDED = [
    (altreal_library, combat.GAME, holding(MIRA, "ph", 31), "31 of 60"),
    (altreal_library, combat.GAME, replace(holding(MIRA, "ph", -3), countdown=2), "dying"),
    (altreal_library, combat.GAME, replace(holding(MIRA, "ph", -9), countdown=0), "dead"),
    (aeious_library, period.GAME, period.Character(name="Ivo", hits=4, hits_taken=3), "3 of 4"),
]


@pytest.fixture
def device():
    return Device()


@pytest.fixture
def page(device):
    return device.open(altreal_library)


def names(device, shelf):
    return [one.name for one in device.table.characters(combat.GAME, shelf)]


def tap(page, words):
    controls = page.session.controls.items()
    return page.click(next(k for k, c in controls if getattr(c, "description", "") == words))


def imported(page, roster=ROSTER):
    return page.set(roster_text=roster).click("roster-add")


def exported(page):
    return page.click("roster-export").wishes["downloads"][0]["content"].encode()


def ambush(page):
    page.set(shelf="encounters", new_name="Ambush").click("new-add")
    return page.set(group_number=4).click("group-add")


def test_adding_duplicating_moving_and_deleting_are_undone_even_after_a_reload(device, page):
    page.set(new_name="Mira").click("new-add", "copy", "move")
    assert (names(device, Shelf.PARTY), names(device, Shelf.BESTIARY)) == (["Mira"], ["Mira (2)"])
    assert "Deleted Mira." in tap(page, "Mira").click("delete").answer
    assert "delete" not in page.session.controls  # so a second tap deletes nobody else
    device.open(altreal_library).click("undo", "undo")
    assert names(device, Shelf.PARTY) == ["Mira", "Mira (2)"]


def test_a_sample_stands_apart_and_a_sample_foes_copy_goes_to_the_bestiary(device, page):
    tap(page.set(shelf="bestiary"), "Ogre (sample)")
    assert "Delete" not in page.text
    page.click("copy")
    assert (names(device, Shelf.PARTY), names(device, Shelf.BESTIARY)) == ([], ["Ogre"])
    assert page.text.index("Delete") < page.text.index("Samples") < page.text.index("(sample)")


def test_a_thousand_are_paged_and_searched_and_one_more_is_refused(device, page):
    imported(page, "\n".join(f"Orc {n:04},20" for n in range(1000)))
    assert "13 to 24 of 1,008" in page.click("on").text
    assert page.set(search="ORC 0777").text.count("Orc 0") == 1
    assert "holds 1,000 characters at most" in page.click("new-add").answer
    assert "A table holds 1,000" in imported(page, "Name,IV,Qty\nRat,9,1001").answer
    assert len(names(device, Shelf.BESTIARY)) == 1000


def test_an_import_follows_side_and_qty_and_gives_the_readers_notices(device, page):
    said = imported(page, f"{ROSTER}\nTotal,64").answer
    assert "Imported 1 hero and 2 foes. Saved. Line 4, 'Total', is skipped" in said
    assert names(device, Shelf.BESTIARY) == ["Rat", "Rat (2)"]
    page.click("undo")
    assert names(device, Shelf.BESTIARY) == []


@pytest.mark.parametrize(("library", "game", "who", "words"), WOUNDED)
def test_a_row_and_an_export_show_wounds_and_they_come_back(device, library, game, who, words):
    device.edit(moves.adding_character, game, Shelf.PARTY, who)
    page = device.open(library)
    assert words in page.text.lower()
    (other := Device()).open(library).upload("open", exported(page), "roster.csv")
    [back] = other.table.party(game.name)
    assert replace(back, record="") == replace(who, side="Party")


def test_the_same_roster_again_asks_and_duplicates_nobody_unless_told_to(device, page):
    imported(imported(page))
    assert "Already in your library: Mira, Rat, Rat (2)." in page.text
    assert "match the roster already" in page.click("import-update").answer
    assert names(device, Shelf.BESTIARY) == ["Rat", "Rat (2)"]
    imported(page).click("import-as-new")
    assert names(device, Shelf.PARTY) == ["Mira", "Mira (2)"]
    imported(page).set(roster_text="Orc,20")
    assert "import-update" not in page.session.controls


def test_an_update_keeps_lists_wounds_notes_and_what_the_file_lacks(device, page):
    mira = replace(holding(MIRA, "ph", 31), sc=70, armor=3, skills=(Knack("Ride", 50),))
    record = device.edit(moves.adding_character, combat.GAME, Shelf.PARTY, mira)
    imported(page, "Name,IV,PH,SC,Player\nMIRA,44,65,,Sam\nOrc,20").click("import-update")
    expected = replace(mira, record=record, iv=44, ph=36, most_ph=65, notes="owes Bor; Player: Sam")
    assert device.table.party("altreal") == [expected]
    assert names(device, Shelf.BESTIARY) == ["Orc"]
    page.click("undo")
    assert device.table.party("altreal") == [replace(mira, record=record)]


def test_a_released_export_imports_and_does_not_make_a_wound_the_maximum(device, page):
    released = (SAMPLES / "altreal-roster-1.csv").read_bytes()
    page.upload("open", released, "altreal-roster.csv")
    [mira] = device.table.party("altreal")
    assert (mira.ph, mira.notes, names(device, Shelf.BESTIARY)) == (31, "owes Bor", ["Rat"])
    device.edit(moves.new_build, wounded := replace(mira, most_ph=60))
    device.edit(moves.new_condition, wounded)
    page.upload("open", released, "altreal-roster.csv").click("import-update")
    assert device.table.party("altreal") == [wounded]


def test_an_export_says_what_it_leaves_out(page):
    assert "further weapons or conditions" in imported(page).click("roster-export").answer


def test_taking_back_a_foes_deletion_makes_its_encounters_whole(device, page):
    assert "Rat × 5" in tap(ambush(imported(page)), "More").text
    assert "also from 1 encounter" in tap(page.set(shelf="bestiary"), "Rat").click("delete").answer
    deletion = device.table.last_change("altreal/library")
    assert "No foes yet" in page.set(shelf="encounters").text
    tap(page, "Ambush").click("group-add")
    (table := device.table).take_back(deletion.id)
    device.save(table)
    assert "Rat × 5, Rat (2) × 4" in page.look().text


def test_an_encounters_boxes_refuse_in_place_and_outlast_another_tabs_edit(device, page):
    ambush(page).set(group_number=250)
    device.open(altreal_library).set(new_name="Own").click("new-add")
    assert 'value="250"' in page.look().html
    assert "How many must be" in page.click("group-add").answer
    assert "needs a name" in page.set(encounter_name=" ").text
    page.set(encounter_name="Cellar")
    assert len(device.table.encounter("altreal", "Cellar")) == 4


def test_a_tap_on_what_another_tab_has_deleted_changes_nothing(device, page):
    page.set(new_name="Mira").click("new-add")
    tap(device.open(altreal_library), "Mira").click("delete")
    page.click("copy")
    assert names(device, Shelf.PARTY) == []


@pytest.mark.parametrize("library", [aeious_library, altreal_library])
def test_run_this_fight_hands_the_party_and_the_foes_to_the_tracker(device, library):
    rules, game = load_rules(SAMPLES / "house-rules-1.toml"), library.__name__.split("_")[0]
    page = ambush(device.open(library, rules=rules)).click("run")
    assert page.wishes["go"] == f"{game}/tracker"
    [fight] = (table := device.table).fights(game)
    scene = table.versions_of(fight)[0].fight.scene
    assert [one.side for one in scene.combatants] == ["Party"] * 4 + ["Foes"] * 4
    assert scene.rules == rules


@pytest.mark.usefixtures("few_fights")
def test_in_a_notebook_forecast_it_opens_that_very_encounter_once(device, page):
    forecast, page.host.site = device.open(altreal_forecast), ""
    assert ambush(imported(page)).click("go").wishes["go"] == "altreal/forecast"
    assert "1 hero against Rat × 4" in forecast.look().text
    forecast.set(number=2)
    assert "1 hero against Rat × 2" in device.open(altreal_forecast).text


def test_in_a_notebook_open_the_sheet_opens_that_very_character(device, page):
    sheet, page.host.site = device.open(altreal_sheet), ""
    tap(imported(page).set(shelf="bestiary"), "Rat (2)").click("go")
    assert page.wishes["go"] == "altreal/sheet"
    assert sheet.look().answer.startswith("Rat (2).")
    assert device.open(altreal_sheet).answer.startswith("Mira.")
    tap(page, "Ogre (sample)").click("go")
    assert device.open(altreal_sheet).answer.startswith("Ogre.")


def test_an_encounter_keeps_an_ambush_and_a_second_wave_of_the_same_foe(device, page):
    def set_last(stat, value):
        key = [key for key in page.session.controls if key.startswith(f"{stat}-")][-1]
        page.set(**{key: value})

    ambush(imported(page))
    set_last("hidden", 1)
    set_last("shown-as", "A shape")
    page.click("group-add")
    set_last("due", "3")
    assert "Rat × 4 (hidden, seen as A shape), Rat × 4 (due at instant 3)" in page.text
    tap(page, "Fewer").click("run")
    [fight] = (table := device.table).fights("altreal")
    rats = table.versions_of(fight)[0].fight.scene.combatants[1:]
    assert [(one.hidden, one.due) for one in rats] == [(True, 0)] * 3 + [(False, 3)] * 4
    assert all(one.in_sight for one in table.characters(combat.GAME, Shelf.BESTIARY))
