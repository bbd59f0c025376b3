"""A fight as it is played: its log, with undo and redo, and its save file."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Concatenate, Generic, ParamSpec

from aeious.core.errors import LARGEST, RulesError, whole
from aeious.core.stats import Stat
from aeious.core.working import Shown, Step, Summary
from aeious.fights.engine.entries import Entry, Reader, compact, record_of
from aeious.fights.engine.scene import Game, Move, Scene, When, Who
from aeious.settings.house_rules import text_of
from aeious.settings.ruleset import AS_WRITTEN, GAMES, Ruleset

FORMAT = 2
"""Format 1 lacks some of a combatant's fields, and reads as if they had their defaults."""
MOST_BYTES = 20_000_000
MOST_ENTRIES = 100_000
FIGHTS_KEPT = 10
"""Undo goes back through this many fights."""

_ENTRIES_IN_A_SUMMARY = 10
_ROOM_FOR_HEADER = 1000
Arguments = ParamSpec("Arguments")


class NewerFormatError(RulesError):
    """Saved by a later version, so it must not be overwritten."""


class Fight(Shown, Generic[Who, When]):
    def __init__(self, game: Game[Who, When], *, rules: Ruleset = AS_WRITTEN) -> None:
        self.game = game
        self._entries = [self._opening(rules)]
        self._position = 0
        self._stored = 0  # how many entries an autosave holds as they now are
        self._opened_at = 0  # where an opened file stands, until something is played in it

    @property
    def scene(self) -> Scene[Who, When]:
        return self._entries[self._position].scene

    @property
    def latest(self) -> Entry[Who, When]:
        return self._entries[self._position]

    def log(self, most: int = MOST_ENTRIES, skip: int = 0) -> list[Entry[Who, When]]:
        """This fight's entries up to now, oldest first. `most` and `skip` count from the newest."""
        most, skip = whole(most, "The count of entries"), whole(skip, "The entries to skip")
        stop = max(0, self._position + 1 - skip)
        return self._entries[max(self._position - self.latest.place, stop - most) : stop]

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
        self._extend([entry])

    def start(
        self,
        setup: Callable[[Scene[Who, When]], Move[Who, When]] | None = None,
        *,
        rules: Ruleset = AS_WRITTEN,
    ) -> None:
        """Begin a new fight, which one undo takes back."""
        opening = self._opening(rules, setup)
        if self.latest.json != opening.json:
            self._extend([opening])

    @property
    def can_undo(self) -> bool:
        return self._position > 0

    @property
    def can_redo(self) -> bool:
        return self._position < len(self._entries) - 1

    def undo(self) -> None:
        """Straight after opening a file, this goes back to the fight that it displaced."""
        if self._opened_at and self._position == self._opened_at:
            self._position = self._before_opening
        else:
            self._position -= self.can_undo

    def redo(self) -> None:
        if self._opened_at and self._position == self._before_opening:
            self._position = self._opened_at
        else:
            self._position += self.can_redo

    @property
    def _before_opening(self) -> int:
        return self._opened_at - self._entries[self._opened_at].place - 1

    def save(self, **about: object) -> str:
        """This fight as JSON, with whatever can still be redone in it."""
        first = self._position - self.latest.place
        later = range(first + 1, len(self._entries))
        stop = next((n for n in later if self._entries[n].place == 0), len(self._entries))
        lines = [entry.json for entry in self._entries[first:stop]]
        return self._document(lines, position=self.latest.place, **about)

    def open(self, content: bytes, file_name: str = "The file") -> None:
        """Go on from a saved fight, under its own rules. If it is refused, nothing changes."""
        try:
            if len(content) > MOST_BYTES:
                raise RulesError("It is over the limit of 20 MB.")
            entries: list[Entry[Who, When]] = []
            position, _ = next(self._read([text_of(content)], entries))
            if sum(entry.place == 0 for entry in entries) > 1:
                raise RulesError("Its log holds more than one fight.")
        except RulesError as error:
            raise RulesError(f"{file_name} cannot be opened. {error}") from None
        displaces = bool(self.scene.combatants)
        self._extend(entries)
        self._position -= len(entries) - 1 - position
        self._opened_at = self._position if displaces else 0

    def changes(self) -> tuple[str, bool]:
        """What an autosave lacks, as one line, and whether that line replaces all earlier ones."""
        keep, self._stored = self._stored, len(self._entries)
        lines = [entry.json for entry in self._entries[keep:]]
        opened = {"opened": self._opened_at} if self._opened_at else {}
        return self._document(lines, "", keep=keep, position=self._position, **opened), keep == 0

    def holds(self, other: "Fight[Who, When]") -> bool:
        """Whether its log begins with all of the other's."""
        theirs = [entry.json for entry in other._entries]
        return theirs == [entry.json for entry in self._entries[: len(theirs)]]

    def line_from(self, keep: int) -> str:
        """One line that brings up to date a copy which has the first `keep` entries."""
        lines = [entry.json for entry in self._entries[keep:]]
        return self._document(lines, "", keep=keep, position=self._position)

    def restore(self, changes: Iterable[str]) -> None:
        """Take up an autosave. At a damaged line it keeps all that came before, and raises."""
        entries: list[Entry[Who, When]] = []
        position = opened_at = 0
        try:
            for positions in self._read(changes, entries):
                position, opened_at = positions
            self._stored = len(entries)
        finally:
            if entries:
                self._entries, self._position, self._opened_at = entries, position, opened_at

    def _opening(
        self, rules: Ruleset, setup: Callable[[Scene[Who, When]], Move[Who, When]] | None = None
    ) -> Entry[Who, When]:
        empty: Scene[Who, When] = Scene(rules, self.game.clock())
        move = setup(empty) if setup else Move(empty, "A new fight begins.")
        return Reader(self.game).read(record_of(move, None))

    def _extend(self, entries: Sequence[Entry[Who, When]]) -> None:
        self._entries[self._position + 1 :] = entries
        self._stored = min(self._stored, self._position + 1)
        if entries[0].place == 0:
            openings = [n for n, entry in enumerate(self._entries) if entry.place == 0]
            if len(openings) > FIGHTS_KEPT:
                del self._entries[: openings[-FIGHTS_KEPT]]
                self._stored = 0
        self._position, self._opened_at = len(self._entries) - 1, 0

    def _document(self, lines: Iterable[str], newline: str = "\n", **about: object) -> str:
        header = compact({"format": FORMAT, "game": self.game.name, **about})
        return f'{header[:-1]},"log":[{newline}{f",{newline}".join(lines)}{newline}]}}{newline}'

    def _read(
        self, texts: Iterable[str], entries: list[Entry[Who, When]]
    ) -> Iterator[tuple[int, int]]:
        """Apply each document to `entries`, wholly or not at all, and give its two positions."""
        reader = Reader(self.game)
        for document in map(self._parsed, texts):
            keep = _number(document.get("keep", 0), "Its count of earlier entries", 0, len(entries))
            if (previous := entries[keep - 1] if keep else None) is not reader.last:
                reader = Reader(self.game, previous)
            added = _entries_of(document["log"], reader, first_line=keep + 1)
            if (last := keep + len(added) - 1) < 0:
                raise RulesError("Its log is empty.")
            position = _number(document.get("position"), "Its position", 0, last)
            opened_at = _number(document.get("opened", 0), "Its opened file", 0, last)
            entries[keep:] = added
            yield position, opened_at if opened_at > entries[opened_at].place else 0

    def _parsed(self, text: str) -> dict[str, Any]:
        try:
            document = json.loads(text)
        except (ValueError, RecursionError):
            raise RulesError("It is damaged or cut short, or is not a saved fight.") from None
        if not (isinstance(document, dict) and "format" in document):
            raise RulesError("It is not a saved fight.")
        if _number(document["format"], "Its format", 1) > FORMAT:
            raise NewerFormatError(f"Its format is newer than this edition reads ({FORMAT}).")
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


def _entries_of(
    log: list[object], reader: Reader[Who, When], first_line: int
) -> list[Entry[Who, When]]:
    entries = []
    for number, record in enumerate(log, start=first_line):
        try:
            entries.append(reader.read(record))
        except (TypeError, ValueError, RecursionError) as error:
            cause = f": {error}" if isinstance(error, RulesError) else "."
            raise RulesError(f"Line {number:,} of its log is damaged{cause}") from None
        if _too_long(entries[-1]):
            raise RulesError("Its log is longer than a fight's may be.")
    return entries


def _number(value: object, title: str, low: int, high: int = LARGEST) -> int:
    if type(value) is int:  # as on each of an autosave's thousands of lines
        return whole(value, title, low, high)
    return int(Stat(int, title, low, high).decode(value))


def _too_long(entry: Entry[Any, Any]) -> bool:
    return entry.size > MOST_BYTES - _ROOM_FOR_HEADER or entry.place >= MOST_ENTRIES
