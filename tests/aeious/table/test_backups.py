import json
from dataclasses import replace

import pytest

from aeious import AS_WRITTEN, RulesError, load_rules
from aeious.fights import combat, period
from aeious.table import backup_file, backups, fights, load_table, moves, rule_moves
from aeious.table.backup_file import write_backup
from aeious.table.characters import Shelf
from aeious.table.folder import FolderStore
from aeious.table.ledger.changes import Change, together
from aeious.table.table import Table
from support.editions import SAMPLES
from support.fights import saved_fights

FIRST, SECOND = (SAMPLES / f"table-backup-{number}.json" for number in (1, 2))
HARSH = AS_WRITTEN.changed({"aeious.ceiling": 75})
MIRA = "b7aa14dc0bc8"


def restore(table, content):
    content = content.encode() if isinstance(content, str) else content
    change = backups.restoring(table, content)
    return table.apply(change, tool="test") and change.text


def restored(content):
    restore(table := Table(), content)
    return table


def edit(table, record, **fields):
    table.apply(Change("Edited.", {record: fields}))


def contents(table):
    records = {name: one.values for name, one in table.held().items()}
    return records, saved_fights(table), table.rules


@pytest.mark.parametrize("sample", [FIRST, SECOND])
def test_each_format_opens_whole(sample):
    table = load_table(sample)
    assert (table.rules.title, table.rules.aeious.ceiling) == ("Thursday table", 95)
    [ana], [mira] = table.party("aeious"), table.party("AltReal")
    assert (ana.name, ana.hits, ana.skills[0].forte, mira.iv) == ("Ana", 4, "Walls", 40)
    assert [foe.name for foe in table.encounter("altreal", "Ambush")] == ["Rat"] * 4
    assert "Thursday table" in table._repr_markdown_()
    assert repr(table).startswith("<Table: 3 characters")


def test_format_2_holds_the_fights_and_every_rule_set():
    table = restored(SECOND.read_bytes())
    assert [one.name for one in table.rule_sets()] == ["Thursday table", "Harsh"]
    assert table.in_force.name == "Thursday table"
    [version] = table.versions_of(fights.present_fight(table, "altreal"))
    saved = json.loads((SAMPLES / "altreal-fight-2.json").read_text())
    assert json.loads(version.fight.save())["log"] == saved["log"]
    again = restored(write_backup(table))
    assert saved_fights(again) == saved_fights(table)
    assert again.party("aeious") == table.party("aeious")


@pytest.mark.parametrize("sample", [FIRST, SECOND])
def test_restoring_twice_adds_nothing(sample):
    assert not restore(restored(sample.read_bytes()), sample.read_bytes())


@pytest.mark.parametrize("sample", [FIRST, SECOND])
def test_one_undo_after_a_reload_takes_back_a_restore_with_rules(sample):
    (table := Table()).hear(restored(sample.read_bytes()).unsaved().add)
    before = contents(table)
    table.take_back(table.last_change("test").id)
    assert contents(table) == ({}, [], AS_WRITTEN)
    table.take_back(next(iter(table.ledger.history)).id)
    assert contents(table) == before


def test_rules_are_added_and_those_in_force_stay():
    table = Table()
    [own] = edits = rule_moves.adding_rules(table, HARSH, "Thursday table")
    table.apply(together("Play.", edits, rule_moves.playing(table, own)))
    assert "Your rules stay in force" in restore(table, FIRST.read_bytes())
    assert table.rules == HARSH
    assert [one.rules.aeious.ceiling for one in table.rule_sets()] == [75, 95]


def test_a_site_s_published_rules_are_kept_but_never_pinned():
    table = restored(write_backup(Table(HARSH)))
    assert (table.rules, [one.rules for one in table.rule_sets()]) == (AS_WRITTEN, [HARSH])


def test_newer_work_stays_until_the_backup_s_is_put_back():
    here, there = (restored(SECOND.read_bytes()) for _ in range(2))
    edit(here, MIRA, iv=55, notes="Owes a debt")
    edit(there, MIRA, sc=77)
    assert "Your own changes to Mira stay" in restore(here, write_backup(there))
    [mira] = here.party("altreal")
    assert (mira.iv, mira.notes, mira.sc) == (55, "Owes a debt", 77)
    assert backups.set_aside(here) == {MIRA: {"iv": 40, "notes": None}}
    here.apply(backups.putting_back(here, MIRA), tool="test")
    assert (here.party("altreal"), backups.set_aside(here)) == (there.party("altreal"), {})
    here.take_back(here.last_change("test").id)
    assert here.party("altreal") == [mira]


