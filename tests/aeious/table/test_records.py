"""The table's records and history, in one tab and in two."""

import json
import shutil
from dataclasses import replace

import pytest

from aeious import RulesError
from aeious.fights import combat, period
from aeious.fights.engine.abilities import Knack
from aeious.fights.engine.pools import holding
from aeious.table import moves, samples
from aeious.table.characters import Shelf, build_fields
from aeious.table.encounters import Encounter, Group
from aeious.table.folder import FolderStore
from aeious.table.ledger import history
from aeious.table.ledger.changes import Change, together
from aeious.table.merging import copy_of, merge, undated
from aeious.table.table import Table
from support.devices import Device
from support.editions import SAMPLES

ANA = samples.heroes(combat.GAME)[0]


def with_ana():
    device = Device()
    return device, device.edit(moves.adding_character, combat.GAME, Shelf.PARTY, ANA)


def rebuild(device, record, **stats):
    device.edit(moves.new_build, replace(device.table.thing(record), **stats))


@pytest.mark.parametrize("game", [combat.GAME, period.GAME])
def test_every_sample_comes_back_as_it_went_in_and_in_order(game):
    device, everyone = Device(), [*samples.heroes(game), *samples.foes(game)]
    for one in everyone:
        device.edit(moves.adding_character, game, Shelf.BESTIARY, one)
    kept = device.table.characters(game, Shelf.BESTIARY)
    assert [replace(one, record="") for one in kept] == [replace(o, record="") for o in everyone]
    assert device.table.party(game.name) == []


def test_a_wound_stands_when_the_pool_grows():
    device, ana = with_ana()
    device.edit(moves.new_condition, holding(device.table.thing(ana), "ph", 30))
    rebuild(device, ana, ph=60, most_ph=None)
    assert (device.table.thing(ana).ph, device.table.thing(ana).most_ph) == (40, 60)


def test_two_tabs_that_write_at_once_both_keep_their_edit():
    device, ana = with_ana()
    tabs = device.table, device.table
    for tab, stats in zip(tabs, ({"iv": 99}, {"notes": "Owes Bor"}), strict=True):
        tab.apply(Change("Edited.", moves.new_build(tab, replace(tab.thing(ana), **stats))))
        device.save(tab)
    assert (device.table.thing(ana).iv, device.table.thing(ana).notes) == (99, "Owes Bor")


def test_a_deletion_is_taken_back_after_a_reload_and_its_encounter_is_whole_again():
    device, ana = with_ana()
    device.edit(moves.adding_encounter, combat.GAME, Encounter("", "Ambush", (Group(ana, 2),)))
    before = device.table.encounter("altreal", " ambush")
    device.edit(lambda _: {ana: None})
    table = device.table
    assert table.encounter("altreal", "Ambush") == []
    table.take_back(table.last_change("").id)
    device.save(table)
    assert len(before) == 2
    assert device.table.encounter("altreal", "Ambush") == before


def test_taking_back_an_old_change_keeps_later_ones():
    device, ana = with_ana()
    rebuild(device, ana, iv=11, sc=12)
    old = device.table.last_change("").id
    rebuild(device, ana, sc=13)
    table = device.table
    assert "stays as it is" in table.take_back(old)
    assert (table.thing(ana).iv, table.thing(ana).sc) == (ANA.iv, 13)
    with pytest.raises(RulesError, match="already"):
        table.take_back(old)


def test_a_drag_is_one_change():
    device, ana = with_ana()
    table = device.table
    for iv in (48, 49, 50):
        table.apply(Change(f"IV is {iv}.", {ana: {"iv": iv}}, gesture="iv"))
        device.save(table)
    table = device.table
    table.take_back(table.last_change("").id)
    assert table.thing(ana).iv == ANA.iv


def test_the_history_and_the_store_are_bounded(monkeypatch):
    monkeypatch.setattr(history, "MOST_CHANGES", 5)
    device, ana = with_ana()
    for iv in range(20):
        rebuild(device, ana, iv=iv)
    assert len(device.table.ledger.history) == 5
    assert len(device.lines) == 5 + len(["Ana", "this device"])


def test_a_refused_change_changes_nothing():
    device, ana = with_ana()
    table = device.table
    with pytest.raises(RulesError, match="needs a name"):
        table.apply(together("Both.", {ana: {"iv": 1}}, {ana: {"name": " "}}))
    assert table.thing(ana).iv == ANA.iv
    assert not table.unsaved()


