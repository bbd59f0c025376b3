"""The bench: one party and one draft behind three pages."""

import ast
import re
from dataclasses import replace
from html import unescape
from urllib.parse import parse_qsl

import pytest

from aeious import AS_WRITTEN, check
from aeious.fights import Forecasting, combat, forecast, period
from aeious.table import moves, samples
from aeious.table.characters import Shelf
from aeious.table.encounters import Encounter, Group
from aeious_widgets import aeious, altreal
from aeious_widgets.aeious import aeious_forecast, aeious_odds, aeious_tries, aeious_workbench
from aeious_widgets.altreal import altreal_forecast, altreal_workbench, duel_odds
from aeious_widgets.live.hosts import PageHost
from aeious_widgets.tools.bench import before_after, runner
from aeious_widgets.tools.reference.differences import edition_differences
from support.devices import Device
from support.driving import Driver
from support.editions import SAMPLES

FIGHTS = 200
ZED = combat.Fighter(name="Zed", iv=40, sc=80, weapon=15, ph=44, notes="secret")
LOW = AS_WRITTEN.changed({"aeious.ceiling": 60})


@pytest.fixture(autouse=True)
def fewer_fights(monkeypatch):
    monkeypatch.setattr(before_after, "FIGHTS", FIGHTS)


def with_hero(hero=ZED, game=combat.GAME):
    device = Device()
    return device, device.edit(moves.adding_character, game, Shelf.PARTY, hero)


def shared(tab):
    return {key: text for key, text in tab.session.link().items() if key != "this-device"}


def sample_wins(rules):
    bandit = next(one for one in samples.foes(period.GAME) if one.name == "Bandit")
    found = forecast(samples.heroes(period.GAME) + [bandit] * 10, fights=FIGHTS, rules=rules)
    return round(100 * found.wins["Party"])


def test_a_slider_gives_the_two_forecasts_and_each_heros_targets():
    tab = Device().open(aeious_workbench).set(ceiling=60)
    assert f"The party wins {sample_wins(AS_WRITTEN)}% → {sample_wins(LOW)}%. Down" in tab.answer
    ana = samples.heroes(period.GAME)[0]
    was, now = (check(ana.offence, "combat", rules=rules).target for rules in (AS_WRITTEN, LOW))
    assert f"Ana Attack {was} → {now}" in tab.text


def test_a_rule_that_no_fight_uses_makes_no_clear_difference():
    tab = Device().open(aeious_workbench).set(turn_off_divisor=10)
    assert "No clear difference" in tab.answer
    assert tab.answer.count("no clear change") == 5


def test_before_is_the_rules_in_force():
    tab = Device().open(aeious_workbench).set(ceiling=60).click("play")
    assert "→" not in tab.answer
    assert f"{sample_wins(LOW)}% → {sample_wins(AS_WRITTEN)}%" in tab.set(ceiling=90).answer


def test_a_notebooks_own_rules_are_forecast():
    driver = Driver(aeious_forecast, rules=LOW)
    driver.session.keep_in(PageHost())
    driver.session.finish()
    assert f"The party wins {sample_wins(LOW)}%. Give" in driver.answer


def test_the_three_pages_share_the_line_up_and_the_draft():
    device = Device()
    first = device.open(aeious_forecast).set(number=7, seed=3, ceiling=80)
    assert {device.open(view).answer for view in (aeious_workbench, aeious_odds)} == {first.answer}


def test_long_work_refines_stops_and_goes_on_and_before_is_played_once(monkeypatch):
    whole = Driver(aeious_workbench).set(ceiling=60).answer
    monkeypatch.setattr(runner, "_SLICE_SECONDS", 0)
    driver = Driver(aeious_workbench)
    played, play = [], Forecasting.play
    monkeypatch.setattr(Forecasting, "play", lambda self, n: played.append(n) or play(self, n))
    driver.session.handle([{"key": "ceiling", "value": "60"}])
    assert f"of {FIGHTS} fights" in driver.answer
    assert "Stopped" in driver.click("stop").text
    assert f"of {FIGHTS} fights" in driver.answer
    assert driver.click("stop").answer == whole
    assert sum(played) == FIGHTS


def test_a_reload_follows_an_edit_to_the_party():
    device, record = with_hero()
    tab = device.open(altreal_forecast).set(number=2)
    device.edit(moves.new_build, replace(ZED, record=record, ph=400))
    again = device.open(altreal_forecast, link=tab.session.link())
    assert tab.answer != again.answer == tab.look().answer


