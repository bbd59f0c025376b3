"""A form takes the name of a table's own weapon or armor, as a roster does."""

from aeious import AS_WRITTEN
from aeious.fights import combat
from aeious.table.characters import Shelf
from aeious_widgets.altreal import altreal_sheet, combat_tracker
from support.devices import Device

RULES = AS_WRITTEN.changed(
    {
        "weapons": [
            {"game": "altreal", "name": "Longsword", "base": 14},
            {"game": "altreal", "name": "Maul", "base": "2d8"},
        ],
        "armor": [{"game": "altreal", "name": "Chain mail", "stops": 5}],
    }
)


def new_sheet():
    return Device().open(altreal_sheet, rules=RULES).click("new")


def hero(sheet):
    return sheet.device.table.characters(combat.GAME, Shelf.PARTY)[0]


def in_hand(who):
    return who.weapon_name, who.weapon, who.weapon_dice


def test_a_name_in_the_box_for_a_number_gives_the_gear_in_one_change():
    sheet = new_sheet().set(edit_armor="chain MAIL", edit_weapon="longsword")
    assert (hero(sheet).armor_name, hero(sheet).armor) == ("Chain mail", 5)
    assert in_hand(hero(sheet)) == ("Longsword", 14, "")
    assert in_hand(hero(sheet.set(edit_weapon="Maul"))) == ("Maul", 0, "2d8")
    assert in_hand(hero(sheet.click("undo"))) == ("Longsword", 14, "")
    assert sheet.session.shown("edit-weapon_dice") == ""


def test_a_slip_is_named_and_changes_nothing():
    sheet = new_sheet().set(edit_weapon="Longswrod")
    assert "Longsword" in sheet.text
    assert in_hand(hero(sheet)) == ("", 0, "")


def test_a_known_name_brings_its_numbers_unless_the_reader_gave_their_own():
    sheet = new_sheet().set(**{"edit-weapon_name": "Maul"})
    assert in_hand(hero(sheet.set(**{"edit-weapon_name": "Longsword"}))) == ("Longsword", 14, "")
    sheet.set(edit_weapon=16).set(**{"edit-weapon_name": "Maul"})
    assert in_hand(hero(sheet)) == ("Maul", 16, "")


def test_another_weapon_takes_a_name_too():
    sheet = new_sheet().click("edit-add-other_weapons")
    [base] = (k for k in sheet.session.controls if "other_weapons-" in k and k.endswith("-weapon"))
    [arm] = hero(sheet.set(**{base: "maul"})).other_weapons
    assert (arm.name, arm.weapon, arm.dice) == ("Maul", 0, "2d8")


def test_so_does_the_trackers_form():
    tab = Device().open(combat_tracker, rules=RULES).click("example", "row-1")
    tab.set(edit_weapon="Maul").click("edit-apply")
    assert in_hand(tab.session.tree.scene.combatants[0]) == ("Maul", 0, "2d8")
