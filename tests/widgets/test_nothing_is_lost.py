"""Any mix of steps in two windows, through the real tools, loses nothing.

Each step says which kinds of record it may alter. Whatever it alters, the history must be able to
put back, and every tab that looks must then hold what a fresh one does.
"""

from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from aeious import AS_WRITTEN
from aeious.fights import combat
from aeious.fights.engine.pools import holding
from aeious.table import moves
from aeious.table.ledger.changes import Change
from aeious.table.ledger.lines import Writes
from aeious_widgets import your_table
from aeious_widgets.aeious import aeious_workbench
from aeious_widgets.altreal import altreal_library, altreal_sheet, combat_tracker
from support.devices import SHELVES, SITE, Device, FolderDevice
from support.fights import saved_fights
from support.links import character_link, rules_link

WINDOWS = st.sampled_from("AB")
NUMBERS = st.integers(1, 9)
ROSTER = "Name,IV,PH,Side\nMira,{},90,Party\nRat,12,9,Foes"
EVERY_KIND = ("rules", "character", "encounter", "fight", "unread")

pytestmark = pytest.mark.usefixtures("few_fights")


def records(table, *, but=()):
    return {name: one.values for name, one in table.held().items() if one.kind not in but}


def state(table):
    return records(table), table.rules, saved_fights(table)


def as_backed_up(table):
    """A restore files things anew, so their places and a rule set's id may differ."""
    kept = records(table, but=("rules", "unread", "fight"))
    sets = {repr(sorted(one.changes.items())) for one in table.rule_sets()}
    unread = {one.content for one in table.unreadable()}
    return kept, sets, table.rules, sorted(saved_fights(table)), unread


