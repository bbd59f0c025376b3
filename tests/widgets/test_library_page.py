"""The party and bestiary's page, and what the trackers take from it."""

import json

import pytest

from aeious import AS_WRITTEN, load_rules
from aeious.fights import combat, period
from aeious.table.library import Shelf
from aeious_widgets.aeious.tools import aeious_library
from aeious_widgets.aeious.tracker import period_tracker
from aeious_widgets.altreal.tools import altreal_library
from aeious_widgets.altreal.tracker import combat_tracker
from aeious_widgets.live.hosts import FileHost
from aeious_widgets.tools.kept_library import KeptLibrary
from support.driving import Driver
from support.editions import ROOT

SAMPLES = ROOT / "tests/samples"
ROSTER = "Name,IV,Side,Qty\nMira,40,Party,\nRat,12,Foes,2"


class Table:
    """An edition's folder, whose pages open as they do in JupyterLab."""

    def __init__(self, folder):
        self.folder = folder

    def host(self, name="any"):
        return FileHost(self.folder / f"{name}.autosave.jsonl")

    def open(self, calculator=altreal_library, **options):
        driver = Driver(calculator, **options)
        driver.host = self.host(calculator.__name__)
        driver.session.keep_in(driver.host)
        return driver

    def names(self, shelf, game=combat.GAME):
        return [one.name for one in KeptLibrary(game, self.host()).library.shelved(game, shelf)]


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


def tap(page, words):
    return page.click(next(k for k, c in page.session.controls.items() if c.description == words))


def imported(page, roster=ROSTER):
    return page.set(roster_text=roster).click("roster-add")


def ambush(page):
    page.set(shelf="encounters", new_name="Ambush").click("new-add")
    return page.set(group_number=4).click("group-add")


def test_adding_duplicating_moving_and_deleting_are_kept_and_undone(table):
    page = table.open().set(new_name="Mira").click("new-add", "copy", "move")
    assert (table.names(Shelf.PARTY), table.names(Shelf.BESTIARY)) == (["Mira"], ["Mira (2)"])
    assert "Deleted Mira." in tap(page, "Mira").click("delete").answer
    assert "delete" not in page.session.controls  # so a second tap deletes nobody else
    page.click("undo", "undo")
    assert sorted(table.names(Shelf.PARTY)) == ["Mira", "Mira (2)"]


def test_a_sample_is_labelled_and_can_only_be_copied(table):
    page = tap(table.open().set(shelf="bestiary"), "Ogre (sample)")
    assert "Delete" not in page.text
    page.click("copy")
    assert table.names(Shelf.BESTIARY) == ["Ogre"]


def test_a_thousand_are_paged_and_searched_and_one_more_is_refused(table):
    page = imported(table.open(), "\n".join(f"Orc {n:04},20" for n in range(1000)))
    assert "13 to 24 of 1,008" in page.set(shelf="bestiary").click("on").text
    assert page.set(search="ORC 0777").text.count("Orc 0") == 1
    assert "holds 1,000 characters at most" in page.click("new-add").answer
    assert "A library holds 1,000" in imported(page, "Name,IV,Qty\nRat,9,1001").answer
    assert len(table.names(Shelf.BESTIARY)) == 1000


def test_an_import_follows_side_and_qty_and_gives_the_readers_notices(table):
    page = imported(table.open(), f"{ROSTER}\nTotal,64")
    assert "Imported 1 hero and 2 foes. Line 4, 'Total', is skipped" in page.answer.replace(
        '"', "'"
    )
    assert table.names(Shelf.BESTIARY) == ["Rat", "Rat (2)"]
    page.click("roster-export", "undo")
    assert table.names(Shelf.BESTIARY) == []
    page.upload("roster-file", (table.folder / "altreal-roster-1.csv").read_bytes())
    assert (table.names(Shelf.PARTY), table.names(Shelf.BESTIARY)) == (["Mira"], ["Rat", "Rat (2)"])


def test_deleting_a_foe_takes_it_from_encounters_in_the_same_step(table):
    page = tap(ambush(imported(table.open())), "More")
    assert "Rat × 5" in page.text
    assert "also from 1 encounter" in tap(page.set(shelf="bestiary"), "Rat").click("delete").answer
    assert "No foes yet" in page.set(shelf="encounters").text
    assert "Rat × 5" in page.click("undo").text


