"""A table's fights through the trackers: reloads, other tabs, damage and earlier fights."""

import json

import pytest

from aeious import AS_WRITTEN
from aeious.fights import period
from aeious.table import present_fight, samples
from aeious.table.earlier.fights import fight_edits
from aeious.table.fights import starting_fight
from aeious.table.ledger import history
from aeious.table.ledger.changes import Change
from aeious.table.moves import discarding
from aeious_widgets.aeious.tracker import period_tracker
from aeious_widgets.altreal.tracker import combat_tracker
from support.devices import Device
from support.editions import SAMPLES
from support.fights import example_fight, saved_fights

FIRST, SECOND = ((SAMPLES / f"aeious-fight-{n}.json").read_bytes() for n in (1, 2))


@pytest.fixture
def device():
    return Device()


def tab(device):
    return device.open(period_tracker)


def scene(tab):
    return tab.session.tree.scene


def log_keys(device):
    return sorted(key for key in device.lines if key.startswith("fights-"))


def play_unheard(tab, *keys):
    """As when two tabs are tapped in the same moment."""
    tab.session.handle([{"key": key} for key in keys])
    tab.device.save(tab.host.table)


def test_a_reload_keeps_the_fight_and_its_undo(device):
    tab(device).click("example", "next", "next", "new")
    assert "Period 2" in tab(device).click("undo", "undo").answer
    assert "Period 3" in tab(device).click("redo").answer
    assert not scene(tab(device).click("redo")).combatants


def test_new_play_forfeits_redo(device):
    mine = tab(device).click("example", "new", "undo", "next")
    assert mine.session.controls["redo"].disabled


def test_undo_goes_back_through_two_opened_fights_even_after_reloads(device):
    scenes = [scene(tab(device).click("example", "next"))]
    scenes += [scene(tab(device).upload("open", saved)) for saved in (FIRST, SECOND)]
    assert len(device.table.fights("aeious")) == 3
    steps = ("undo", "undo", "redo", "redo")
    assert [scene(tab(device).click(step)) for step in steps] == [scenes[n] for n in (1, 0, 1, 2)]


def test_a_handed_over_fight_is_added_and_the_last_one_can_be_gone_back_to(device):
    tab(device).click("example", "next")
    device.edit(starting_fight, period.GAME, samples.heroes(period.GAME), AS_WRITTEN)
    mine = tab(device)
    assert len(scene(mine).combatants) == 4
    assert "1. Captain, Bandit, Archer and 7 more" in mine.text
    assert "Period 2" in mine.click("fights-back").answer
    assert len(scene(mine.click("undo")).combatants) == 4


def test_a_deleted_fight_comes_back_whole(device):
    mine = tab(device).click("example", "next", "new", "fights-delete")
    assert "Earlier fights" not in mine.text
    assert "Period 2" in tab(device).click("undo", "fights-back").answer


def test_a_deleted_fights_log_goes_once_the_history_forgets_it(device, monkeypatch):
    monkeypatch.setattr(history, "MOST_CHANGES", 2)
    mine = tab(device).click("example", "next", "new", "fights-delete")
    deleted = set(log_keys(device))
    assert deleted <= mine.click("example").device.lines.keys()
    assert not deleted & mine.click("new").device.lines.keys()


def test_a_tap_for_a_scene_that_has_moved_on_is_not_applied(device):
    behind = tab(device).click("example")
    tab(device).click("next", "next")
    assert "moved on in another tab" in behind.click("next").answer
    assert "Period 3" in behind.answer
    assert "Period 2" in behind.click("undo").answer


def test_an_older_tab_overwrites_nothing_once_storage_was_cleared(device):
    behind = tab(device).click("example")
    old = dict(device.lines)
    tab(device).click("next", "next", "next")
    new, device.lines = device.lines, old  # cleared, and written again by the older tab
    behind.click("next")
    device.lines |= new  # and then by the newer
    mine = tab(device)
    assert "another version" in mine.text
    periods = {scene(mine).clock.period, scene(mine.click("fights-back")).clock.period}
    assert periods == {2, 4}
    assert "another version" not in mine.click("fights-delete").text
    assert "another version" in mine.click("undo").text


