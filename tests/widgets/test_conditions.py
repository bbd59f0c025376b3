"""Conditions and tables as a GM and a player meet them, in the trackers and on the sheets."""

import pytest

from aeious import AS_WRITTEN
from aeious.fights import combat, period
from aeious.table import moves
from aeious.table.characters import Shelf
from aeious.table.fights import starting_fight
from aeious.table.questions import question
from aeious_widgets import aeious, altreal
from aeious_widgets.tools.table_page.field_changes import field_changes
from support.devices import Device

ANA = combat.Fighter(name="Ana", side="Party", iv=40, sc=65, weapon=10, agility=60, fp_sc=50)
ORC = combat.Fighter(name="Orc", side="Foes", iv=20, sc=50, weapon=8, ph=90, armor=2)
BOR = period.Character(name="Bor", side="Party", slots=4, offence=120, dodge=80, hits=5)
RULES = AS_WRITTEN.changed(
    {
        "conditions": [{"game": "altreal", "name": "Slowed", "effects": "{sc -15}"}],
        "d100_tables": [
            {"use": "hit", "die": 6, "rows": ["1-3 A graze", "4-6 Deep {damage +2d4}"]},
            {"use": "by hand", "name": "Traps", "die": 4, "rows": ["1-4 Pit {drain 1d6 ph}"]},
        ],
    }
)


def tracker(rules=AS_WRITTEN):
    device = Device(rules)
    device.edit(starting_fight, combat.GAME, [ANA, ORC], rules)
    return device.open(altreal.combat_tracker, rules=rules)


def everyone(tab):
    return tab.session.tree.scene.combatants


def sheet(game, who, calculator):
    device = Device()
    device.edit(moves.adding_character, game, Shelf.PARTY, who)
    return device.open(calculator)


def test_two_taps_put_a_starter_on_and_one_takes_it_off():
    tab = tracker().click("row-1", "put-on-1")
    assert "Dazed 2 turns left" in tab.text
    assert "SC 45 (usually 65)" in tab.text
    assert "Dazed 1 turn left" in tab.click("next").text
    assert everyone(tab.click("marks-1-has-1"))[0].conditions == ()
    assert "Dazed 1 turn left" in tab.click("undo").text


def test_the_status_says_that_a_turn_is_lost_before_anybody_tries_to_use_it():
    tab = tracker().click("row-1", "put-on-2")
    assert "Ana. This turn is lost to Stunned. Next:" in tab.answer
    assert "This turn is lost" not in tab.click("next").answer


def test_the_period_tracker_offers_its_own_starters():
    device = Device()
    device.edit(starting_fight, period.GAME, [BOR], AS_WRITTEN)
    tab = device.open(aeious.period_tracker).click("row-1", "put-on-2")
    assert "Stunned 1 period left" in tab.text
    assert "Dodge 60 (usually 80)" in tab.text


def test_a_table_with_conditions_is_offered_its_own_and_can_change_a_time():
    tab = tracker(RULES).click("row-2")
    assert "+ Slowed" in tab.text
    assert "+ Dazed" not in tab.text
    tab.click("put-on-1", "row-2").set(time_left_lasts="turn", time_left_lasts_count=3)
    assert str(everyone(tab.click("time-left-set"))[1].conditions[0]) == "Slowed (3 turns left)"


def test_a_condition_is_made_up_in_the_fight():
    tab = tracker().click("row-2").set(made_up_name="Rusted", made_up_effect_what="armor")
    tab.click("made-up-on")
    assert "Rusted until the fight ends" in tab.text
    assert "Armor 1 (usually 2)" in tab.text


def test_a_table_rolled_by_hand_falls_on_the_tapped_row_with_typed_dice():
    tab = tracker(RULES).set(dice_by_hand="everyone").click("row-2")
    tab.set(table_which="Traps").click("table-roll").set(asked_roll=2).click("asked-go")
    assert "Orc's table drain roll (d6)" in tab.text
    assert "from 1 to 6" in tab.set(asked_roll=7).click("asked-go").text
    assert everyone(tab.set(asked_roll=5).click("asked-go"))[1].ph == 85
    assert "House rule" in tab.text


def test_a_table_can_be_rolled_for_nobody():
    tab = tracker(RULES).set(table_which="Traps").click("table-roll")
    assert "Traps: Pit" in tab.answer
    assert [one.ph for one in everyone(tab)] == [50, 90]


def test_an_attack_waits_for_each_die_and_keeps_those_rolled():
    tab = tracker(RULES).set(dice_by_hand="everyone").click("attack-go")
    for roll in ("01", 6):
        tab.set(asked_roll=roll).click("asked-go")
    assert "Ana's hit damage roll (2d4)" in tab.text
    assert everyone(tab)[1].ph == 90
    tab.set(asked_roll=7).click("asked-go")
    assert everyone(tab)[1].ph == 90 - (10 * AS_WRITTEN.altreal.damage.a // 100 + 7 - 2)
    assert "Ana's hit roll 6, Ana's hit damage roll 7" in tab.text


def test_a_table_of_words_alone_is_asked_for_too():
    table = {"use": "critical", "die": 6, "rows": ["1-3 A nick", "4-6 A gash"]}
    tab = tracker(AS_WRITTEN.changed({"d100_tables": [table]}))
    assert "The critical roll is 5: A gash" in tab.with_dice("attack-go", "01", 5).text


def test_every_line_of_an_altreal_sheet_obeys_a_condition():
    tab = sheet(combat.GAME, ANA, altreal.altreal_sheet).click("put-on-6")
    for line in ("SC 55 (usually 65)", "SC 20 (usually 30)", "SC 40 (usually 50)"):
        assert line in tab.text
    assert tab.text.count("Injured: every check −10. House rule") == 2  # on screen and on paper
    assert "SC 55" in tab.set(own="50").click("roll-0").answer
    assert "Injured (until removed)" in tab.device.open(altreal.altreal_library).text
    assert "(usually" not in tab.click("has-1").text


def test_an_aeious_sheet_shows_each_target_beside_its_base():
    tab = sheet(period.GAME, BOR, aeious.aeious_sheet).click("put-on-3")
    assert "60 (usually 80) , less their minuses" in tab.text.replace("),", ") ,")
    assert "target 60" in tab.set(own="50").click("roll-1").answer


def test_the_history_and_a_merge_name_a_condition_in_words():
    table = sheet(combat.GAME, ANA, altreal.altreal_sheet).click("put-on-1").device.table
    [who] = table.characters(combat.GAME, Shelf.PARTY)
    fields = table.fields(who.record)
    [field] = (name for name in fields if "conditions" in name)
    told = field_changes(table, {who.record: {}}, {who.record: {field: fields[field]}})
    assert "none → Dazed (2 turns left)" in told
    assert question(who.record, fields, field, None).ours == "Dazed (2 turns left)"


@pytest.mark.parametrize(("typed", "kept"), [("2d8", "2d8"), ("lots", "")])
def test_a_weapon_takes_dice_and_effects_in_the_edit_view(typed, kept):
    tab = sheet(combat.GAME, ANA, altreal.altreal_sheet).set(view="Edit")
    tab.set(**{"edit-weapon_dice": typed})
    tab.set(**{"edit-weapon_effects-what": "bleed"}).click("edit-weapon_effects-add")
    [who] = tab.device.table.characters(combat.GAME, Shelf.PARTY)
    assert (who.weapon_dice, who.weapon_effects) == (kept, "{bleed 1}")
