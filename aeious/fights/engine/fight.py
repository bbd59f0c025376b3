"""A fight as it is played: its log, with undo and redo, and its save file."""

import json
from collections.abc import Callable, Iterable
from typing import Any, Concatenate, Generic, ParamSpec

from aeious.core.errors import LARGEST, RulesError, whole
from aeious.core.stats import Stat
from aeious.core.working import Shown, Step, Summary
from aeious.fights.engine.entries import SCENE_EVERY, Entry, Reader, compact, record_of
from aeious.fights.engine.scene import Game, Move, Scene, When, Who
from aeious.fights.engine.skimming import long_line, skim
from aeious.settings.house_rules import text_of
from aeious.settings.ruleset import AS_WRITTEN, GAMES, Ruleset

FORMAT = 3
"""Formats 1 and 2 lack some of a combatant's fields, and read as if those had their defaults."""
MOST_BYTES = 20_000_000
MOST_ENTRIES = 100_000

_ENTRIES_IN_A_SUMMARY = 10
_ROOM_FOR_HEADER = 1000
Arguments = ParamSpec("Arguments")


class _DamagedEntryError(RulesError):
    """The entries before it have been read."""


class Fight(Shown, Generic[Who, When]):
    def __init__(self, game: Game[Who, When], *, rules: Ruleset = AS_WRITTEN) -> None:
        self.game = game
        self._stored = 0  # how many entries the table holds as they now are
        self.start(rules=rules)

    @property
    def scene(self) -> Scene[Who, When]:
        return self.latest.scene

    @property
    def latest(self) -> Entry[Who, When]:
        return self._entries[self._position]

    @property
    def size(self) -> int:
        """Of its log, in bytes."""
        return self._entries[-1].size

    def log(self, most: int = MOST_ENTRIES, skip: int = 0) -> list[Entry[Who, When]]:
        """Its entries up to now, oldest first. `most` and `skip` count from the newest."""
        most, skip = whole(most, "The count of entries"), whole(skip, "The entries to skip")
        stop = max(0, self._position + 1 - skip)
        return self._entries[max(0, stop - most) : stop]

    def play(
        self,
        move: Callable[Concatenate[Scene[Who, When], Arguments], Move[Who, When]],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Make a move. If it is refused, nothing changes."""
        record = record_of(move(self.scene, *args, **kwargs), self.scene)
        entry = Reader(self.game, self.latest).read(record)
        if _too_long(entry):
            raise RulesError("This fight's log is full. Save it, and go on in a new fight.")
        self._position += 1
        self._entries[self._position :] = [entry]
        self._stored = min(self._stored, self._position)

    def start(
        self,
        setup: Callable[[Scene[Who, When]], Move[Who, When]] | None = None,
        *,
        rules: Ruleset = AS_WRITTEN,
    ) -> None:
        """Begin again, with a new log."""
        empty: Scene[Who, When] = Scene(rules, self.game.clock())
        move = setup(empty) if setup else Move(empty, "A new fight begins.")
        self._entries = [Reader(self.game).read(record_of(move, None))]
        self._position, self._stored = 0, 0

    @property
    def can_undo(self) -> bool:
        return self._position > 0

    @property
    def can_redo(self) -> bool:
        return self._position < len(self._entries) - 1

    def undo(self) -> None:
        self._position -= self.can_undo

    def redo(self) -> None:
        self._position += self.can_redo

    def save(self, **about: object) -> str:
        """This fight as JSON, with whatever can still be redone in it."""
        return self._document(0, "\n", position=self._position, **about)

    def open(self, content: bytes, file_name: str = "The file") -> None:
        """Go on from a saved fight, under its own rules. If it is refused, nothing changes."""
        entries: list[Entry[Who, When]] = []
        try:
            if len(content) > MOST_BYTES:
                raise RulesError("It is over the limit of 20 MB.")
            position = self._read(text_of(content), entries, Reader(self.game))[0]
        except RulesError as error:
            raise RulesError(f"{file_name} cannot be opened. {error}") from None
        self._entries, self._position, self._stored = entries, position, 0

    @property
    def has_new_play(self) -> bool:
        """Whether `changes` has more to tell than a position."""
        return self._stored < len(self._entries)

    def changes(self) -> str:
        """One line with all that has happened since the last call, or since `restore`."""
        keep, self._stored = self._stored, len(self._entries)
        return self.line_from(keep)

    def line_from(self, keep: int) -> str:
        """One line that brings up to date a copy which has the first `keep` entries."""
        if keep == 0 and len(self._entries) > SCENE_EVERY:
            return long_line(self._header(keep=0, position=self._position), self._entries)
        return self._document(keep, "", keep=keep, position=self._position)

    def holds(self, other: "Fight[Who, When]") -> bool:
        """Whether its log begins with all of the other's."""
        return self._texts_from(0).startswith(other._texts_from(0))  # noqa: SLF001  (its own class)

    def restore(self, changes: Iterable[str]) -> None:
        """Apply lines that `changes` gave. At any damage it keeps what came before, and raises."""
        entries, reader = list(self._entries), Reader(self.game)
        try:
            for line in changes:
                entries, unread = skim(line, self.game, FORMAT) or (entries, line)
                self._position, reader = self._read(unread, entries, reader)
        except _DamagedEntryError:
            self._position = len(entries) - 1 if entries else self._position
            raise
        finally:
            self._entries = entries or self._entries
            self._stored = len(self._entries)

    def _texts_from(self, first: int, newline: str = "") -> str:
        return f",{newline}".join(entry.json for entry in self._entries[first:])

    def _header(self, **about: object) -> dict[str, object]:
        return {"format": FORMAT, "game": self.game.name, **about}

    def _document(self, first: int, newline: str, **about: object) -> str:
        header = compact(self._header(**about))
        log = self._texts_from(first, newline)
        return f'{header[:-1]},"log":[{newline}{log}{newline}]}}{newline}'

    def _read(
        self, text: str, entries: list[Entry[Who, When]], reader: Reader[Who, When]
    ) -> tuple[int, Reader[Who, When]]:
        """Apply a document to `entries`. It gives its position, and a reader that can go on."""
        document = self._parsed(text)
        keep = _number(document.get("keep", 0), "Its count of earlier entries", 0, len(entries))
        if (last := keep + len(document["log"]) - 1) < 0:
            raise RulesError("Its log is empty.")
        position = _number(document.get("position"), "Its position", 0, last)
        if document["log"] and (previous := entries[keep - 1] if keep else None) is not reader.last:
            reader = Reader(self.game, previous)
        del entries[keep:]
        for record in document["log"]:
            entries.append(_entry_of(record, reader, place=len(entries)))
        return position, reader

    def _parsed(self, text: str) -> dict[str, Any]:
        try:
            document = json.loads(text)
        except (ValueError, RecursionError):
            raise RulesError("It is damaged or cut short, or is not a saved fight.") from None
        if not (isinstance(document, dict) and "format" in document):
            raise RulesError("It is not a saved fight.")
        if _number(document["format"], "Its format", 1) > FORMAT:
            raise RulesError("It is from a newer version of the book than this one.")
        if (game := document.get("game")) != self.game.name:
            other = GAMES.get(str(game), "another game")
            raise RulesError(f"It is a fight of {other}, not of {GAMES[self.game.name]}.")
        if not isinstance(document.get("log"), list):
            raise RulesError("It has no log.")
        return document

    def summary(self) -> Summary:
        answer, _, table = self.scene.summary()
        log = tuple(Step(entry.text) for entry in self.log(_ENTRIES_IN_A_SUMMARY))
        return Summary(f"{GAMES[self.game.name]}, {answer}", log, table)


def _entry_of(record: object, reader: Reader[Who, When], place: int) -> Entry[Who, When]:
    try:
        entry = reader.read(record)
    except (TypeError, ValueError, RecursionError) as error:
        cause = f": {error}" if isinstance(error, RulesError) else "."
        raise _DamagedEntryError(f"Line {place + 1:,} of its log is damaged{cause}") from None
    if entry.place != place:
        raise _DamagedEntryError("Its log holds more than one fight.")
    if _too_long(entry):
        raise _DamagedEntryError("Its log is longer than a fight's may be.")
    return entry


def _number(value: object, title: str, low: int, high: int = LARGEST) -> int:
    if type(value) is int:  # as on each of a log's thousands of lines
        return whole(value, title, low, high)
    return int(Stat(int, title, low, high).decode(value))


def _too_long(entry: Entry[Any, Any]) -> bool:
    return entry.size > MOST_BYTES - _ROOM_FOR_HEADER or entry.place >= MOST_ENTRIES