def test_a_branch_survives_the_other_tab_rewriting_the_log(device, monkeypatch):
    one = tab(device).click("example", "next")
    other = tab(device)
    play_unheard(other, "action-end")
    play_unheard(other, "next", "next", "next")
    monkeypatch.setattr(present_fight, "MOST_LINES", 1)
    play_unheard(one, "next")
    other.look()
    table = device.table
    versions = table.versions_of(table.fights("aeious")[0])
    assert {version.fight.scene.clock.period for version in versions} == {3, 5}
    assert table.unreadable() == []


def test_undo_and_redo_do_not_grow_the_store_without_bound(device, monkeypatch):
    monkeypatch.setattr(present_fight, "MOST_LINES", 5)
    tab(device).click("example", "next", *["undo", "redo"] * 12)
    assert len(log_keys(device)) <= 6
    assert "Period 1" in tab(device).click("undo").answer


@pytest.mark.parametrize(
    ("old", "new"), [('"format":3', '"format":4'), ('"period"', '"wings"'), ("]}", "")]
)
def test_a_line_that_cannot_be_read_is_kept_and_the_rest_opens(device, monkeypatch, old, new):
    monkeypatch.setattr(present_fight, "MOST_LINES", 2)
    tab(device).click("example", "next", "next")
    key = log_keys(device)[-1]
    device.lines[key] = damaged = device.lines[key].replace(old, new)
    mine = tab(device)
    assert "Period 2" in mine.answer
    assert "Part of this fight cannot be read" in mine.text
    mine.click(*["next"] * 6)
    assert "Period 8" in tab(device).answer
    assert device.lines[key] == damaged
    [unreadable] = device.table.unreadable()
    assert damaged in unreadable.content
    assert "Captain" in unreadable.name


def test_the_warning_goes_once_that_part_is_discarded(device):
    tab(device).click("example", "next")
    key = log_keys(device)[-1]
    device.lines[key] = device.lines[key].replace("]}", "")
    assert "cannot be read" in (mine := tab(device)).text
    device.edit(lambda table: discarding(*table.unreadable()))
    assert "cannot be read" not in mine.look().text


@pytest.mark.parametrize("version", [1, 2])
def test_a_released_journal_opens_once_though_two_tabs_take_it_up(device, version):
    lines = (SAMPLES / f"altreal-autosave-{version}.jsonl").read_text().splitlines()
    for table in (device.table, device.table):
        edits, trouble = fight_edits(table, lines)
        table.apply(Change("", edits))
        device.save(table)
        assert not trouble
    saved = (SAMPLES / f"altreal-fight-{version}.json").read_bytes()
    assert scene(device.open(combat_tracker)) == scene(
        Device().open(combat_tracker).upload("open", saved)
    )
    assert len(saved_fights(device.table)) == 1


def test_a_journals_earlier_fights_and_those_that_were_undone_are_kept(device):
    fights = [example_fight(period, copies) for copies in (1, 2, 3)]
    lines = [
        fight.changes()
        .replace('"format":3', '"format":2')
        .replace('"keep":0,"position":1', f'"keep":{2 * n},"position":{min(2 * n + 1, 3)}')
        for n, fight in enumerate(fights)
    ]
    edits, trouble = fight_edits(table := device.table, [*lines, "{torn"])
    table.apply(Change("", edits))
    device.save(table)
    assert trouble == "Line 4 of it is damaged."
    assert len(table.fights("aeious")) == 3
    assert scene(tab(device)) == fights[1].scene


def test_the_sample_of_a_kept_fight_opens_and_knows_what_it_wrote(device):
    device.lines = json.loads((SAMPLES / "kept-fight-1.json").read_text())
    mine = device.open(combat_tracker).click("redo", "library-write")
    assert (scene(mine)[1].ph, device.table.party("altreal")[0].ph) == (31, 31)
    assert "takes a turn" in mine.session.tree.fight.latest.text