def test_a_link_carries_the_comparison_and_takes_nothing_from_its_reader():
    sender = with_hero()[0].open(altreal_workbench).set(iv_drop=20).click("play")
    sender.set(iv_drop=5, number=2, seed=4, part="fight")
    device, _ = with_hero(replace(ZED, name="Mine", sc=30))
    own = device.open(altreal_workbench).set(free_dodges=3).click("play").set(number=3).answer
    tab = device.open(altreal_workbench, link=shared(sender))
    assert (tab.answer, "secret" in str(tab.session.tree._who.cast)) == (sender.answer, False)
    tab.set(number=1)
    assert device.open(altreal_workbench, link=tab.session.link()).answer == tab.answer
    assert device.table.rules.differences() == {"altreal.free_dodges": 3}
    assert tab.click("update", "undo").answer == own


def test_a_link_with_no_changes_means_the_published_rules():
    sender, device = Device().open(aeious_forecast).set(number=9), Device()
    device.open(aeious_workbench).set(ceiling=60).click("play")
    assert device.open(aeious_forecast, link=shared(sender)).answer == sender.answer
    assert device.table.rules == LOW


@pytest.mark.parametrize("address", (SAMPLES / "bench-links-1.txt").read_text().split())
def test_released_links_open(address):
    pairs = [(*key.split(".", 1), text) for key, text in parse_qsl(address.split("?")[1])[1:]]
    link = {key: text for _, key, text in pairs}
    calculator = getattr(aeious if address.startswith("aeious") else altreal, pairs[0][0])
    options = {"on_bench": True} if "/odds" in address else {}
    tab = Device().open(calculator, link=link, **options)
    assert tab.link_is_sound
    assert all(tab.session.shown(key) == link[key] for key in link.keys() - {"cast"})
    assert "cast" not in link or "× 2 and Ana × 1" in tab.text


def test_an_empty_encounter_says_so_and_is_forecast_once_it_is_filled():
    device = Device()
    record = device.edit(moves.adding_encounter, combat.GAME, Encounter(name="Lair"))
    tab = device.open(altreal_forecast, link={"encounter": record})
    assert tab.link_is_sound
    assert "“Lair” has no foes yet" in tab.answer
    assert tab.session.controls["run"].disabled
    device.edit(lambda _: {record: {"groups": [vars(Group("sample-altreal-orc", 3))]}})
    assert "against Orc × 3" in tab.look().text


def test_blank_hits_are_named_in_the_answer():
    device, _ = with_hero(period.Character(name="Yan", slots=4, offence=90, hits=None), period.GAME)
    assert "Yan has blank Hits, and so cannot fall." in device.open(aeious_forecast).answer


def test_each_run_button_hands_over_its_own_rules():
    for key, rules in (("run", AS_WRITTEN), ("run-draft", LOW)):
        table = Device().open(aeious_forecast).set(ceiling=60).click(key).device.table
        [version] = table.versions_of(*table.fights("aeious"))
        assert version.fight.scene.rules == rules


def test_a_lab_on_the_bench_follows_the_draft_and_keeps_its_inputs():
    device = Device()
    lab = device.open(aeious_tries, on_bench=True).set(level=85, tries=12)
    device.open(aeious_odds).set(ceiling=60)
    assert lab.look().answer == Driver(aeious_tries, rules=LOW).set(level=85, tries=12).answer
    assert "uses your draft" in lab.text
    assert lab.session.link() == {"level": "85", "tries": "12"}
    assert "at 55%" in lab.set(level=55).answer


def test_a_lab_on_the_bench_keeps_its_character():
    device, record = with_hero()
    lab = device.open(duel_odds, on_bench=True).set(first_record=record)
    rules = device.open(altreal_workbench).set(**{"damage.c": 300}).host.table.rule_sets()[0].rules
    assert lab.look().answer == device.open(duel_odds, rules=rules).set(first_record=record).answer


def test_an_edition_of_one_game_lists_the_other_games_changes():
    alone = AS_WRITTEN.changed({"games": ("aeious",)})
    assert "AltReal is played" not in edition_differences(alone)._repr_html_()
    assert "IV drop" in edition_differences(alone.changed({"altreal.iv_drop": 7}))._repr_html_()


def test_its_python_gives_its_answer():
    html = Device().open(aeious_workbench).set(ceiling=60).click("python").html
    *setting_up, last = ast.parse(unescape(re.search("<pre.*?>(.*?)</pre>", html, re.S)[1])).body
    exec(ast.unparse(setting_up), names := {})
    _, after = eval(ast.unparse(last), names)
    assert round(100 * after.wins.value) == sample_wins(LOW)