def test_a_record_that_cannot_be_read_costs_only_itself_and_is_kept(tmp_path):
    document = json.loads(SECOND.read_text())
    document["records"][MIRA]["wings"] = [2, {}]
    table = restored(json.dumps(document))
    assert (len(table.party("aeious")), table.party("altreal")) == (1, [])
    for kept in (table, restored(write_backup(table))):
        [unread] = kept.unreadable()
        assert unread.name == "Mira"
        assert json.loads(unread.content)["records"] == {MIRA: document["records"][MIRA]}
        assert not restore(kept, json.dumps(document))
    (path := tmp_path / "backup.json").write_text(json.dumps(document))
    with pytest.warns(UserWarning, match="Mira.* is left out.*wings"):
        load_table(path)


@pytest.mark.parametrize("part", ["rules", "logs", "unreadable"])
@pytest.mark.parametrize("damage", [7, "=", [None], {"x": [1]}])
def test_a_damaged_part_is_kept_and_the_rest_opens(part, damage):
    table = restored(json.dumps(json.loads(SECOND.read_text()) | {part: damage}))
    assert len(table.party("altreal")) == 1
    assert table.unreadable()


def test_an_unreadable_part_that_was_cut_in_the_middle_of_an_emoji_is_kept():
    cut = {"name": "A line", "reason": "It is damaged.", "content": "Zo\ud83d"}
    table = restored(json.dumps(json.loads(SECOND.read_text()) | {"unreadable": [cut]}))
    assert [vars(one) for one in restored(write_backup(table)).unreadable()] == [cut]


def test_stored_lines_from_a_newer_edition_travel_in_a_backup():
    (table := Table()).hear({f"table/record/new/{'0' * 18}": (line := '{"format":9}')})
    assert not restore(table, write_backup(table))
    assert [one.content for one in restored(write_backup(table)).unreadable()] == [line]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a backup"),
        (b"format = 1", "not a backup"),
        (SECOND.read_bytes()[:900], "cut off"),
        (b'{"format": 3, "records": {}}', "newer version of the book"),
        ((SAMPLES / "altreal-fight-2.json").read_bytes(), "saved fight"),
        (b" " * (backup_file.MOST_BYTES + 1), "limit of 50 MB"),
    ],
    ids=range(6),
)
def test_a_wrong_file_is_named(content, cause):
    with pytest.raises(RulesError, match=cause):
        backups.restoring(Table(), content)


def test_a_log_inside_a_backup_may_not_be_nested_deeply():
    backup = json.loads(SECOND.read_bytes())
    [log] = backup["logs"].values()
    log[0] = log[0].replace("{", '{"more":' + "[" * 100 + "]" * 100 + ",", 1)
    table = restored(json.dumps(backup))
    assert not table.fights("altreal")
    assert [one.content for one in table.unreadable()] == log


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_a_folder_gives_its_store_and_its_rules_file_and_is_left_as_it_was(tmp_path):
    table = restored(SECOND.read_bytes())
    hero = replace(period.GAME.combatant(), name="Bo")
    table.apply(Change("Added.", moves.adding_character(table, period.GAME, Shelf.PARTY, hero)))
    FolderStore(tmp_path).write(table.unsaved())
    (tmp_path / "house-rules.toml").write_text("[aeious]\nceiling = 75\n")
    before, loaded = files_in(tmp_path), load_table(tmp_path)
    assert [one.name for one in loaded.party("aeious")] == ["Ana", "Bo"]
    assert (loaded.rules, saved_fights(loaded)) == (HARSH, saved_fights(table))
    assert files_in(tmp_path) == before


def test_a_folder_of_release_0_2_opens(tmp_path):
    (tmp_path / "library.autosave.jsonl").write_bytes((SAMPLES / "library-1.jsonl").read_bytes())
    (tmp_path / "house-rules.toml").write_bytes((SAMPLES / "house-rules-2.toml").read_bytes())
    before, table = files_in(tmp_path), load_table(str(tmp_path))
    assert table.rules == load_rules(SAMPLES / "house-rules-2.toml")
    assert "Mira" in [one.name for one in table.characters(combat.GAME, Shelf.PARTY)]
    assert files_in(tmp_path) == before


def test_a_wrong_path_is_named(tmp_path):
    for path, cause in [(tmp_path, "not an edition"), (tmp_path / "x", "No such"), (7, "path")]:
        with pytest.raises(RulesError, match=cause):
            load_table(path)