def press(tab, start, place=0):
    """The button of that key, or else one of those whose keys start so, if any is enabled."""
    controls = tab.session.controls
    keys = [start] if start in controls else [key for key in controls if key.startswith(start)]
    if keys := [key for key in keys if not controls[key].disabled]:
        tab.click(keys[place % len(keys)])


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folders, self.backups, self.in_view = TemporaryDirectory(), [], "A"
        self.take_a_new_device()

    def take_a_new_device(self):
        self.device = FolderDevice(Path(mkdtemp(dir=self.folders.name)))
        self.tabs, self.newer = {}, {}

    def tab(self, window, tool):
        """It stays open until its window is reloaded, and falls behind while that is hidden."""
        self.in_view = window
        if (window, tool) not in self.tabs:
            self.tabs[window, tool] = self.device.open(tool)
        return self.tabs[window, tool].look()

    @property
    def heroes(self):
        return self.device.table.party("altreal")

    @contextmanager
    def altering(self, *kinds, adds_only=False):
        before = self.device.table
        yield before
        after = self.device.table
        assert records(after, but=kinds) == records(before, but=kinds)
        assert "rules" in kinds or after.rules == before.rules
        assert not adds_only or records(before).items() <= records(after).items()
        for change in after.ledger.history:
            known = before.ledger.history.get(change.id)
            if known and known != change:
                return  # a slider's move has joined its last one
            if not known:
                after.take_back(change.id)
        # A fight's own moves are taken back in its log, and an Undo there may be of any table's.
        assert records(after, but=["fight"]) == records(before, but=["fight"])
        assert after.rules == before.rules
        assert records(before).keys() <= records(after).keys()

    @initialize()
    def begin(self):
        self.import_a_roster("A", 1)
        self.save_a_backup("A")

    @rule(window=WINDOWS, number=NUMBERS)
    def accept_a_rules_link(self, window, number):
        rules = AS_WRITTEN.changed({"aeious.ceiling": 70 + number})
        with self.altering("rules", adds_only=True):
            tab = self.tab(window, your_table).set(paste=rules_link(rules, SITE)).click("open-link")
            if self.device.table.rules != rules:
                tab.click("play-arrived")
        assert self.device.table.rules == rules

    @rule(window=WINDOWS, place=NUMBERS)
    def switch_rules_on_or_off(self, window, place):
        with self.altering("rules", adds_only=True) as table:
            choices = [None, *table.rule_sets()]
            one = choices[place % len(choices)]
            tab = self.tab(window, your_table).set(rules_set=one.record if one else "")
            press(tab, "rules-play")
        assert self.device.table.rules == (one.rules if one else AS_WRITTEN)

    @rule(number=NUMBERS, plays=st.booleans())
    def tune_on_the_workbench(self, number, plays):
        with self.altering("rules") as before:
            tab = self.tab("B", aeious_workbench).set(ceiling=80 + number)
            assert self.device.table.rules == before.rules
            if plays:
                press(tab, "play")
                assert self.device.table.rules.aeious.ceiling == 80 + number
        assert before.rules in [AS_WRITTEN, *(one.rules for one in self.device.table.rule_sets())]

    @rule(window=WINDOWS, number=NUMBERS)
    def import_a_roster(self, window, number):
        with self.altering("character") as before:
            tab = self.tab(window, altreal_library).set(roster_text=ROSTER.format(40 + number))
            press(tab.click("roster-add"), "import-update")
        lost = {one.record: one.full("ph") - one.ph for one in self.heroes}
        assert all(lost[one.record] == one.full("ph") - one.ph for one in before.party("altreal"))
        assert 40 + number in [one.iv for one in self.heroes]

    @precondition(lambda self: self.heroes)
    @rule(window=WINDOWS, number=NUMBERS)
    def edit_a_sheet(self, window, number):
        with self.altering("character"):
            tab = self.tab(window, altreal_sheet).set(choose=self.heroes[0].record, view="Edit")
            tab.set(edit_notes=f"Owes {number}")
        assert self.heroes[0].notes == f"Owes {number}"

    @precondition(lambda self: self.heroes)
    @rule(window=WINDOWS, number=NUMBERS)
    def take_a_player_s_update(self, window, number):
        hero, phone = self.heroes[0], Device()
        sheet = phone.open(altreal_sheet)
        sheet.set(paste=character_link(self.device.table, combat.GAME, hero, SITE))
        sheet.click("open-link").set(view="Edit").set(edit_sc=50 + number)
        link = character_link(phone.table, combat.GAME, phone.table.thing(hero.record), SITE)
        with self.altering("character"):
            self.tab(window, altreal_library).set(paste=link).click("open-link")
        assert vars(self.heroes[0]) == vars(hero) | {"sc": 50 + number}

    @rule(window=WINDOWS, place=NUMBERS)
    def delete_something(self, window, place):
        with self.altering("character", "rules"):
            if place % 2:
                press(self.tab(window, your_table), "rules-delete")
            elif heroes := len(self.heroes):
                tab = self.tab(window, altreal_library).set(shelf="party")
                if "delete" not in tab.session.controls:
                    press(tab, "row-")
                tab.click("delete")
                assert len(self.heroes) == heroes - 1

    @rule(window=WINDOWS, tool=st.sampled_from([altreal_library, altreal_sheet, your_table]))
    def undo(self, window, tool):
        with self.altering(*EVERY_KIND):
            press(self.tab(window, tool), "undo")

    @rule(window=WINDOWS, place=NUMBERS)
    def take_back(self, window, place):
        with self.altering(*EVERY_KIND):
            press(self.tab(window, your_table), "history-back", place)

    @precondition(lambda self: self.heroes)
    @rule(window=WINDOWS, number=NUMBERS)
    def fight_and_write_back(self, window, number):
        with self.altering("fight", "character"):
            tab, hero = self.tab(window, combat_tracker), self.heroes[0]
            press(tab, "new")
            tab.click("library-party").set(picked=1, care_amount=number + 1).click("care-hurt")
            tab.click("library-write").set(picked=1, care_amount=1)
            tab.click("care-heal", "library-write")
        assert self.heroes[0].ph == hero.ph - number

    @rule(window=WINDOWS)
    def save_a_backup(self, window):
        with self.altering():
            [file] = self.tab(window, your_table).click("safekeeping-save").wishes["downloads"]
        self.backups.append(file["content"].encode())

    @rule(window=WINDOWS, place=NUMBERS)
    def restore_a_backup(self, window, place):
        with self.altering(*EVERY_KIND) as before:
            backup = self.backups[place % len(self.backups)]
            assert "cannot" not in self.tab(window, your_table).upload("open", backup).answer
        after = self.device.table
        assert records(before).keys() <= records(after).keys()
        assert set(saved_fights(before)) <= set(saved_fights(after))

    @rule(window=WINDOWS)
    def reload(self, window):
        self.tabs = {place: tab for place, tab in self.tabs.items() if place[0] != window}

    @precondition(lambda self: self.heroes)
    @rule(number=NUMBERS)
    def edit_in_both_windows_at_once(self, number):
        """Neither has heard the other, so each writes a line that lacks the other's field."""
        hero, tabs = self.heroes[0], [self.tab(window, your_table) for window in "AB"]
        edited = replace(hero, iv=60 + number), holding(hero, "ph", hero.full("ph") - number)
        for tab, move, who in zip(
            tabs, (moves.new_build, moves.new_condition), edited, strict=True
        ):
            tab.host.table.apply(Change("Edited.", move(tab.host.table, who)))
            tab.store.write(tab.host.table.unsaved())
        assert vars(self.heroes[0]) == vars(edited[1]) | {"iv": 60 + number}

    @rule(window=WINDOWS, backwards=st.booleans())
    def clear_the_storage_under_open_tabs(self, window, backwards):
        """Each tab writes back all that it knows, and one that is behind undoes nothing."""
        self.tab(window, your_table)
        before = state(self.device.table)
        self.device.clear()
        for _, tab in sorted(self.tabs.items(), key=lambda pair: pair[0][0], reverse=backwards):
            tab.look()
        assert state(self.device.table) == before

    @rule()
    def lose_the_storage_and_restore(self):
        self.save_a_backup("A")
        before = self.device.table
        self.take_a_new_device()
        self.tab("A", your_table).upload("open", self.backups[-1])
        assert as_backed_up(self.device.table) == as_backed_up(before)

    @rule(number=NUMBERS, shelf=st.sampled_from(["table/record", "table/change", "fights-altreal"]))
    def a_newer_edition_writes(self, number, shelf):
        self.newer[f"{shelf}/new{number}/{'0' * 18}"] = f'{{"format":9,"wings":{number}}}'
        self.device.connect().write(Writes(dict(self.newer)))

    @invariant()
    def the_tabs_in_view_agree_with_a_fresh_one(self):
        fresh = self.device.table
        expected = state(fresh)
        for tab in (tab for place, tab in self.tabs.items() if place[0] == self.in_view):
            tab.host.table.hear(tab.store.news(SHELVES))
            assert state(tab.host.table) == expected
            assert not tab.session.refusal
        assert self.newer.items() <= self.device.connect().news(SHELVES).items()
        assert set(self.newer.values()) <= {one.content for one in fresh.unreadable()}

    def teardown(self):
        with self.folders:
            for window in "AB":
                self.in_view = window
                self.the_tabs_in_view_agree_with_a_fresh_one()


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=4, stateful_step_count=20)


