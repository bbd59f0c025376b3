"""Two tabs that play on one store, in any order, and with the store cleared under them."""

import shutil
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from aeious import AS_WRITTEN, RulesError
from aeious.fights import combat
from aeious.fights.engine.pools import holding
from aeious.table import moves, samples
from aeious.table.characters import Shelf
from aeious.table.fight_logs import fight_shelf
from aeious.table.fights import starting_fight
from aeious.table.folder import PLAY_FOLDER, FolderStore
from aeious.table.ledger.changes import Change, together
from aeious.table.ledger.lines import SHELF
from aeious.table.rule_moves import adding_rules, playing
from aeious.table.table import Table

ANA = samples.heroes(combat.GAME)[0]
TABS, PLACES = st.sampled_from([0, 1]), st.integers(0, 9)


class Tab:
    def __init__(self, folder, clock):
        self.table, self.store = Table(clock=clock), FolderStore(folder)

    def look(self):
        self.table.hear(self.store.news([SHELF, fight_shelf("altreal")]))
        self.store.write(self.table.unsaved())
        return self.table


def values(table):
    return {name: one.values for name, one in table.ledger.records.items() if one.kind}


class TwoTabs(RuleBasedStateMachine):
    """A tab need not have looked before it acts, so each may act on what is out of date."""

    def __init__(self):
        super().__init__()
        self.folder, self.clock = Path(mkdtemp()), count(1).__next__
        self.tabs = [Tab(self.folder, self.clock) for _ in range(2)]
        self.last_word = {}  # by record and field, what the latest action made of it
        self.deleted = set()

    def act(self, tab, action):
        table = self.tabs[tab].table
        before = values(table)
        with suppress(RulesError):
            action(table)
        self.tabs[tab].store.write(table.unsaved())
        after = values(table)
        self.deleted = (self.deleted | before.keys() - after.keys()) - (after.keys() - before)
        for name in before.keys() - after.keys():
            self.last_word.pop(name, None)
        for name, now in after.items():
            was = before.get(name, {})
            moved = {each: now.get(each) for each in was | now if was.get(each) != now.get(each)}
            self.last_word.setdefault(name, {}).update(moved)

    def edit_hero(self, tab, place, move):
        if party := self.tabs[tab].table.characters(combat.GAME, Shelf.PARTY):
            who = party[place % len(party)]
            self.act(tab, lambda table: table.apply(Change("Edited.", move(table, who))))

    @rule(tab=TABS)
    def look(self, tab):
        self.tabs[tab].look()

    @rule()
    def clear_storage(self):
        shutil.rmtree(self.folder / PLAY_FOLDER, ignore_errors=True)

    @rule(tab=TABS)
    def add_hero(self, tab):
        edits = moves.adding_character(self.tabs[tab].table, combat.GAME, Shelf.PARTY, ANA)
        self.act(tab, lambda table: table.apply(Change("Added.", edits)))

    @rule(tab=TABS, place=PLACES, sc=st.integers(1, 99))
    def train(self, tab, place, sc):
        self.edit_hero(tab, place, lambda table, who: moves.new_build(table, replace(who, sc=sc)))

    @rule(tab=TABS, place=PLACES, ph=st.integers(1, 20))
    def wound(self, tab, place, ph):
        self.edit_hero(
            tab, place, lambda table, who: moves.new_condition(table, holding(who, "ph", ph))
        )

    @rule(tab=TABS, place=PLACES)
    def delete(self, tab, place):
        self.edit_hero(tab, place, lambda _, who: {who.record: None})

    @rule(tab=TABS, ceiling=st.integers(91, 94))
    def accept_rules(self, tab, ceiling):
        table = self.tabs[tab].table
        added = adding_rules(table, AS_WRITTEN.changed({"aeious.ceiling": ceiling}))
        change = together("Playing.", added, playing(table, *added))
        self.act(tab, lambda table: table.apply(change))

    @rule(tab=TABS)
    def start_fight(self, tab):
        edits = starting_fight(self.tabs[tab].table, combat.GAME, [ANA], AS_WRITTEN)
        self.act(tab, lambda table: table.apply(Change("Started.", edits)))

    @rule(tab=TABS, place=PLACES)
    def take_back(self, tab, place):
        if past := list(self.tabs[tab].table.ledger.history):
            self.act(tab, lambda table: table.take_back(past[place % len(past)].id))

    def teardown(self):
        for tab in self.tabs * 2:
            tab.look()
        fresh = Tab(self.folder, self.clock).look()
        shutil.rmtree(self.folder)
        kept = values(fresh)
        assert [values(tab.table) for tab in self.tabs] == [kept, kept]
        assert kept.keys() - {"table"} == self.last_word.keys() - self.deleted - {"table"}
        for name, fields in kept.items():
            expected = self.last_word.get(name, {})
            assert {each: fields.get(each) for each in expected} == expected
        assert len(fresh.saved_fights()) == len(fresh.fights("altreal"))
        assert fresh.unreadable() == []


TestTwoTabs = TwoTabs.TestCase
TestTwoTabs.settings = settings(
    max_examples=15, stateful_step_count=30, derandomize=True, deadline=None
)
