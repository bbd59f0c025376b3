"""The forecast's calculator, and the labs that read the library."""

from dataclasses import replace
from fractions import Fraction

import pytest

from aeious import exchange, odds
from aeious.core.working import percent
from aeious.fights import combat, forecast, period
from aeious.table import moves, samples
from aeious.table.characters import Shelf, unharmed
from aeious.table.encounters import Encounter, Group
from aeious_widgets.aeious.parties import party_matrix
from aeious_widgets.aeious.powers import power_calculator
from aeious_widgets.aeious.tools import aeious_forecast, aeious_workbench
from aeious_widgets.altreal.blows import damage_odds, duel_odds
from aeious_widgets.altreal.tools import altreal_forecast, altreal_workbench
from aeious_widgets.tools.bench import before_after
from support.devices import Device
from support.driving import Driver

FIGHTS = 200
ZED = combat.Fighter(
    name="Zed <b>", record="zed", iv=40, sc=80, weapon=15, db=2, ph=44, agility=60, notes="secret"
)
RAT = combat.Fighter(name="Rat", record="rat", iv=20, sc=40, weapon=6, ph=12, armor=1)
YAN = period.Character(name='Yan, "Red"', record="yan", slots=4, offence=140, dodge=70, hits=3)
NEST = Encounter("nest", "Nest", (Group("sample-altreal-orc", 1), Group("rat", 3)))


@pytest.fixture(autouse=True)
def _fewer_fights(monkeypatch):
    monkeypatch.setattr(before_after, "FIGHTS", FIGHTS)


def table(hero=ZED):
    device = Device()
    kept = [
        (combat.GAME, Shelf.PARTY, hero),
        (combat.GAME, Shelf.BESTIARY, RAT),
        (period.GAME, Shelf.PARTY, YAN),
    ]
    for game, shelf, who in kept:
        device.edit(under_its_own_id, moves.adding_character, game, shelf, who)
    device.edit(under_its_own_id, moves.adding_encounter, combat.GAME, NEST)
    return device


def under_its_own_id(table, move, *arguments):
    [fields] = move(table, *arguments).values()
    return {arguments[-1].record: fields}


def opened(calculator, device, link=None):
    return device.open(calculator, link=link)


def handed_over(game, tab):
    assert tab.wishes["go"] == f"{game.name}/tracker"
    [fight] = (kept := tab.device.table).fights(game.name)
    [version] = kept.versions_of(fight)
    return list(version.fight.scene.combatants)


@pytest.mark.parametrize(
    ("calculator", "game"), [(aeious_forecast, period.GAME), (altreal_forecast, combat.GAME)]
)
def test_the_page_shows_the_forecast_of_the_fight_that_it_hands_over(calculator, game):
    host = Device()
    driver = opened(calculator, host, {"targeting": "weakest", "seed": "7"}).click("run")
    everyone = handed_over(game, driver)
    found = forecast(everyone, fights=FIGHTS, seed=7, targeting="weakest")
    assert f"The party wins {round(100 * found.wins['Party'])}%" in driver.answer
    assert [*map(unharmed, everyone[:4])] == samples.heroes(game)


def test_an_encounter_and_own_heroes_travel_in_the_link():
    sender = opened(altreal_forecast, table()).set(foe="nest")
    assert "1 hero against Rat × 3 and Orc × 1." in sender.text
    assert "Zed <b>" not in sender.html
    host = Device()
    receiver = opened(altreal_forecast, host, sender.session.link())
    assert receiver.answer == sender.answer
    assert "Rat (from the link)" in receiver.text
    receiver.click("run")
    assert unharmed(handed_over(combat.GAME, receiver)[0]) == replace(ZED, notes="", side="Party")


def test_a_link_outranks_the_library_until_asked():
    assert "4 heroes" in opened(altreal_forecast, table(), {"number": "2"}).text
    sender = opened(altreal_forecast, table()).set(number=2)
    assert "Use my own" not in sender.text
    later = opened(altreal_forecast, table(replace(ZED, ph=150)), sender.session.link())
    assert later.answer == sender.answer
    assert "Use my own party" in later.text
    assert later.click("update").answer != sender.answer


def test_what_cannot_be_forecast_is_refused_and_cannot_be_run():
    driver = opened(altreal_forecast, table())
    assert "198" in driver.set(number=500).answer
    driver.set(number=2).click(next(k for k in driver.session.controls if k.startswith("hero-")))
    assert "The party is empty" in driver.answer
    assert driver.session.controls["run"].disabled
    assert "The party wins" in driver.click("add-hero").answer
    parcel = driver.session.link()["cast"]
    assert not opened(altreal_forecast, table(), {"cast": parcel[:40]}).link_is_sound
    assert not opened(aeious_forecast, table(), {"cast": parcel}).link_is_sound


