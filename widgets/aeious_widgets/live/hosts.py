"""What a calculator may ask of its surroundings, which are the site or a notebook's folder.

A calculator whose `Abilities` declare `journals` is given one.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from aeious import RulesError
from aeious_widgets.edition import edition_folder, rules_file
from aeious_widgets.live.journals import FileJournal, Journal, PageJournal

if TYPE_CHECKING:
    from aeious.table.earlier.files import JournalFiles
    from aeious.table.folder import FolderStore
    from aeious.table.posted_rules import PostedRules
    from aeious.table.rules_on_disk import RulesOnDisk
    from aeious.table.table import Table

AUTOSAVE_VARIABLE = "AEIOUS_AUTOSAVE"
"""Set to "off" while pages are built or tested, so that nobody's own fight gets into them."""
OWN = ""
"""The name of a calculator's own journal. Any other is the table's, and every page shares it."""


class Host(Protocol):
    site: str
    """The address of the site's folder, or "" in a notebook."""
    is_storage_kept: bool
    """False while the browser has not agreed to keep the table, and so may clear it by itself."""

    @property
    def table(self) -> "Table": ...

    def journal(self, name: str = OWN) -> Journal: ...

    def offer(self, file_name: str, content: str) -> str:
        """Hand the user a file, and say where it went."""

    def settle_rules(self) -> None:
        """Make every page follow the table's rules. A RulesError says why that cannot be."""

    def go(self, page: str) -> None:
        """Take the reader to a page, such as "aeious/tracker"."""


class PageHost:
    """The page does the keeping. It sends the journals on opening, and collects what is new."""

    is_stale = False  # the page sees to that
    is_storage_kept = True  # so that a built page asks nobody for a backup

    def __init__(
        self,
        saved: Mapping[str, list[str]] | None = None,
        site: str = "",
    ) -> None:
        self.site = site
        self._journals = {name: PageJournal(lines) for name, lines in (saved or {}).items()}
        self._news: dict[str, Any] = {}

    @cached_property
    def table(self) -> "Table":
        return new_table()

    def catch_up(self, shelves: Sequence[str]) -> None:
        """The page sends the table's news with each request."""

    def journal(self, name: str = OWN) -> Journal:
        return self._journals.setdefault(name, PageJournal([]))

    def offer(self, file_name: str, content: str) -> str:
        self._news.setdefault("downloads", []).append({"name": file_name, "content": content})
        return f"Downloading {file_name}."

    def hear_rules(self, posted: Sequence[str | None]) -> None:
        """Take in the rules that local storage holds."""
        self._posted.take_in(posted)

    def settle_rules(self) -> None:
        """The page is told with each reply."""

    @cached_property
    def _posted(self) -> "PostedRules":
        from aeious.table.posted_rules import PostedRules  # a chapter never needs it

        return PostedRules(self.table)

    def go(self, page: str) -> None:
        self._news["go"] = page

    def collect(self) -> dict[str, Any]:
        if "_posted" in vars(self) and (wish := self._posted.wish()):
            self._news["play"] = wish
        news, self._news = self._news, {}
        for name, journal in self._journals.items():
            if journal.writes:
                news.setdefault("writes", {})[name], journal.writes = journal.writes, []
        return news


class FileHost:
    """A calculator's own journal is beside its notebook, and the table's beside _config.yml."""

    site, is_storage_kept = "", True

    def __init__(self, own_journal: Path) -> None:
        self._folder = own_journal.parent
        self._journals = {OWN: FileJournal(own_journal)}
        self._news: dict[str, Any] = {}

    @cached_property
    def table(self) -> "Table":
        return new_table()

    @cached_property
    def _store(self) -> "FolderStore":
        from aeious.table.folder import FolderStore  # the browser has no SQLite

        return FolderStore(edition_folder(self._folder))

    @cached_property
    def _earlier(self) -> "JournalFiles":
        from aeious.table.earlier.files import JournalFiles

        return JournalFiles(edition_folder(self._folder))

    def catch_up(self, shelves: Sequence[str]) -> None:
        if shelves:
            self._use_store(lambda: self.table.hear(self._store.news(shelves)))
            self._follow_rules_file()
            take_up(self.table, self._earlier.news())

    def _use_store(self, job: Callable[[], None]) -> None:
        try:
            job()
        except RulesError as error:
            self._news["trouble"] = (
                f"{error} Your changes are not being saved, and last only while this notebook runs."
            )

    def journal(self, name: str = OWN) -> Journal:
        if name not in self._journals:
            path = edition_folder(self._folder) / f"{name}.autosave.jsonl"
            self._journals[name] = FileJournal(path)
        return self._journals[name]

    def offer(self, file_name: str, content: str) -> str:
        if self.is_stale:
            raise RulesError("This had moved on in another notebook. Look it over, and save again.")
        from aeious.table.folder import save_file  # the browser has no SQLite

        edition = edition_folder(self._folder)
        return f"Saved as {save_file(edition, file_name, content).relative_to(edition).as_posix()}."

    def settle_rules(self) -> None:
        self._rules_file.settle_move()

    @cached_property
    def _rules_file(self) -> "RulesOnDisk":
        from aeious.table.rules_on_disk import RulesOnDisk

        return RulesOnDisk(self.table, rules_file(edition_folder(self._folder)))

    def _follow_rules_file(self) -> None:
        try:
            self._rules_file.settle()
        except RulesError as error:
            self._news["trouble"] = str(error)

    def go(self, page: str) -> None:
        self._news["go"] = page

    def collect(self) -> dict[str, Any]:
        if "_rules_file" in vars(self):
            self._follow_rules_file()
        if "table" in vars(self):
            writes = self.table.unsaved()
            self._use_store(lambda: self._store.write(writes))
            self._news["wrote"] = bool(writes.add)
        news, self._news = self._news, {}
        return news

    @property
    def is_stale(self) -> bool:
        return any(journal.is_stale for journal in self._journals.values())


def new_table() -> "Table":
    from aeious.table.table import Table  # a chapter never needs it

    return Table()


def take_up(table: "Table", journals: Mapping[str, Sequence[str]]) -> None:
    """Bring in what releases 0.1 and 0.2 stored. Their readers are fetched only if it is news."""
    from aeious.table.taken_up import is_news

    if any(is_news(table.ledger, name, lines) for name, lines in journals.items()):
        from aeious.table.earlier import journals as earlier

        earlier.take_up(table, journals)


def notebook_host(name: str) -> PageHost | FileHost:
    if os.environ.get(AUTOSAVE_VARIABLE) == "off":
        return PageHost()
    return FileHost(Path(f"{name}.autosave.jsonl").resolve())
