"""A fight's record, and the fight that its log's lines make."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic

from aeious.core.errors import RulesError, quoted
from aeious.core.stats import Stat
from aeious.fights.engine.fight import Fight
from aeious.fights.engine.scene import Game, When, Who
from aeious.table.fields import FILING, entries_in
from aeious.table.fight_logs import Extent, Log
from aeious.table.games import game_called
from aeious.table.ledger.ledger import Unreadable

FIGHT = "fight"
MOST_FIGHTS = 200
LOGS = "(logs)"
"""In the edits that add a fight, a line for each version. `Table.apply` puts them on its shelf."""
_FIELDS = (*FILING, "name", "origin", "written", "deleted", "played")

Lasting = list[int | None]
Note = list[list[Any]]


@dataclass(frozen=True)
class FightRecord:
    record: str
    game: str
    name: str
    origin: str
    """Shared with each copy that was saved and opened again, so that no wound is written twice."""
    written: dict[str, Note]
    """By hero, their lasting stats on joining, and when the fight last wrote to their sheet.

    A third list, since format 3, has the `mark` of each condition that it then wrote.
    """
    deleted: frozenset[str]
    """The versions that were deleted."""

    def versions(self, log: Log) -> list[str]:
        """The one that was played last comes first."""
        return [tip for tip in log.versions() if tip not in self.deleted]

    def saved(self, fight: Fight[Any, Any]) -> str:
        return fight.save(origin=self.origin, written=self.written)


def fight_in(record: str, fields: Mapping[str, Any]) -> FightRecord:
    for field in fields:
        if field.partition("/")[0] not in _FIELDS:
            raise RulesError(f"A fight has nothing called {quoted(field)}.")
    return FightRecord(
        record,
        game_called(fields.get("game")).name,
        Stat(str, "A fight's name", high=400).decode(fields.get("name", "")),
        Stat(str, "A fight's origin", high=80).decode(fields.get("origin", record)),
        written_in(entries_in(fields, "written")),
        frozenset(entries_in(fields, "deleted")),
    )


def written_in(found: object) -> dict[str, Note]:
    if isinstance(found, dict) and all(map(_is_note, found.values())):
        return found
    raise RulesError("Its record of what it changed on the sheets is damaged.")


def _is_note(found: object) -> bool:
    return (
        isinstance(found, list)
        and [type(each) for each in found] in ([list] * 2, [list] * 3)
        and all(value is None or type(value) is int for each in found[:2] for value in each)
        and all(type(mark) is str for each in found[2:] for mark in each)
    )


class Version(Generic[Who, When]):
    """One version of a fight, read as far as it can be."""

    def __init__(self, game: Game[Who, When], name: str) -> None:
        self.fight, self._name = Fight(game), name
        self.tip = ""
        """The stamp of its last line."""
        self.lines = self.size = 0
        """How many lines it was read from, and their bytes."""
        self.damage: Unreadable | None = None

    def read_to(self, log: Log, tip: str) -> "Version[Who, When]":
        """Only the lines that are new to it are read."""
        lines = []
        for line in log.back_from(tip):
            if line.stamp == self.tip and not self.damage:
                break
            lines.append(line)
        else:
            self.fight, self.lines, self.size = Fight(self.fight.game), 0, 0
        self.tip, self.damage = tip, None
        is_whole = self.lines or lines[-1].extent == Extent.WHOLE
        self.lines += len(lines)
        self.size += sum(len(line.text) for line in lines)
        try:
            if not is_whole:
                raise RulesError("The start of its log is missing.")
            self.fight.restore(line.text for line in reversed(lines))
        except RulesError as error:
            content = "".join(f"{line.text}\n" for line in reversed([*log.back_from(tip)]))
            self.damage = Unreadable(f"Part of the fight with {self._name}", str(error), content)
        return self