def test_what_cannot_be_read_is_named_and_left_untouched():
    device, ana = with_ana()
    [key] = (key for key in device.lines if f"/record/{ana}/" in key)
    line = json.loads(device.lines[key])
    line["cells"]["wings"] = line["cells"]["iv"]
    strange = {key: json.dumps(line), "table/record/x/0": '{"format":2}'}
    device.lines |= strange
    bor = device.edit(moves.adding_character, combat.GAME, Shelf.PARTY, replace(ANA, name="Bor"))
    assert [one.record for one in device.table.party("altreal")] == [bor]
    newer, winged = device.table.unreadable()
    assert (winged.name, "wings" in winged.reason, "newer" in newer.reason) == ("Ana", True, True)
    with pytest.raises(RulesError, match="left as it is"):
        device.edit(lambda _: {ana: None})
    assert strange.items() <= device.lines.items()


def test_an_update_merges_by_field_and_asks_only_about_what_both_changed():
    filed = {"game": "altreal", "shelf": "party"}
    gm, player = Device(), Device()
    for device in (gm, player):
        device.edit(moves.adding, "character", filed | undated(build_fields(ANA, {})), "ana")
    rebuild(gm, "ana", notes="Cursed", sc=70)
    gm.edit(moves.new_condition, holding(gm.table.thing("ana"), "ph", 12))
    rebuild(player, "ana", skills=(*ANA.skills, Knack("Swimming", 40)), sc=80)
    sent = copy_of(player.table.ledger["ana"])
    merged = merge(gm.table.ledger["ana"], sent)
    assert merged.contested == {"sc": (70, 80)}
    gm.edit(lambda _: {"ana": merged.fields()})
    ana = gm.table.thing("ana")
    assert (ana.notes, ana.ph, ana.sc, ana.skills[-1].name) == ("Cursed", 12, 70, "Swimming")
    assert merge(gm.table.ledger["ana"], sent).fields() == {}


def test_a_skill_that_both_sides_added_is_one_skill():
    filed = {"game": "altreal", "shelf": "party"}
    gm, player = Device(), Device()
    for device, skill in ((gm, Knack("swimming", 30)), (player, Knack("Swimming", 40))):
        device.edit(moves.adding, "character", filed | undated(build_fields(ANA, {})), "ana")
        rebuild(device, "ana", skills=(*ANA.skills, skill))
    merged = merge(gm.table.ledger["ana"], copy_of(player.table.ledger["ana"]))
    assert len(merged.contested) == 1
    gm.edit(lambda _: {"ana": merged.fields(merged.contested)})
    rebuild(player, "ana", skills=(*ANA.skills, Knack("Swimming", 50)))
    later = merge(gm.table.ledger["ana"], copy_of(player.table.ledger["ana"]))
    gm.edit(lambda _: {"ana": later.fields()})
    assert later.contested == {}
    assert gm.table.thing("ana").skills == (*ANA.skills, Knack("Swimming", 50))


def test_a_folder_is_shared_by_notebooks_and_written_again_if_it_vanishes(tmp_path):
    def add(store, table, name):
        table.hear(store.news(["table"]))
        edits = moves.adding_character(table, combat.GAME, Shelf.PARTY, replace(ANA, name=name))
        table.apply(Change("Added.", edits))
        store.write(table.unsaved())

    one, other = ((FolderStore(tmp_path), Table()) for _ in range(2))
    add(*one, "Ana")
    add(*other, "Bor")
    shutil.rmtree(tmp_path / "play")
    add(*one, "Cyra")
    add(*other, "Dov")
    table = Table()
    table.hear(FolderStore(tmp_path).news(["table"]))
    assert sorted(hero.name for hero in table.party("altreal")) == ["Ana", "Bor", "Cyra", "Dov"]
    assert (tmp_path / "play" / ".gitignore").read_text() == "*\n"


def test_a_list_follows_an_edit_a_move_and_a_record_that_becomes_unreadable():
    device, ana = with_ana()
    table = device.table

    def party_after(fields):
        change = Change("", {ana: fields})  # unchecked, as a newer edition's would be
        table.ledger.commit(change, table.ledger.edited(change.edits), tool="", undoes="")
        return [one.sc for one in table.characters(combat.GAME, Shelf.PARTY)]

    edits = ({"sc": 1}, {"sc": 2}, {"new": 1}, {"new": None}, {"shelf": "bestiary"})
    assert [*map(party_after, edits)] == [[1], [2], [], [2], []]


def test_the_sample_of_a_stores_lines_opens_with_its_history():
    table = Table()
    table.hear(json.loads((SAMPLES / "table-lines-1.json").read_bytes()))
    [ana] = table.party("altreal")
    assert (ana.name, ana.ph, ana.most_ph, ana.skills) == ("Ana", 31, 50, ANA.skills)
    assert [foe.name for foe in table.encounter("altreal", "Ambush")] == ["Goblin"] * 3
    assert (table.in_force.name, table.rules.altreal.iv_drop) == ("Thursday", 12)
    assert table.unreadable() == []
    table.take_back(table.last_change("").id)
    assert table.party("altreal")[0].ph == 50