def test_an_evening_with_every_step_in_it():
    """A few random evenings may leave a kind of step out."""
    evening = Evening()
    for step, *arguments in [
        (evening.begin,),
        (evening.tune_on_the_workbench, 1, False),
        (evening.accept_a_rules_link, "A", 2),
        (evening.switch_rules_on_or_off, "A", 3),
        (evening.tune_on_the_workbench, 4, True),
        (evening.edit_a_sheet, "B", 5),
        (evening.fight_and_write_back, "A", 6),
        (evening.clear_the_storage_under_open_tabs, "A", True),
        (evening.edit_in_both_windows_at_once, 6),
        (evening.a_newer_edition_writes, 1, "table/record"),
        (evening.take_a_player_s_update, "A", 7),
        (evening.import_a_roster, "A", 8),
        (evening.save_a_backup, "A"),
        (evening.delete_something, "A", 2),
        (evening.reload, "A"),
        (evening.restore_a_backup, "A", 1),
        (evening.undo, "B", your_table),
        (evening.take_back, "A", 1),
        (evening.lose_the_storage_and_restore,),
    ]:
        step(*arguments)
        evening.the_tabs_in_view_agree_with_a_fresh_one()
    [mira] = evening.heroes
    assert (mira.iv, mira.sc, mira.ph, mira.notes) == (48, 57, 84, "Owes 5")
    assert evening.device.table.rules.aeious.ceiling == 84
    evening.teardown()
