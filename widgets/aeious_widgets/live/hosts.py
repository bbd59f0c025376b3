"""What a calculator may ask of its surroundings, which are the site or a notebook's folder.

A calculator whose `Abilities` declare `journals` is given one.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from aeious import RulesError, Ruleset
from aeious.settings.house_rules import write_rules
from aeious_widgets.edition import RULES_FILE, edition_folder, rules_file, rules_id
from aeious_widgets.live.journals import FileJournal, Journal, PageJournal

if TYPE_CHECKING:
    from aeious.table.earlier.files import JournalFiles
    from aeious.table.folder import FolderStore
    from aeious.table.table import Table

AUTOSAVE_VARIABLE = "AEIOUS_AUTOSAVE"
"""Set to "off" while pages are built or tested, so that nobody's own fight gets into them."""
OWN = ""
"""The name of a calculator's own journal. Any other is the table's, and every page shares it."""
PLAYED_FORMAT = 1


class Host(Protocol):
    site: str
    """The address of the site's folder, or "" in a notebook."""
    has_rules_aside: bool
    """Whether the reader has rules of their own that they have switched off."""
    is_storage_kept: bool
    """False while the browser has not agreed to keep the table, and so may clear it by itself."""

    @property
    def table(self) -> "Table": ...

    def journal(self, name: str = OWN) -> Journal: ...

    def offer(self, file_name: str, content: str) -> str:
        """Hand the user a file, and say where it went."""

    def play(self, rules: Ruleset, changes: Sequence[str]) -> str:
        """Make every page follow these rules, and say so. `changes` tells them in words."""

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
        *,
        has_rules_aside: bool = False,
    ) -> None:
        self.site, self.has_rules_aside = site, has_rules_aside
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

    def play(self, rules: Ruleset, changes: Sequence[str]) -> str:
        self._news["play"] = {
            "format": PLAYED_FORMAT,
            "id": rules_id(rules),
            "toml": write_rules(rules),
            "title": rules.title,
            "changes": list(changes),
        }
        return "Every page now follows these rules, on this device."

    def go(self, page: str) -> None:
        self._news["go"] = page

    def collect(self) -> dict[str, Any]:
        news, self._news = self._news, {}
        for name, journal in self._journals.items():
            if journal.writes:
                news.setdefault("writes", {})[name], journal.writes = journal.writes, []
        return news


class FileHost:
    """A calculator's own journal is beside its notebook, and the table's beside _config.yml."""

    site, has_rules_aside, is_storage_kept = "", False, True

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

    def play(self, rules: Ruleset, changes: Sequence[str]) -> str:
        path, kept = rules_file(edition_folder(self._folder)), ""
        if path.exists():
            (folder := path.with_name("earlier-rules")).mkdir(exist_ok=True)
            (copy := _numbered(folder / RULES_FILE)).write_bytes(path.read_bytes())
            kept = f" The old one is kept as {folder.name}/{copy.name}."
        fresh = path.with_name(f".{path.name}.new")
        fresh.write_text(write_rules(rules), encoding="utf-8", newline="\n")
        fresh.replace(path)
        return f"Wrote {path.name}. Each page follows it when you next turn to it.{kept}"

    def go(self, page: str) -> None:
        self._news["go"] = page

    def collect(self) -> dict[str, Any]:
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


def _numbered(wanted: Path) -> Path:
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(1))
    return next(path for path in numbered if not path.exists())
