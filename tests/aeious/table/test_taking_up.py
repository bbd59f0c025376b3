"""All that releases 0.1 and 0.2 kept in journals opens whole, once, and is never changed."""

import json
import os
from dataclasses import replace

import pytest

from aeious.fights import Fight, combat, period
from aeious.table import moves
from aeious.table.characters import Shelf
from aeious.table.earlier.files import JournalFiles
from aeious.table.earlier.journals import take_up
from aeious.table.earlier.library import thing_in
from aeious.table.fights import present_fight
from aeious.table.table import Table
from support.devices import Device
from support.editions import SAMPLES
from support.fights import saved_fights

MIRA, RAT, ANA = "b7aa14dc0bc8", "020ac30e37f4", "dc490df46959"


def sample(name):
    return (SAMPLES / f"{name}.jsonl").read_text().splitlines()


LIBRARY, FIGHT = sample("library-1"), sample("altreal-autosave-2")
EVERYTHING = {"combat_tracker": FIGHT, "draft": sample("draft-1"), "library": LIBRARY}


def line(record=MIRA, **stats):
    stats = {"name": "Mira", "side": "Party", "record": record, "iv": 40} | stats
    item = {"game": "altreal", "shelf": "party", "stats": stats}
    return json.dumps({"format": 1, "items": {record: item}})


def taken_up(device, **journals):
    take_up(table := device.table, journals)
    device.save(table)
    return device.table


def present_scene(table):
    [version] = table.versions_of(present_fight(table, "altreal"))
    return version.fight.scene


def scene_of(lines):
    (fight := Fight(combat.GAME)).restore(lines)
    return fight.scene


def test_every_journal_opens_whole_and_is_nothing_to_undo():
    table = taken_up(Device(), **EVERYTHING)
    assert table.characters(period.GAME, Shelf.PARTY) == [
        thing_in(json.loads(LIBRARY[0])["items"][ANA])[2]
    ]
    assert [one.name for one in table.characters(combat.GAME, Shelf.BESTIARY)] == ["Rat"]
    assert [one.name for one in table.encounter("altreal", "Ambush")] == ["Rat"] * 4
    assert [one.rules.aeious.ceiling for one in table.rule_sets()] == [95]
    assert present_scene(table) == scene_of(FIGHT)
    assert (len(table.ledger.history), table.unreadable(), table.in_force) == (0, [], None)


def test_the_first_releases_fight_opens():
    lines = sample("altreal-autosave-1")
    assert present_scene(taken_up(Device(), combat_tracker=lines)) == scene_of(lines)


def test_wounds_stay_wounds():
    mira = taken_up(Device(), library=[line(ph=7, most_ph=30)]).thing(MIRA)
    assert (mira.ph, mira.full("ph")) == (7, 30)


def test_a_staged_fight_becomes_the_present_one():
    [item] = json.loads(line())["items"].values()
    staged = json.dumps({"format": 1, "game": "altreal", "fight": [item], "items": {}})
    table = taken_up(Device(), staged=[staged], combat_tracker=FIGHT)
    assert [one.name for one in present_scene(table).combatants] == ["Mira"]
    assert len(table.fights("altreal")) == 2


def test_it_is_taken_up_once_so_what_was_deleted_stays_deleted():
    table = taken_up(device := Device(), **EVERYTHING)
    doomed = [RAT, table.rule_sets()[0].record, present_fight(table, "altreal").record]
    device.edit(lambda _: dict.fromkeys(doomed))
    before = dict(device.lines)
    taken_up(device, **EVERYTHING)
    assert device.lines == before


def test_a_tab_that_takes_it_up_late_undoes_nothing_and_doubles_nothing():
    slow = Table(clock=lambda: 4e9)
    table = taken_up(device := Device(), **EVERYTHING)
    device.edit(moves.new_build, replace(table.thing(MIRA), iv=55))
    device.edit(lambda _: {RAT: None})
    take_up(slow, EVERYTHING)
    device.save(slow)
    table = device.table
    assert (table.thing(MIRA).iv, table.thing(RAT)) == (55, None)
    assert (len(table.rule_sets()), len(saved_fights(table))) == (1, 1)


