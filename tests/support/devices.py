"""A browser's storage, and tabs that share it, without a browser."""

import json
import shutil

from aeious import AS_WRITTEN
from aeious.table.fight_logs import fight_shelf
from aeious.table.folder import PLAY_FOLDER, FolderStore
from aeious.table.games import GAMES
from aeious.table.ledger.changes import Change
from aeious.table.ledger.lines import SHELF
from aeious.table.table import Table
from aeious_widgets.live.hosts import PageHost
from aeious_widgets.live.session import Session
from support.driving import Driver

SITE = "http://127.0.0.1/rules/"
SHELVES = [SHELF, *map(fight_shelf, GAMES)]


class Device:
    def __init__(self, published=AS_WRITTEN):
        self.lines, self.published = {}, published
        self.posted = [None, None]
        """The rules in local storage, under their key and under the spare one."""

    @property
    def table(self):
        """As a new tab would find it."""
        table = Table(self.published)
        table.hear(self.connect().news(SHELVES))
        return table

    def connect(self):
        """One tab's end of the storage."""
        return self

    def news(self, _shelves):
        return self.lines

    def write(self, writes):
        for key in writes.drop:
            self.lines.pop(key, None)
        self.lines |= writes.add

    def save(self, table):
        self.connect().write(table.unsaved())

    def edit(self, move, *arguments):
        """Makes a move of `aeious.table.moves`, and gives the first record's id."""
        table = self.table
        edits = move(table, *arguments)
        table.apply(Change("Set up by a test.", edits))
        self.save(table)
        return next(iter(edits))

    def open(self, calculator, *arguments, link=None, **options):
        return Tab(self, calculator.__wrapped__(*arguments, **options), link or {})


class FolderDevice(Device):
    """With the real store of an edition's folder, which can be cleared under an open tab."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def connect(self):
        return FolderStore(self.folder)

    def clear(self):
        shutil.rmtree(self.folder / PLAY_FOLDER)


class Tab(Driver):
    """One tool in one tab. `wishes` holds its last downloads, and where it asked to go."""

    def __init__(self, device, tree, link):
        self.device, self.host = device, PageHost(site=SITE)
        self.store, self.host.table = device.connect(), Table(device.published)
        self._hear()
        self.session = Session(tree, "test")
        self.session.keep_in(self.host)
        self.link_is_sound = self.session.follow_link(link)
        self._settle()

    def look(self):
        """Turns to this tab, which catches up."""
        self._hear()
        return self._settle()

    def _send(self, key, **event):
        self._hear()
        super()._send(key, **event)
        self._settle()

    def _hear(self):
        self.host.table.hear(self.store.news(SHELVES))
        self.host.hear_rules(self.device.posted)

    def _settle(self):
        self.session.follow_table()
        self.session.finish()
        self.store.write(self.host.table.unsaved())
        self.wishes = self.host.collect()
        if rules := dict(self.wishes.get("play", {})):
            beside, text = rules.pop("beside"), json.dumps(rules) if rules else None
            self.device.posted = [self.device.posted[0], text] if beside else [text, None]
        return self
