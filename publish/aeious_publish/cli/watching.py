"""Notices when an author saves something that the site is built from."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Thread

from watchfiles import Change, watch

from aeious_publish.edition.files import PAGE_SUFFIXES, file_fingerprint, is_source

_TYPED_BY_HAND = (*PAGE_SUFFIXES, ".py", ".toml", ".yml", ".css", ".js")
_MOST_BUILDS_IN_A_ROW = 4


@dataclass(frozen=True)
class Sources:
    folder: Path
    rules_file: Path
    """It need not exist."""
    site: Path

    def include(self, change: Change, name: str) -> bool:
        path = Path(name)
        if path in (self.rules_file, self.rules_file.resolve()):
            return True
        if not path.parent.is_relative_to(self.folder) or path.is_relative_to(self.site):
            return False
        if change is Change.modified and path.is_dir():  # said of a journal's folder too
            return False
        return is_source(path, self.folder)


class Saves:
    def __init__(self, news: SimpleQueue[set[Path] | Exception]) -> None:
        self._news = news
        self._seen: dict[Path, str] = {}
        self._changed: set[Path] = set()
        self._idle_since = math.inf
        self._builds_in_a_row: Counter[Path] = Counter()

    def are_waiting(self, patience: float = 0) -> bool:
        with suppress(Empty):
            while True:
                self._note(self._news.get(timeout=0 if self._changed else patience))
        return bool(self._changed)

    def take(self) -> list[Path]:
        """Waits for a save, and gives every file that has changed since the last call."""
        self._idle_since = time.time()
        while not self.are_waiting(patience=1):  # Windows cannot interrupt an endless wait
            pass
        changed, self._changed = self._changed, set()
        self._idle_since = math.inf
        self._builds_in_a_row.update(changed)
        return sorted(changed)

    def _note(self, found: set[Path] | Exception) -> None:
        if isinstance(found, Exception):
            raise found
        now = {path: file_fingerprint(path) for path in found if not self._is_echo(path)}
        self._changed |= {path for path, _ in now.items() - self._seen.items()}
        self._seen |= now

    def _is_echo(self, path: Path) -> bool:
        """A file that changes during every build is a page's output, or a log of this command."""
        try:
            during_a_build = path.stat().st_mtime < self._idle_since
        except OSError:
            during_a_build = self._idle_since == math.inf
        if path.suffix in _TYPED_BY_HAND or not during_a_build:
            del self._builds_in_a_row[path]
        return self._builds_in_a_row[path] >= _MOST_BUILDS_IN_A_ROW


@contextmanager
def saves(sources: Sources) -> Iterator[Saves]:
    """Gives the files that have changed, a batch at a time, keeping those saved in between."""
    news: SimpleQueue[set[Path] | Exception] = SimpleQueue()
    stop = Event()

    def report(folder: Path, recursive: bool) -> None:
        try:
            for changes in watch(
                folder,
                watch_filter=sources.include,
                stop_event=stop,
                recursive=recursive,
                ignore_permission_denied=True,
            ):
                news.put({Path(name) for _, name in changes})
        except Exception as error:  # raised again in the thread that is waiting
            news.put(error)

    # Editors replace a file to save it, so it is the rules file's folder that is watched.
    folders = {sources.rules_file.resolve().parent: False, sources.rules_file.parent: False}
    folders[sources.folder] = True
    threads = [Thread(target=report, args=each) for each in folders.items()]
    for thread in threads:
        thread.start()
    try:
        yield Saves(news)
    finally:
        stop.set()
        for thread in threads:
            thread.join()