def test_what_an_old_tab_writes_later_merges_by_field():
    lines = [line(ph=7, most_ph=30)]
    table = taken_up(device := Device(), library=lines)
    device.edit(moves.new_build, replace(table.thing(MIRA), name="Mira the Red", sc=81))
    lines += [line(ph=30, iv=44), line("new", name="Tam")]
    table = taken_up(device, library=lines)
    mira = table.thing(MIRA)
    assert (mira.name, mira.sc, mira.iv, mira.ph) == ("Mira the Red", 81, 44, 30)
    assert table.thing("new").name == "Tam"


def test_the_history_keeps_a_value_that_both_releases_changed():
    table = taken_up(device := Device(), library=[line()])
    device.edit(moves.new_build, replace(table.thing(MIRA), iv=55))
    table = taken_up(device, library=[line(), line(iv=44)])
    assert table.thing(MIRA).iv == 44
    table.take_back(next(iter(table.ledger.history)).id)
    assert table.thing(MIRA).iv == 55


def test_an_old_tab_deletes_only_what_has_not_been_edited_here():
    table = taken_up(device := Device(), library=LIBRARY)
    device.edit(moves.new_build, replace(table.thing(MIRA), iv=55))
    deleting = json.dumps({"format": 1, "items": {MIRA: None, RAT: None}})
    table = taken_up(device, library=[*LIBRARY, deleting])
    assert (table.thing(MIRA).iv, table.thing(RAT)) == (55, None)


def test_the_fight_follows_an_old_tab_that_plays_on():
    taken_up(device := Device(), combat_tracker=FIGHT)
    (fight := Fight(combat.GAME)).restore(FIGHT)
    fight.undo()
    as_in_0_2 = json.dumps(json.loads(fight.changes()) | {"format": 2})
    table = taken_up(device, combat_tracker=[*FIGHT, as_in_0_2])
    assert present_scene(table) == fight.scene != scene_of(FIGHT)


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (line("odd", wings=2), "wings"),
        (line(wings=2), "wings"),
        (line("odd")[:-9], "damaged"),
        (line("odd").replace('"format": 1', '"format": 2'), "newer version of the book"),
        ("[" * 5000, "nested"),
    ],
    ids=["an unknown stat", "one in a later state", "torn", "newer", "nested"],
)
def test_a_library_line_that_cannot_be_read_costs_only_itself(bad, reason):
    table = taken_up(Device(), library=[*LIBRARY[:2], bad, *LIBRARY[2:]])
    assert (table.thing(MIRA).iv, len(table.encounter("altreal", "Ambush"))) == (40, 4)
    [unreadable] = table.unreadable()
    assert reason in unreadable.reason
    assert unreadable.content == bad


def test_a_torn_fight_and_a_newer_draft_are_listed_and_the_rest_opens():
    torn, newer = [*FIGHT, '{"format":2,"ga'], ['{"format": 2}']
    table = taken_up(Device(), combat_tracker=torn, draft=newer, library=LIBRARY)
    assert present_scene(table) == scene_of(FIGHT)
    assert {one.content for one in table.unreadable()} == {"\n".join(torn), newer[0]}
    assert table.thing(MIRA)


def test_a_character_past_the_limit_is_listed_and_the_rest_opens():
    table = Table()
    take_up(table, {"library": [line(f"id{n}") for n in range(1001)]})
    assert len(table.characters(combat.GAME, Shelf.PARTY)) == 1000
    assert [one.content for one in table.unreadable()] == [line("id1000")]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"),
        lambda text: text.replace("\n", ""),
    ],
)
def test_journals_are_found_wherever_a_notebook_was_with_the_newest_last(tmp_path, resave):
    (tmp_path / "_config.yml").touch()
    names = ["mine/deep/combat_tracker", "book/altreal/combat_tracker", "_build/combat_tracker"]
    for age, name in enumerate(names, start=1):
        (path := tmp_path / f"{name}.autosave.jsonl").parent.mkdir(parents=True)
        path.write_bytes(resave("\n".join(FIGHT) + "\n").encode())
        os.utime(path, (age, age))
    files = JournalFiles(tmp_path)
    assert list(files.news().items()) == [(name, FIGHT) for name in names[:2]]
    (tmp_path / "library.autosave.jsonl").write_text(line())
    assert files.news() == {"library": [line()]}
