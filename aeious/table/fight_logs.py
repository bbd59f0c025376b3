"""The lines of every fight's log, on a shelf for each game that only some tools load.

A key is `fights-<game>/<fight>/<stamp>/<extent>/<the stamp that it follows>`. So the lines
of a fight form a tree, and no tab can overwrite another's play: it can only start a branch. Each
tip of the tree is a version of the fight. The keys alone give the tree, so a line is parsed only
when its fight is opened.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from aeious.table.ledger.ledger import Ledger, Unreadable

_START, FIRST = "fights-", "first"
_STAMP = "[0-7][0-9a-f]{17}"
_KEY = re.compile(rf"{_START}\w+/([\w-]+)/({_STAMP})/(whole|more|step)/({_STAMP}|{FIRST})")


def fight_shelf(game: str) -> str:
    return _START + game


def is_log_key(key: str) -> bool:
    return key.startswith(_START)


class Extent(StrEnum):
    WHOLE = "whole"
    """The fight from its start, so it needs no earlier line."""
    MORE = "more"
    """What was played next."""
    STEP = "step"
    """Only a new position, as after Undo."""


class LogLine(NamedTuple):
    key: str
    stamp: str
    extent: str
    follows: str
    text: str


@dataclass
class Log:
    lines: dict[str, LogLine] = field(default_factory=dict)
    _tips: set[str] = field(default_factory=set)
    _followed: set[str] = field(default_factory=set)
    _firsts: dict[str, set[str]] = field(default_factory=dict)
    """By text, the first lines. Two tabs that add the same fight at once each write one."""

    def add(self, line: LogLine) -> None:
        self.lines[line.stamp] = line
        self._followed.add(line.follows)
        self._tips.discard(line.follows)
        if line.stamp not in self._followed:
            self._tips.add(line.stamp)
        if line.follows == FIRST:
            self._firsts.setdefault(line.text, set()).add(line.stamp)

    def versions(self) -> list[str]:
        """The stamp of each version's last line, the one that was played last first."""
        tips = set(self._tips)
        for twins in self._firsts.values():
            tips -= twins if twins & self._followed else twins - {min(twins)}
        return sorted(tips, reverse=True)

    def back_from(self, stamp: str) -> Iterator[LogLine]:
        """The lines that make up the fight as it stood at that one, newest first."""
        line = self.lines.get(stamp)
        while line:
            yield line
            # A stamp is later than all that its tab had seen, so a sound log has no circles.
            is_first = line.extent == Extent.WHOLE or line.follows >= line.stamp
            line = None if is_first else self.lines.get(line.follows)


class FightLogs:
    def __init__(self, ledger: Ledger) -> None:
        self.revision = 0
        self._ledger = ledger
        self._logs: dict[str, Log] = {}
        self._last_written: dict[str, str] = {}

    def __getitem__(self, fight: str) -> Log:
        return self._logs.get(fight) or Log()

    def hear(self, stored: Mapping[str, str]) -> None:
        rewritten = set()
        for key, text in stored.items():
            if not (parts := _KEY.fullmatch(key)):
                reason = "It is damaged, or from a newer version of the book."
                self._ledger.unreadable[key] = Unreadable(key, reason, text)
                self.revision += 1
                continue
            fight, stamp, extent, follows = parts.groups()
            if stamp not in self[fight].lines:
                self._ledger.stamper.see(stamp)
                self._add(fight, LogLine(key, stamp, extent, follows, text))
                if extent == Extent.WHOLE and follows != FIRST:
                    rewritten.add(fight)
        for fight in rewritten:
            self._rescue_own_version(fight)

    def write(self, game: str, fight: str, extent: Extent, text: str, follows: str = "") -> str:
        """Add a line, and give its stamp. A whole one stands in for those that it follows."""
        stamp, follows = self._ledger.stamper.next(), follows or FIRST
        key = f"{fight_shelf(game)}/{fight}/{stamp}/{extent}/{follows}"
        self._add(fight, LogLine(key, stamp, extent, follows, text))
        self._ledger.unsaved.add[key] = text
        self._last_written[fight] = stamp
        if extent is Extent.WHOLE and follows != FIRST:
            log = self[fight]
            needed = {line.stamp for tip in log.versions() for line in log.back_from(tip)}
            for spent in log.lines.keys() - needed:
                self._ledger.unsaved.forget(log.lines.pop(spent).key)
        return stamp

    def drop_forgotten(self) -> None:
        """Drop the log of each deleted fight that the history can no longer bring back."""
        ledger = self._ledger
        deleted = {
            fight for fight in self._logs if ledger[fight].cleared and not ledger[fight].kind
        }
        for change in ledger.history if deleted else ():
            deleted -= change.after.keys()
        for fight in deleted:
            for line in self._logs.pop(fight).lines.values():
                ledger.unsaved.forget(line.key)

    def _add(self, fight: str, line: LogLine) -> None:
        if fight not in self._logs:
            self._logs[fight] = Log()
        self._logs[fight].add(line)
        self.revision += 1

    def _rescue_own_version(self, fight: str) -> None:
        """The tab that rewrote the fight dropped lines which a branch played here still needs."""
        log, own = self[fight], self._last_written.get(fight, "")
        if own in log.versions():
            self._ledger.unsaved.add |= {line.key: line.text for line in log.back_from(own)}
