"""Notices when an author saves something that the site is built from."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Thread

from watchfiles import Change, DefaultFilter, watch

from aeious_publish.cache import digest
from aeious_publish.edition.contents import BOOK

_FOLDERS = (BOOK, "calculators", "_static")
# Beside _config.yml. Not just any file, or a log of this very command would set it off.
_LOOSE = {".yml", ".bib", ".css", ".js", ".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico"}
_NOT_LITTER = DefaultFilter(ignore_dirs=("_build", "__pycache__"))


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
        inside = path.relative_to(self.folder)
        if any(part.startswith((".", "#")) or ".autosave." in part for part in inside.parts):
            return False
        if change is Change.modified and path.is_dir():  # said of a journal's folder too
            return False
        is_loose = path.parent == self.folder and path.suffix.lower() in _LOOSE
        return (is_loose or inside.parts[0] in _FOLDERS) and _NOT_LITTER(change, str(inside))


class Saves:
    def __init__(self, news: SimpleQueue[set[Path] | Exception]) -> None:
        self._news = news
        self._seen: dict[Path, str] = {}
        self._changed: set[Path] = set()

    def are_waiting(self, patience: float = 0) -> bool:
        with suppress(Empty):
            while True:
                self._note(self._news.get(timeout=0 if self._changed else patience))
        return bool(self._changed)

    def take(self) -> list[Path]:
        """Waits for a save, and gives every file that has changed since the last call."""
        while not self.are_waiting(patience=1):  # Windows cannot interrupt an endless wait
            pass
        changed, self._changed = self._changed, set()
        return sorted(changed)

    def _note(self, found: set[Path] | Exception) -> None:
        if isinstance(found, Exception):
            raise found
        # A page may write the same file each time that it runs, which must not start a circle.
        now = {path: _fingerprint(path) for path in found}
        self._changed |= {path for path, _ in now.items() - self._seen.items()}
        self._seen |= now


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


def _fingerprint(path: Path) -> str:
    try:
        return digest({"": path.read_bytes()})
    except OSError as error:  # deleted, or a folder
        return type(error).__name__
