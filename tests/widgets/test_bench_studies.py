"""The bench's four panels, driven through the real bench. Expected figures come from `forecast`."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from aeious import AS_WRITTEN
from aeious.fights import combat, forecast, period
from aeious.table import moves, samples
from aeious.table.characters import Shelf
from aeious.table.encounters import Encounter, Group
from aeious.table.rule_moves import adding_rules, set_in_draft
from aeious_widgets.aeious import aeious_workbench
from aeious_widgets.altreal import altreal_workbench
from aeious_widgets.kit.link_text import pack
from aeious_widgets.live.markup import plain_text
from aeious_widgets.live.tree import walk
from aeious_widgets.tools.bench import before_after
from aeious_widgets.tools.bench.panels import curve, goal, variants, what_matters
from aeious_widgets.tools.bench.study import Study
from support.devices import Device
from support.python_lines import run

FIGHTS = 50
SAMPLES = Path(__file__).parents[1] / "samples"
HEROES = samples.heroes(combat.GAME)
FOES = {one.name: one for one in samples.foes(combat.GAME)}
NIMBLE = AS_WRITTEN.changed({"altreal.free_dodge_percent": 120})
BETTER_AID = AS_WRITTEN.changed({"altreal.aid.a": 60})


@pytest.fixture(autouse=True)
def _few_fights(monkeypatch):
    monkeypatch.setattr(before_after, "FIGHTS", 10)
    for module in (curve, goal, variants, what_matters):
        monkeypatch.setattr(module, "FIGHTS", FIGHTS)


def bench(part, device=None, **choices):
    """The sample heroes against seven Orcs, a close fight."""
    tab = (device or Device()).open(altreal_workbench)
    return tab.set(foe=FOES["Orc"].record, number=7).set(**choices).set(part=part)


def wins(foes, rules=AS_WRITTEN, seed=0, heroes=HEROES, fights=FIGHTS):
    return forecast([*heroes, *foes], fights=fights, seed=seed, rules=rules).wins["Party"]


def orcs(number=7, **stats):
    return [replace(FOES["Orc"], **stats)] * number


def panel(tab):
    key = tab.session.shown("part")
    return next(it for it in walk(tab.session.tree) if isinstance(it, Study) and it.key == key)


def said(tab):
    return plain_text(panel(tab).finding.value.replace("><", "> <"))


def percents(html):
    return [int(it) for it in re.findall(r"(\d+)% ±", html)]


def rounded(*shares):
    return [round(100 * share) for share in shares]


def with_sets():
    device = Device()
    nimble = device.edit(adding_rules, NIMBLE, "Quick <b>feet")
    other = device.edit(adding_rules, BETTER_AID, "Better aid")
    chosen = ["published", nimble, other, "none"]
    return device, {f"variants-set-{place}": key for place, key in enumerate(chosen, 1)}


def with_ogres(device):
    ogres = Encounter(name="Ogres", groups=(Group(FOES["Ogre"].record, 4),))
    return device.edit(moves.adding_encounter, combat.GAME, ogres)


def test_variants_agree_with_a_forecast_under_each_set(monkeypatch):
    monkeypatch.setattr(variants, "FIGHTS", 400)  # so that the gain stands clear of the noise
    device, chosen = with_sets()
    tab = bench("variants", device).set(**chosen)
    expected = [wins(orcs(), rules, fights=400) for rules in (AS_WRITTEN, NIMBLE, BETTER_AID)]
    assert percents(panel(tab).picture.value) == rounded(*expected)
    gain = round(100 * (expected[1] - expected[0]))
    assert said(tab).startswith(f"“Quick <b>feet” gives the party about {gain} points")
    assert "There is no clear difference with “Better aid”." in said(tab)
    assert "<b>feet" not in tab.html
    assert [one.wins.value for one in run(tab)] == expected


def test_a_link_carries_the_sets_and_encounters_and_one_tap_plays_a_set():
    device, chosen = with_sets()
    ogres = with_ogres(device)
    sender = bench("variants", device).set(**chosen, variants_also=ogres)
    expected = [wins([FOES["Ogre"]] * 4, rules) for rules in (AS_WRITTEN, NIMBLE, BETTER_AID)]
    assert percents(panel(sender).picture.value)[3:] == rounded(*expected)

    other = Device()
    tab = other.open(altreal_workbench, link=sender.session.link())
    assert tab.link_is_sound
    assert panel(tab).picture.value == panel(sender).picture.value
    assert not other.table.rule_sets()
    tab.click("variants-play-linked-1")
    assert (other.table.in_force.name, other.table.rules) == ("Quick <b>feet", NIMBLE)
    assert panel(tab).picture.value == panel(sender).picture.value
    tab.click("undo")
    assert not other.table.rule_sets()
    assert panel(tab).picture.value == panel(sender).picture.value


def test_a_link_of_format_1_opens():
    link = {"part": "variants", "variants-compared": (SAMPLES / "variants-1.txt").read_text()}
    tab = Device().open(altreal_workbench, link=link)
    expected = [wins([FOES["Ogre"]] * 4, rules) for rules in (AS_WRITTEN, NIMBLE, BETTER_AID)]
    assert percents(panel(tab).picture.value)[3:] == rounded(*expected)


def test_a_reload_finds_the_tables_own_sets_and_encounters_again():
    device, chosen = with_sets()
    ogres = with_ogres(device)
    first = bench("variants", device).set(**chosen, variants_also=ogres)
    tab = device.open(altreal_workbench, link=first.session.link())
    assert {key: tab.session.shown(key) for key in chosen} == chosen
    assert len(percents(panel(tab.click(f"variants-drop-{ogres}")).picture.value)) == 3


def test_the_draft_joins_the_variants_and_follows_its_slider():
    tab = bench("variants").set(**{"damage.c": 20})
    draft = AS_WRITTEN.changed({"altreal.damage.c": 20})
    assert "(the draft)" in panel(tab).picture.value
    assert percents(panel(tab).picture.value)[:2] == rounded(wins(orcs()), wins(orcs(), draft))


def test_playing_a_preset_keeps_the_other_games_rules():
    published = AS_WRITTEN.changed({"aeious.ceiling": 80, "altreal.iv_drop": 9})
    tab = Device(published).open(altreal_workbench, published=published).set(part="variants")
    rules = tab.click("variants-play-preset-0").device.table.rules
    assert (rules.aeious.ceiling, rules.altreal.iv_drop, rules.altreal.damage.a) == (80, 10, 200)


@pytest.mark.parametrize(
    "parcel",
    [
        "variants1.abc",
        pack("variants", '{"format": 1, "sets": [["A", "[[["]], "against": []}'),
        pack("variants", '{"format": 1, "sets": [7], "against": []}'),
        pack("variants", '{"format": 2, "sets": [], "against": []}'),
    ],
)
def test_a_damaged_comparison_is_refused(parcel):
    link = {"part": "variants", "variants-compared": parcel}
    assert not Device().open(altreal_workbench, link=link).link_is_sound


def test_the_curve_opens_on_the_number_of_foes():
    tab = bench("curve")
    rows = panel(tab).job.result()
    assert [row.wins for row in rows] == [wins(orcs(row.value)) for row in rows]
    assert said(tab).startswith("The party's chance falls as “Number of Orc” goes up")
    assert f"At the present 7, it wins {round(100 * wins(orcs()))}%." in said(tab)
    assert run(tab) == rows


def test_a_curve_over_a_stat_travels_in_the_link():
    sender = bench("curve").set(curve_group="Orc", curve_dial="Orc.armor")
    sender.set(curve_from=1, curve_to=3)
    rows = panel(Device().open(altreal_workbench, link=sender.session.link())).job.result()
    assert {row.value: row.wins for row in rows} == {it: wins(orcs(armor=it)) for it in (1, 2, 3)}


def test_values_that_the_rules_refuse_are_left_out_and_said():
    tab = bench("curve", curve_of="altreal.lowest_iv", curve_from=58, curve_to=61)
    assert [row.value for row in panel(tab).job.result()] == [58, 59]
    assert "The rules do not allow 60 and 61" in tab.text
    assert "allow no value" in tab.set(curve_from=60).text
    assert not panel(tab).picture.value


def test_a_switch_gets_bars_and_an_idle_setting_is_said_to_be_so():
    tab = bench("curve", curve_of="altreal.pain_overflows")
    off = AS_WRITTEN.changed({"altreal.pain_overflows": False})
    assert percents(panel(tab).picture.value) == rounded(wins(orcs(), off), wins(orcs()))
    assert "makes no clear difference" in said(tab.set(curve_of="altreal.aid.a"))


def test_the_setting_that_matters_most_leads_to_its_slider(monkeypatch):
    monkeypatch.setattr(what_matters, "FIGHTS", 400)
    tab = bench("matters")
    first = panel(tab).job.result()[0]
    moved = AS_WRITTEN.changed({first.key: first.after})
    # In whole fights, since a difference of floats can tip a half the wrong way.
    change = round(400 * (wins(orcs(), moved, fights=400) - wins(orcs(), fights=400))) / 400
    assert said(tab).startswith(f"“{first.title}” matters most")
    assert f"about {round(100 * abs(change))} points" in said(tab)
    tab.click(f"matters-open-{first.key}")
    assert tab.session.shown("part") == "rules"
    assert first.title in tab.html.partition("comes-into-view")[2][:600]


def test_the_best_stat_is_worth_what_a_forecast_says():
    tab = bench("matters", matters_among="stats")
    best = max(run(tab), key=lambda one: one.change * one.is_clear)
    heroes = [
        replace(one, **{best.stat: getattr(one, best.stat) + best.step * (one.name == best.who)})
        for one in HEROES
    ]
    change = wins(orcs(), heroes=heroes) - wins(orcs())
    assert said(tab).startswith(f"{best.step} more {best.title} for {best.who} helps most")
    assert f"gives the party about {round(100 * change)} points" in said(tab)


def test_a_stat_is_priced_in_another(monkeypatch):
    monkeypatch.setattr(what_matters, "FIGHTS", 400)
    device, ana, foes = Device(), HEROES[0], orcs(2)
    device.edit(moves.adding_character, combat.GAME, Shelf.PARTY, ana)
    tab = bench("matters", device, number=2, matters_among="stats")
    sharper, stronger = replace(ana, sc=ana.sc + 10), replace(ana, weapon=ana.weapon + 3)
    now, sc, weapon = (wins(foes, heroes=[one], fights=400) for one in (ana, sharper, stronger))
    worth = re.search(r"10 SC is worth ([\d.]+) ± [\d.]+ Weapon base", tab.text)
    assert float(worth[1]) == pytest.approx(3 * (sc - now) / (weapon - now), abs=0.5)


def test_goal_seek_finds_the_number_of_foes_and_confirms_it_with_fresh_dice():
    tab = bench("goal")
    best = min(range(5, 9), key=lambda number: abs(wins(orcs(number)) - 0.7))
    assert said(tab).startswith(f"Orc × {best} ")
    assert percents(said(tab)) == rounded(wins(orcs(best), seed=1))
    assert run(tab).value == best
    table = tab.click("goal-save").device.table
    [encounter] = table.encounters(combat.GAME)
    assert encounter.groups == (Group(FOES["Orc"].record, best),)


def test_a_changed_foe_is_saved_as_a_new_record_and_one_undo_takes_all_back():
    device = Device()
    orc = device.edit(moves.adding_character, combat.GAME, Shelf.BESTIARY, FOES["Orc"])
    before = dict(device.table.fields(orc))
    tab = device.open(altreal_workbench).set(number=7, goal_by="Orc.ph", goal_party=80, part="goal")
    ph = panel(tab).job.result().value
    table = tab.click("goal-save").device.table
    [encounter] = table.encounters(combat.GAME)
    foes = table.encounter("altreal", encounter.name)
    assert [(one.name, one.ph) for one in foes] == [(f"Orc (PH {ph})", ph)] * 7
    assert (ph != FOES["Orc"].ph, table.fields(orc)) == (True, before)
    assert tab.session.shown("foe") == encounter.record
    table = tab.click("undo").device.table
    assert (len(table.characters(combat.GAME, Shelf.BESTIARY)), table.encounters(combat.GAME)) == (
        1,
        [],
    )


def test_a_setting_that_meets_the_goal_goes_into_the_draft_and_not_into_force():
    tab = bench("goal", goal_by="altreal.free_dodge_percent", goal_party=60)
    value = panel(tab).job.result().value
    table = tab.click("goal-take").device.table
    assert set_in_draft(table).changes == {"altreal.free_dodge_percent": value}
    assert table.rules == AS_WRITTEN


def test_a_goal_out_of_reach_is_said_and_a_hero_is_never_saved():
    tab = bench("goal", goal_by="altreal.aid.a", goal_party=5)
    assert "alone cannot give 5%" in said(tab)
    tab.set(goal_by="Ana.sc", goal_party=60).click("goal-save")
    assert "make it on their sheets" in said(tab)
    assert not tab.device.table.encounters(combat.GAME)


@pytest.mark.parametrize("part", ["variants", "curve", "matters", "goal"])
def test_each_panel_answers_in_aeious_too_and_withdraws_when_refused(part):
    tab = Device().open(aeious_workbench).set(number=3, part=part)
    assert panel(tab).is_done
    assert panel(tab).trial.combatants[0].name == samples.heroes(period.GAME)[0].name
    assert "…" not in said(tab) != ""
    assert not said(tab.set(number=5000))
