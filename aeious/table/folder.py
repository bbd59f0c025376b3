"""A table's lines in an edition's `play` folder, which any number of notebooks may share."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from aeious.core.errors import RulesError
from aeious.table.ledger.lines import Writes
from aeious.table.ledger.stamps import new_id

PLAY_FOLDER = "play"
FORMAT = 1

_SCHEMA = (
    "CREATE TABLE lines (place INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT UNIQUE, line TEXT)",
    "CREATE TABLE about (birth TEXT)",
    f"PRAGMA user_version = {FORMAT}",
)


def play_folder(edition: Path) -> Path:
    """The one place for play data, made if need be. It tells git to ignore all that it holds."""
    folder = edition / PLAY_FOLDER
    folder.mkdir(exist_ok=True)
    if not (ignored := folder / ".gitignore").exists():
        ignored.write_text("*\n", encoding="utf-8")
    return folder


def save_file(edition: Path, name: str, content: str) -> Path:
    """Write a file into the play folder, under a number that no earlier one has."""
    try:
        wanted = play_folder(edition) / Path(name).name
        numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(1))
        path = next(path for path in numbered if not path.exists())
        path.write_text(content, encoding="utf-8", newline="\n")
    except OSError as error:
        raise RulesError(f"{name} cannot be saved in {PLAY_FOLDER}: {error.strerror}.") from None
    return path


class FolderStore:
    """It remembers every line, so that it can write them all again if the file vanishes."""

    def __init__(self, edition: Path) -> None:
        self._edition, self._path = edition, edition / PLAY_FOLDER / "table.sqlite"
        self._known: dict[str, str] = {}
        self._unsaved = Writes()
        self._birth = ""  # tells this file from one that was made anew in its place
        self._read_to: dict[str, int] = {}

    def news(self, shelves: Iterable[str]) -> dict[str, str]:
        """The lines on these shelves that have not been given before."""
        if not self._path.exists():
            self._note_birth("")
            return {}
        found: dict[str, str] = {}
        with self._transaction("DEFERRED") as file:
            for shelf in shelves if self._birth else ():
                for place, key, line in file.execute(
                    "SELECT * FROM lines WHERE place > ? AND key GLOB ? ORDER BY place",
                    (self._read_to.get(shelf, 0), f"{shelf}/*"),
                ).fetchall():
                    self._read_to[shelf] = place
                    if key not in self._known:
                        found[key] = self._known[key] = line
        return found

    def write(self, writes: Writes) -> None:
        """All of it or none. What a failed write left undone is tried again with the next."""
        for key in writes.drop:
            self._known.pop(key, None)
            self._unsaved.add.pop(key, None)
        self._known |= writes.add
        self._unsaved.add |= writes.add
        self._unsaved.drop |= writes.drop
        if not self._unsaved:
            return
        with self._transaction("IMMEDIATE") as file:
            if not self._birth:
                for statement in _SCHEMA:
                    file.execute(statement)
                file.execute("INSERT INTO about VALUES (?)", [birth := new_id()])
                self._note_birth(birth)
            file.executemany("DELETE FROM lines WHERE key = ?", zip(self._unsaved.drop))
            added = self._unsaved.add.items()
            file.executemany("INSERT OR IGNORE INTO lines (key, line) VALUES (?, ?)", added)
        self._unsaved = Writes()

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[sqlite3.Connection]:
        try:
            if kind == "IMMEDIATE":
                play_folder(self._edition)
            with closing(sqlite3.connect(self._path, isolation_level=None)) as file, file:
                file.execute(f"BEGIN {kind}")
                [[version]] = file.execute("PRAGMA user_version")
                if version > FORMAT:
                    raise RulesError(
                        f"{self._name} is from a newer version of the book, and is left as it is."
                    )
                [[birth]] = file.execute("SELECT birth FROM about") if version else [[""]]
                self._note_birth(birth)
                yield file
        except (OSError, sqlite3.Error) as error:
            raise RulesError(f"{self._name} cannot be used: {error}.") from None

    def _note_birth(self, birth: str) -> None:
        if birth != self._birth:
            self._birth, self._read_to = birth, {}
            self._unsaved.add = self._known | self._unsaved.add

    @property
    def _name(self) -> str:
        return f"{PLAY_FOLDER}/{self._path.name}"
