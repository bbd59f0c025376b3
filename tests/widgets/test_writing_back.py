"""From a fight to the party's sheets, and on to the next fight."""

import json
from dataclasses import replace

import pytest

from aeious import RulesError
from aeious.fights import Dice, Fight, combat, period
from aeious.fights.engine.pools import holding
from aeious.table import moves
from aeious.table.characters import Shelf
from aeious.table.night import night_arriving, write_night
from aeious.table.shared_character import character_arriving, write_character
from aeious.table.table import Table
from aeious_widgets.aeious.tracker import period_tracker
from aeious_widgets.altreal.tracker import combat_tracker
from support.devices import Device

DYING = Dice({"death": 2})


class Night:
    """Mira, alone in a tracker."""

    def __init__(self, engine=combat, tracker=combat_tracker, **stats):
        self.device, self.game = Device(), engine.GAME
        mira = self.game.combatant(name="Mira", **stats or {"iv": 30, "ph": 40})
        self.record = self.device.edit(moves.adding_character, self.game, Shelf.PARTY, mira)
        self.tab = self.device.open(tracker).click("library-party")

    @property
    def sheet(self):
        return self.device.table.character(self.game, self.record)

    def play(self, move, *arguments, **options):
        tracker = self.tab.look().session.tree
        tracker.carry_out(lambda: tracker.fight.play(move, *arguments, **options))
        self.tab.look()
        return self

    def hurt(self, ph, **options):
        return self.play(combat.hurt, 1, DYING, ph=ph, **options)

    def write(self):
        self.tab.click("library-write")
        return self.sheet

    def heal_on_the_sheet(self, ph):
        self.device.edit(moves.new_condition, holding(self.sheet, "ph", self.sheet.ph + ph))


def test_healing_in_the_fight_arrives_and_a_second_press_does_nothing():
    night = Night().hurt(9)
    assert (night.write().ph, night.write().ph) == (31, 31)
    assert "already" in night.tab.answer
    assert night.play(combat.heal, 1, ph=9).write().ph == 40


def test_healing_and_edits_on_the_sheet_stay():
    night = Night().hurt(20)
    night.write()
    night.heal_on_the_sheet(15)
    night.device.edit(moves.new_build, replace(night.sheet, sc=60))
    assert night.write().ph == 35
    sheet = night.hurt(4).play(combat.override, 1, DYING, armor=9).write()
    assert (sheet.ph, sheet.full("ph"), sheet.sc, sheet.armor) == (31, 40, 60, 0)


def test_undoing_either_side_stays_consistent():
    night = Night().hurt(9)
    night.write()
    night.tab.click("undo")
    assert (night.sheet.ph, night.write().ph) == (40, 31)
    night.hurt(1).tab.click("undo", "undo")
    assert night.write().ph == 40


def test_a_write_back_is_never_taken_back_in_part():
    night = Night().hurt(9)
    night.write()
    night.heal_on_the_sheet(5)
    assert "Take the later change back first" in night.tab.click("undo").answer
    assert night.write().ph == 36


def test_a_file_saved_before_writing_back_does_not_wound_twice():
    night = Night().hurt(9)
    [saved] = night.tab.click("save").wishes["downloads"]
    night.hurt(1).write()
    night.tab.upload("open", saved["content"].encode())
    assert night.write().ph == 31


def test_a_released_fight_that_was_written_back_already_does_not_wound_twice():
    night = Night().hurt(9)
    night.write()
    night.tab.upload("open", night.tab.session.tree.fight.save().encode())
    assert len(night.device.table.fights("altreal")) == 2
    assert night.write().ph == 31


def test_bleeding_and_dying_last_and_so_does_death():
    night = Night().hurt(45, bleeding=2)
    sheet = night.write()
    assert (sheet.ph, sheet.bleeding, sheet.condition) == (-5, 2, "dying")
    while night.tab.session.tree.scene[1].countdown:
        night.tab.click("next")
    night.write()
    mira = night.tab.click("new", "library-party").session.tree.scene[1]
    assert (mira.condition, mira.next_iv) == ("dead", None)
    with pytest.raises(RulesError, match="dead"):
        night.play(combat.heal, 1, ph=50)


def test_spent_pools_and_hits_go_back_but_slots_do_not():
    night = Night(period, period_tracker, slots=4, hits=3, chions=5000)
    sheet = night.play(period.hurt, 1, 2).play(period.override, 1, chions=2000, spent=2).write()
    assert (sheet.hits_taken, sheet.chions, sheet.full("chions"), sheet.spent) == (2, 2000, 5000, 0)
    assert night.play(period.heal, 1).write().hits_taken == 1


def test_samples_and_copies_are_never_written_back():
    night = Night()
    night.play(combat.add, [night.sheet]).hurt(5)
    assert night.write().ph == 40
    night.tab.click("example")
    assert night.hurt(5).write().ph == 40
    assert "Nobody in this fight is from your own party" in night.tab.answer
    assert [one.name for one in night.device.table.party("altreal")] == ["Mira"]


def test_wounds_are_offered_once_the_fight_is_over():
    night = Night().hurt(9)
    assert "do not show what this fight did to Mira." in night.tab.click("end").text
    assert "The sheets do not show" not in night.tab.click("aftermath-write").text
    assert night.sheet.ph == 31


def test_the_end_of_the_night_writes_back_and_shows_a_link_until_play_goes_on():
    night = Night().hurt(9)
    assert "Each player scans" in night.tab.click("night").text
    assert night.sheet.ph == 31
    assert "Each player scans" not in night.hurt(1).tab.text


def test_only_what_lasts_until_removed_reaches_the_sheet_and_the_next_fight():
    night = Night().play(combat.put_on, 1, "Lame", effects="agl -10", lasts="until removed")
    night.play(combat.put_on, 1, "Winded", effects="sc -10")
    assert [str(one) for one in night.write().conditions] == ["Lame (until removed)"]
    assert night.write().conditions == night.sheet.conditions
    later = Fight(combat.GAME)
    later.play(combat.add, [replace(night.sheet, agility=40)])
    assert later.scene[1].affected(later.scene.rules).agility == 30
    assert night.play(combat.take_off, 1, "Lame").write().conditions == ()


def test_a_condition_that_is_cured_on_the_sheet_stays_cured():
    night = Night().play(combat.put_on, 1, "Lame", effects="", lasts="until removed")
    night.device.edit(moves.new_condition, replace(night.write(), conditions=()))
    assert (night.hurt(4).write().ph, night.sheet.conditions) == (36, ())


def test_a_condition_reaches_the_players_phone_at_the_end_of_the_night():
    night, phone = Night(), Table()
    sent = write_character(night.device.table, combat.GAME, night.sheet)
    phone.apply(character_arriving(phone, json.loads(sent)).change())
    night.play(combat.put_on, 1, "Lame", effects="agl -10", lasts="until removed").write()
    link = json.loads(write_night(night.device.table, combat.GAME))
    phone.apply(change := night_arriving(phone, link).change())
    assert "Updated Mira: Lame." in change.text
    assert phone.character(combat.GAME, night.record).conditions == night.sheet.conditions
