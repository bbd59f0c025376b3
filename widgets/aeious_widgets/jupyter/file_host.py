"""A notebook's host: the table is in its edition's play folder, and the rules in their file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from aeious import RulesError
from aeious.table.earlier.files import JournalFiles
from aeious.table.earlier.journals import take_up
from aeious.table.folder import FolderStore, save_file
from aeious.table.rules_on_disk import RulesOnDisk
from aeious_widgets.edition import edition_folder, rules_file
from aeious_widgets.live.hosts import Host

_NOT_SAVED = " Your changes are not being saved, and last only while this notebook runs."


class FileHost(Host):
    def __init__(self, folder: Path, shelves: Sequence[str]) -> None:
        """`folder` is the notebook's."""
        super().__init__()
        self._edition, self._shelves = edition_folder(folder), shelves
        self._store = FolderStore(self._edition)
        self._rules_file = RulesOnDisk(self.table, rules_file(self._edition))
        self._earlier = JournalFiles(self._edition)

    def catch_up(self) -> None:
        with self._reporting(_NOT_SAVED):
            self.table.hear(self._store.news(self._shelves))
        with self._reporting():
            self._rules_file.settle()
        take_up(self.table, self._earlier.news())

    def offer(self, file_name: str, content: str) -> str:
        path = save_file(self._edition, file_name, content)
        return f"Saved as {path.relative_to(self._edition).as_posix()}."

    def settle_rules(self) -> None:
        self._rules_file.settle_move()

    def collect(self) -> dict[str, Any]:
        with self._reporting():
            self._rules_file.settle()
        writes = self.table.unsaved()
        with self._reporting(_NOT_SAVED):
            self._store.write(writes)
        return super().collect() | {"wrote": bool(writes.add)}

    @contextmanager
    def _reporting(self, consequence: str = "") -> Iterator[None]:
        try:
            yield
        except RulesError as error:
            self._for_page["trouble"] = f"{error}{consequence}"
