"""A table that rolls its own dice in the trackers: whom it asks, and the slips made on the way."""

import pytest

from aeious import AS_WRITTEN
from aeious.fights import combat, period
from aeious.table import moves
from aeious.table.fights import starting_fight
from aeious_widgets.aeious.tracker import period_tracker
from aeious_widgets.altreal.tracker import combat_tracker
from aeious_widgets.live.marks import marks
from support.devices import Device

ANA = period.Character(name="Ana", side="Party", slots=6, offence=80, dodge=50, hits=3)
ORC = period.Character(name="Orc", side="Foes", slots=6, offence=80, dodge=50, hits=3)


def opened(by_hand="everyone"):
    device = Device()
    device.edit(starting_fight, period.GAME, [ANA, ORC], AS_WRITTEN)
    return device.open(period_tracker).set(dice_by_hand=by_hand)


def ladder(*fighters):
    device = Device()
    device.edit(starting_fight, combat.GAME, fighters, AS_WRITTEN)
    return device.open(combat_tracker).set(dice_by_hand="everyone")


def typing(tab, *rolls):
    for roll in rolls:
        tab.set(asked_roll=roll).click("asked-go")
    return tab


def asked(tab):
    return tab.session.controls["asked-roll"].description if "Roll for me" in tab.text else None


def played(tab):
    return [entry.text for entry in tab.session.tree.fight.log()[1:]]


def test_each_roll_is_asked_of_its_owner_and_the_action_is_one_step():
    tab = opened().click("attack-go")
    assert asked(tab) == "Ana's attack roll (d100)"
    assert asked(typing(tab, 12)) == "Orc's dodge roll (d100)"
    assert not played(tab)
    assert played(typing(tab, "00")) == ["Ana attacks Orc: it lands."]
    assert "Typed in: Ana's attack roll 12, Orc's dodge roll 00." in tab.text
    assert not played(tab.click("undo"))
    assert asked(tab) is None


def test_the_tracker_rolls_for_the_foes_in_every_tab_once_it_is_told():
    tab = opened("players").device.open(period_tracker)
    assert len(played(typing(tab.click("attack-go"), 12))) == 1
    assert "Typed in: Ana's attack roll 12." in tab.text
    assert "Orc's dodge roll" not in tab.text


def test_it_says_so_when_the_players_have_no_side():
    tab = Device().open(period_tracker).set(roster_text="Ana, 3", dice_by_hand="players")
    assert "Nobody here is on the players' side" in tab.click("roster-add").text
    assert "Nobody here is on the players' side" not in opened("players").text


def test_one_roll_can_be_left_to_the_tracker():
    tab = typing(opened().click("attack-go"), 12).click("asked-auto")
    assert len(played(tab)) == 1
    assert "Typed in: Ana's attack roll 12." in tab.text


def test_cancelling_changes_nothing_and_keeps_the_options():
    tab = opened().set(attack_defended=0).click("attack-go")
    before = tab.session.tree.scene
    assert "nothing has changed" in tab.click("asked-cancel").answer
    assert tab.session.tree.scene == before
    assert tab.session.inputs()["attack-defended"] == "0"
    assert asked(tab.device.open(period_tracker)) is None


@pytest.mark.parametrize(("bad", "said"), [("", "Type what"), ("0", "not '0'"), ("x", "not 'x'")])
def test_a_bad_roll_is_asked_for_again(bad, said):
    tab = typing(opened().click("attack-go"), 12, bad)
    assert said in tab.text
    assert played(typing(tab, 1)) == ["Ana attacks Orc: it is dodged."]


def test_a_second_tap_neither_starts_again_nor_answers_the_next_roll():
    tab = typing(opened().click("attack-go"), 12)
    assert "waiting for a roll" in tab.click("attack-go").answer
    assert asked(tab) == "Orc's dodge roll (d100)"
    tab.click("asked-cancel", "attack-go").set(asked_roll=12)
    meant_for = marks(tab.session.controls["asked-go"]).subject
    tab.session.handle([{"key": key, "subject": meant_for} for key in ("asked-go", "asked-auto")])
    assert asked(tab) == "Orc's dodge roll (d100)"


def test_a_reload_goes_on_from_the_same_roll_with_the_same_options():
    first = opened().set(power_modifier=-10, power_speed="Reflex").click("power-on")
    tab = first.device.open(period_tracker)
    assert asked(tab) == "Ana's power roll (d100)"
    assert "Waiting for Ana's power roll" in tab.answer
    assert played(typing(tab, 1)) == ["Ana activates Blast."]
    assert "modifier -10" in tab.text.replace("−", "-")
    assert tab.session.tree.scene[1].turn[0].speed.name == "REFLEX"


def test_two_tabs_never_answer_one_roll_twice():
    one = opened().click("attack-go")
    other = one.device.open(period_tracker).set(asked_roll=34)
    typing(one, 12)
    assert "Another tab has already" in other.click("asked-go").answer
    assert "So far: Ana's attack roll 12" in other.text
    typing(other, 99)
    assert played(typing(one, 99)) == played(other.look()) == ["Ana attacks Orc: it lands."]
    assert "was not played" not in one.text


def test_other_play_voids_the_action_and_tells_its_rolls():
    one = typing(opened().click("attack-go"), 12)
    one.device.open(period_tracker).click("row-2", "care-hurt")
    assert "not played: Ana attacks Orc. So far: Ana's attack roll 12." in one.look().text
    assert asked(one.click("undo")) is None
    assert asked(one.click("attack-go")) == "Ana's attack roll (d100)"


def test_a_move_that_this_version_does_not_know_blocks_nothing():
    tab = opened().click("attack-go")
    field = "waiting move/aeious"
    text = tab.device.table.fields("table")[field].replace('"attack"', '"leap"')
    tab.device.edit(lambda _: moves.noting({field: text}))
    assert asked(tab.look()) is None
    assert asked(tab.click("attack-go")) == "Ana's attack roll (d100)"


def test_an_altreal_defence_is_the_defenders_and_a_called_shot_outlasts_the_wait():
    ana = combat.Fighter(name="Ana", side="Party", iv=40, sc=95, weapon=30)
    orc = combat.Fighter(name="Orc", side="Foes", iv=20, ph=1, agility=40)
    tab = typing(ladder(ana, orc).set(attack_call="area").click("attack-go"), 30)
    assert asked(tab) == "Orc's Free Dodge roll (d100)"
    assert asked(typing(tab, 80)) == f"Orc's death roll (d{AS_WRITTEN.altreal.death_die})"
    assert "a called area" in typing(tab, 2).text


def test_two_who_fall_in_one_instant_each_roll_their_own_death_die():
    pair = (combat.Fighter(name=name, iv=5, ph=1, bleeding=4) for name in ("Ana", "Bor"))
    tab = ladder(*pair).click("next", "next")
    assert asked(tab).startswith("Ana's death roll")
    assert asked(typing(tab, 1)).startswith("Bor's death roll")
    ana, bor = typing(tab, 4).session.tree.scene.combatants
    assert bor.countdown - ana.countdown == 3


def test_an_edit_that_takes_ph_below_zero_asks_for_the_death_die():
    tab = ladder(combat.Fighter(name="Ana", iv=5)).click("row-1").set(edit_ph=-3)
    assert asked(tab.click("edit-apply")).startswith("Ana's death roll")
    assert played(typing(tab.device.open(combat_tracker), 2)) == ["The GM changes Ana: PH is -3."]