@pytest.mark.parametrize(
    ("library", "tracker", "other"),
    [
        (aeious_library, period_tracker, combat_tracker),
        (altreal_library, combat_tracker, period_tracker),
    ],
)
def test_a_staged_fight_starts_once_in_its_own_tracker(table, library, tracker, other):
    table.open(tracker).click("example")
    page = ambush(table.open(library)).click("run")
    assert page.host.collect()["go"] == library.__name__.replace("_library", "/tracker")
    assert not table.open(other).session.tree.scene.combatants
    rules = load_rules(SAMPLES / "house-rules-1.toml")
    fight = table.open(tracker, rules=rules).click("next").session.tree.fight
    assert [one.side for one in fight.scene.combatants] == ["Party"] * 4 + ["Foes"] * 4
    assert fight.scene.rules == rules
    again = table.open(tracker)
    assert again.session.tree.scene == fight.scene
    assert "Captain" in str(again.click("undo", "undo").session.tree.scene.combatants)


def test_a_tracker_takes_the_party_once_and_an_encounter(table):
    ambush(imported(table.open()))
    tracker = table.open(combat_tracker)
    assert "Mira joins" in tracker.click("library-party").answer
    assert "already" in tracker.click("library-party").answer
    assert "Rat, Rat (2), Rat (3), Rat (4) join" in tracker.click("library-add").answer


def test_a_backup_carries_both_games_and_only_offers_its_rules(table, tmp_path_factory):
    rules = load_rules(SAMPLES / "house-rules-1.toml")
    table.open(aeious_library).set(new_name="Ivo").click("new-add")
    ambush(imported(table.open(rules=rules))).click("backup-save")
    fresh = Table(tmp_path_factory.mktemp("fresh"))
    page = fresh.open().set(new_name="Own").click("new-add")
    backup = (table.folder / "table-backup-1.json").read_bytes()
    assert "5 added" in page.upload("backup-open", backup).answer
    assert fresh.names(Shelf.PARTY, period.GAME) == ["Ivo"]
    assert fresh.names(Shelf.PARTY) == ["Own", "Mira"]
    assert not (fresh.folder / "house-rules.toml").exists()
    page.click("rules-play", "undo")
    assert load_rules(fresh.folder / "house-rules.toml") == rules != AS_WRITTEN
    assert (fresh.names(Shelf.PARTY), fresh.names(Shelf.PARTY, period.GAME)) == (["Own"], [])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"format": 2}, "newer"),
        ({"rules": "format = 99"}, "Its rules"),
        ({"rules": 3}, "Its rules"),
        ({"items": {"a": {"game": "chess"}}}, "not a character"),
        (None, "damaged"),
    ],
)
def test_a_bad_backup_changes_nothing(table, damage, cause):
    sound = (SAMPLES / "table-backup-1.json").read_text()
    text = json.dumps(json.loads(sound) | damage) if damage else sound[:-40]
    assert cause in table.open().upload("backup-open", text.encode()).answer
    assert list(table.folder.iterdir()) == []


def test_the_sample_backup_and_journal_open_whole(table, tmp_path_factory):
    page = table.open().upload("backup-open", (SAMPLES / "table-backup-1.json").read_bytes())
    assert "Play with these rules" in page.text
    other = Table(tmp_path_factory.mktemp("journal"))
    (other.folder / "library.autosave.jsonl").write_bytes(
        (SAMPLES / "library-1.jsonl").read_bytes()
    )
    for one in (table, other):
        assert "Rat × 4" in one.open().set(shelf="encounters").text
        [ana] = KeptLibrary(period.GAME, one.host()).party()
        assert (ana.skills[0].forte, ana.known_powers[0].sequra_cost) == ("Walls", 200)


def test_a_stale_notebook_overwrites_nothing(table):
    stale = table.open()
    table.open().set(new_name="First").click("new-add")
    assert "moved on" in stale.set(new_name="Second").click("new-add").answer
    assert table.names(Shelf.PARTY) == ["First"]
    assert "First" in stale.text