@pytest.mark.parametrize(
    ("lab", "chosen", "carried"),
    [
        (duel_odds, {"first_record": "zed", "second_record": "rat"}, ("first_base", "17")),
        (damage_odds, {"attacker": "zed", "defender": "rat"}, ("agility", "")),
        (party_matrix, {"our_record": "party"}, ("ours", '"Yan, ""Red""",4,140,0,70,0\n')),
    ],
)
def test_a_lab_takes_characters_and_its_link_carries_their_numbers(lab, chosen, carried):
    driver = opened(lab, table()).set(**chosen)
    link, (key, text) = driver.session.link(), carried
    assert link[key].endswith(text)
    assert opened(lab, Device(), link).answer == driver.answer != Driver(lab).answer
    driver.set(**{key: "9"})
    assert "typed" in [driver.session.inputs()[name.replace("_", "-")] for name in chosen]


def test_the_workbenches_match_the_first_hero_and_foe():
    duel = opened(altreal_workbench, table()).set(**{"damage.c": 300})
    assert "Rat's mean damage" in duel.text
    assert 'Yan, "Red" lands' in opened(aeious_workbench, table()).set(ceiling=70).text


@pytest.mark.parametrize("box", ["ours", "theirs"])
def test_one_roster_with_sides_makes_both_parties(box):
    roster = "Name,A#,Offence,Defence,Dodge,Side\nOrc,2,70,10,30,Foes\nIda,3,99,20,80,party"
    driver = Driver(party_matrix).set(**{box: roster})
    assert f"Ida lands on Orc: {percent(exchange(99, 10, 30).chance)}" in driver.answer
    dodge = percent(exchange(70, 20, 80).dodge.chance)
    assert f"Ida dodges Orc: {dodge}" in driver.set(chance="dodge").answer
    assert "Bandit" not in driver.session.tree.view.tables


def test_a_dodge_is_warned_of_only_where_it_lowers_the_chances():
    still, weak, strong = (Driver(duel_odds).set(first_agility=agl).answer for agl in ("", 2, 90))
    wins = [float(answer.split()[2].rstrip("%.")) for answer in (weak, still, strong)]
    assert wins == sorted(wins)
    assert ["no Free Dodge" in answer for answer in (weak, still, strong)] == [True, False, False]


@pytest.mark.parametrize(
    "blows", [({0: 9, 1: 3, 4: 1}, {0: 3, 1: 2}), ({1: 1}, {1: 1}), ({0: 1}, {0: 1, 2: 1})]
)
def test_the_course_of_a_duel_agrees_with_the_exact_rounds(blows):
    pair = [odds.Fighter(40, damage) for damage in blows]
    course = odds.Duel(*pair).course()
    exact = odds.duel_by_round(*pair, course[-1].rounds)
    for rounds, won, undecided in course:
        assert won == pytest.approx(exact[rounds - 1], abs=1e-4)
        assert undecided == pytest.approx(1 - sum(exact[rounds - 1], Fraction()), abs=1e-9)


def test_the_table_reaches_the_end_of_a_very_long_duel():
    pair = odds.Fighter(30, {0: 999, 1: 1}), odds.Fighter(25, {0: 998, 1: 1})
    assert odds.Duel(*pair).course()[-1].won[0] == pytest.approx(odds.duel(*pair), abs=5e-4)
    tables = Driver(duel_odds).set(first_armor=19, second_armor=19).session.tree.view.tables
    assert "<td>&lt;0.1%</td></tr></tbody>" in tables


def test_a_sequra_takes_the_tables_own_cost():
    driver = Driver(power_calculator).set(kind="sequra")
    assert "no stated cost" in driver.answer
    assert "for 1,200 Chions" in driver.set(cost="1,200").answer
    assert "for 3,000 Chions" in driver.set(kind="ia").answer


def test_the_librarys_link_opens_its_encounter_and_then_carries_the_cast():
    driver = opened(altreal_forecast, table(), {"encounter": "nest"})
    assert "Rat × 3" in driver.text
    assert set(driver.session.link()) == {"cast", "number", "before", "this-device"}


def test_a_labs_menus_follow_another_tab_and_leave_its_boxes_alone():
    lab = opened(duel_odds, device := table()).set(first_record="zed", second_record="rat")
    answer = lab.answer
    device.edit(moves.new_build, replace(ZED, sc=10))
    inputs = lab.look().session.inputs()
    assert (inputs["first-record"], inputs["second-record"]) == ("typed", "rat")
    assert lab.answer == answer
