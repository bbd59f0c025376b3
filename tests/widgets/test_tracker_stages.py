"""A tracker from an empty screen to the end of a fight: who acts, and what is in view."""

import re

import pytest

from aeious import AS_WRITTEN, RulesError
from aeious.fights import Dice, combat, period, read_roster
from aeious.fights.engine.scene import Scene
from aeious.fights.forecasting.altreal import Instants
from aeious.fights.forecasting.line_up import Targeting
from aeious.period import ATTACK
from aeious_widgets.aeious.tracker import period_tracker
from aeious_widgets.altreal import loop_calculator
from aeious_widgets.altreal.tracker import combat_tracker
from aeious_widgets.live.markup import plain_text
from support.devices import Device
from support.driving import Driver

LADDER = "Name,Side,IV,SC,Weapon,PH\nOrc,Them,17,50,10,20\nAna,Us,27,50,10,50"
PERIOD = "Name,Side,A#,Offence,Hits\nAna,Us,6,80,3\nOrc,Them,6,80,2\nBor,Us,6,80,3"
BOTH = pytest.mark.parametrize(
    ("tracker", "roster"), [(combat_tracker, LADDER), (period_tracker, PERIOD)], ids=["IV", "A#"]
)


def fight(tracker, roster, device=None):
    return (device or Device()).open(tracker).set(roster_text=roster).click("roster-add")


def in_view(tab):
    """The words on the buttons that no fold hides, apart from the list's."""
    depth, found = 0, []
    for part in tab.session.fragments():
        depth += part.startswith("<details") - part.startswith("</details")
        if not depth and "<button" in part and not re.search('"(acts|row)-', part):
            found.append(plain_text(part).removesuffix("."))
    return found


def test_next_turn_spends_the_held_action_that_is_on_show_and_nobodys_turn():
    tab = fight(combat_tracker, LADDER.replace("17", "25")).click("attack-hold", "acts-1")
    assert "is using a held action" in tab.click("attack-declare").answer
    assert "IV 25: Orc" in tab.click("next").answer
    assert [one.held for one in tab.session.tree.scene.combatants] == [0, 0]


def test_a_tie_goes_as_listed_everywhere():
    tab = fight(combat_tracker, LADDER).click("next")
    game, scene = tab.session.tree.game, tab.session.tree.scene
    assert re.search(r"IV 17: Ana.*Orc on IV 17 \(a tie\)", tab.answer)
    assert [line.who.name for line in game.lines(scene)] == ["Ana", "Orc"]
    assert [seat.who.name for seat in game.seats(scene)[1]] == ["Ana", "Orc"]
    everyone = read_roster(LADDER, combat.GAME).combatants
    forecast = Instants(everyone, next(iter(Targeting)), 0, AS_WRITTEN)
    assert [everyone[who].name for _, who in forecast._ladder] == ["Ana", "Ana", "Orc"]
    assert "17 Ana Orc" in Driver(loop_calculator, 12).set(others=LADDER).text


def test_a_reload_remembers_who_acts_even_before_they_have():
    device = Device()
    fight(period_tracker, PERIOD, device).click("acts-3")
    assert "Period 1: Bor" in device.open(period_tracker).answer
    device.open(period_tracker).click("attack-go", "action-end", "next")
    assert "Period 2: Bor" in device.open(period_tracker).answer


def test_a_target_and_an_option_outlast_the_choice_of_who_acts():
    tab = fight(period_tracker, PERIOD).click("row-1").set(attack_defended=0)
    assert "Bor attacks Ana: it misses" in tab.click("acts-3").with_dice("attack-go", 99).answer
    assert "no defence" in tab.text


def test_a_refusal_shows_its_label_as_a_mark():
    tab = fight(period_tracker, PERIOD.replace("Us,6", "Us,1")).click("attack-go", "action-end")
    tab.click("action-take")
    assert re.search(r'cannot:[^<\[]*</strong> <span class="badge ruling"', tab.html)


@pytest.mark.parametrize(
    "move",
    [
        lambda scene: period.turn_off(scene, 1, "Ward", Dice()),
        lambda scene: period.activate(scene, 1, "Bolt", "sequra", 300, "Full", Dice({"power": 1})),
        lambda scene: period.attack(scene, 1, 2, Dice({"attack": 99})),
        lambda scene: period.act(scene, 1, ATTACK),
        lambda scene: period.end_turn(scene, 1),
        lambda scene: period.give_turn(scene, 1),
    ],
)
def test_nobody_acts_who_is_out_or_whose_fight_is_over(move):
    empty = Scene(AS_WRITTEN, period.GAME.clock())
    scene = period.add(empty, read_roster(PERIOD, period.GAME).combatants).scene
    scene = period.activate(scene, 1, "Ward", "sequra", 300, "Full", Dice({"power": 1})).scene
    scene = period.next_period(scene).scene
    move(scene)
    with pytest.raises(RulesError, match="Ana is out"):
        move(period.hurt(scene, 1, 3).scene)
    with pytest.raises(RulesError, match="fight is over"):
        move(period.end_fight(scene).scene)


@BOTH
def test_each_stage_has_its_own_few_buttons(tracker, roster):
    always = {"Undo", "Redo", "Player view", "Rules"}
    adding = {"Add foes", "Add the party"}
    assert set(in_view(Device().open(tracker))) == always | adding | {"Load example"}
    tab = fight(tracker, roster)
    assert adding <= set(in_view(tab))
    playing = in_view(tab.click("next"))
    assert playing[-3:] == ["Player view", "Rules", "End the fight"]
    assert not (adding | {"Load example", "New fight", "Save to a file"}) & set(playing)
    assert set(in_view(tab.click("end"))) == always | {"New fight", "Resume the fight"}
    assert in_view(tab.click("end")) == playing


@BOTH
def test_a_decided_fight_says_so_and_stays_ended_after_a_reload(tracker, roster):
    device = Device()
    tab = fight(tracker, roster, device).click("row-2").set(care_amount=20).click("care-hurt")
    assert re.search(r"Only (Ana|one side) is left standing(: Us)?\. End the fight", tab.text)
    tab.click("end")
    assert "is over" in device.open(tracker).answer


@BOTH
def test_the_screen_stays_on_only_during_a_fight(tracker, roster):
    assert "awake" not in Device().open(tracker).session.reply()
    tab = fight(tracker, roster)
    assert tab.session.reply()["awake"]
    assert "awake" not in tab.click("end").session.reply()


@pytest.mark.parametrize(("game", "roster"), [(combat, LADDER), (period, PERIOD)], ids=["IV", "A#"])
def test_a_condition_ends_with_the_fight_unless_it_lasts_until_removed(game, roster):
    empty = Scene(AS_WRITTEN, game.GAME.clock())
    scene = game.add(empty, read_roster(roster, game.GAME).combatants).scene
    for name, lasts in (("Dazed", "until the fight ends"), ("Cursed", "until removed")):
        scene = game.put_on(scene, 1, name, lasts=lasts, effects="").scene
    assert [one.name for one in game.end_fight(scene).scene[1].conditions] == ["Cursed"]


def test_nobody_is_a_target_once_combat_time_is_over():
    tab = Device().open(combat_tracker).set(roster_text="Name,IV,Side\nAna,30,Us\nOrc,20,Them")
    assert 'class="targeted"' in tab.click("roster-add").html
    assert 'class="targeted"' not in tab.click("end").html
