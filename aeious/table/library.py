"""A table's characters and encounters, for both games.

A character's record is that game's combatant, so a sheet, a roster's row and a fight all share it.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import Any, cast

from aeious.core.errors import RulesError
from aeious.core.stats import Stat, decoded, stat
from aeious.fights import combat, period
from aeious.fights.engine.entries import compact
from aeious.fights.engine.fight import NewerFormatError
from aeious.fights.engine.scene import MOST_COMBATANTS, Combatant, Game, When, Who

FORMAT = 1
MOST_RECORDS = 1000
"""Characters. There may be as many encounters besides."""
GAMES: dict[str, Game[Any, Any]] = {game.name: game for game in (period.GAME, combat.GAME)}

_UNDO_STEPS = 100
_LINES_BEFORE_REWRITING = 200
_IDS = Random()


def new_record() -> str:
    return f"{_IDS.getrandbits(48):012x}"


class Shelf(StrEnum):
    PARTY = "party"
    BESTIARY = "bestiary"
    ENCOUNTERS = "encounters"


@dataclass(frozen=True)
class Group:
    """Such as "Goblin × 4". It names a record, so that it follows that record's edits."""

    record: str = stat("", "Who", high=80)
    number: int = stat(1, "How many", low=1, high=MOST_COMBATANTS)


@dataclass(frozen=True)
class Encounter:
    record: str = stat("", "Id", high=80)
    name: str = stat("", "Name", high=80)
    groups: tuple[Group, ...] = ()


@dataclass(frozen=True)
class Item:
    game: str
    shelf: Shelf
    thing: Combatant | Encounter

    def as_json(self) -> dict[str, object]:
        usual = vars(type(self.thing)())
        own = {name: value for name, value in vars(self.thing).items() if value != usual[name]}
        return {"game": self.game, "shelf": self.shelf, "stats": own}

    @classmethod
    def from_json(cls, found: object) -> "Item":
        if not isinstance(found, dict) or str(found.get("game")) not in GAMES:
            raise RulesError("It holds something that is not a character or an encounter.")
        shelf = Stat(Shelf, "The shelf").decode(found.get("shelf"))
        kind = Encounter if shelf is Shelf.ENCOUNTERS else GAMES[found["game"]].combatant
        thing = kind(**decoded(kind, found.get("stats")))
        if not thing.name.strip():
            raise RulesError("A character or an encounter needs a name.")
        return cls(found["game"], shelf, thing)


Changes = Mapping[str, Item | None]
"""By id. None deletes."""


class Library:
    def __init__(self) -> None:
        self.items: dict[str, Item] = {}
        self._undoing: list[Changes] = []
        self._unstored: dict[str, Item | None] = {}
        self._lines = 0

    def characters(self, game: Game[Who, When], shelf: Shelf) -> list[Who]:
        return cast(list[Who], self.shelved(game, shelf))

    def encounters(self, game: Game[Who, When]) -> list[Encounter]:
        return cast(list[Encounter], self.shelved(game, Shelf.ENCOUNTERS))

    def put(self, game: Game[Who, When], shelf: Shelf, *things: Who | Encounter) -> list[str]:
        """Add these, or replace those with the same `record`, as one step. Gives their ids."""
        named = [replace(thing, record=thing.record or new_record()) for thing in things]
        self.change({thing.record: Item(game.name, shelf, thing) for thing in named})
        return [thing.record for thing in named]

    def delete(self, *records: str) -> None:
        self.change(dict.fromkeys(records))

    def change(self, changes: Changes) -> None:
        """One step, which one undo takes back. If it is refused, nothing changes."""
        # Through JSON, so that whatever is kept can be read again.
        checked = _changes_from(json.loads(compact(_as_json(changes))))
        before = {record: self.items.get(record) for record in changes}
        self._apply(checked)
        self._undoing = [*self._undoing[1 - _UNDO_STEPS :], before]

    @property
    def can_undo(self) -> bool:
        return bool(self._undoing)

    def undo(self) -> None:
        if self._undoing:
            self._apply(self._undoing.pop())

    def changes(self) -> tuple[str, bool] | None:
        """What a journal lacks, as one line, and whether that line replaces all earlier ones."""
        if not self._unstored:
            return None
        restart = self._lines in (0, _LINES_BEFORE_REWRITING)
        line = document_for(self.items if restart else self._unstored)
        self._unstored, self._lines = {}, 1 if restart else self._lines + 1
        return line, restart

    def restore(self, lines: Iterable[str]) -> None:
        """Take up a journal. It keeps every sound line, and then raises if one was not."""
        failure = None
        for line in lines:
            self._lines = min(self._lines + 1, _LINES_BEFORE_REWRITING)
            try:
                self._apply(items_in(document_of(line)))
            except RulesError as error:
                failure = failure if isinstance(failure, NewerFormatError) else error
        self._unstored = {}
        if failure:
            raise failure

    def _apply(self, changes: Changes) -> None:
        after = {record: item for record, item in (self.items | dict(changes)).items() if item}
        encounters = sum(item.shelf is Shelf.ENCOUNTERS for item in after.values())
        for number, noun in ((len(after) - encounters, "characters"), (encounters, "encounters")):
            if number > MOST_RECORDS:
                raise RulesError(
                    f"A library holds {MOST_RECORDS:,} {noun} at most, and this would make "
                    f"{number:,}. Delete some first."
                )
        self.items = after
        self._unstored |= changes

    def shelved(self, game: Game[Who, When], shelf: Shelf) -> list[Combatant | Encounter]:
        wanted = (game.name, shelf)
        return [item.thing for item in self.items.values() if (item.game, item.shelf) == wanted]


def document_of(text: str) -> dict[str, Any]:
    """A journal's line, a backup or a shared character: all are {"format", "items"}."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise RulesError("It is damaged, or holds no characters.") from None
    if not (isinstance(document, dict) and "format" in document):
        raise RulesError("It holds no characters.")
    if "log" in document:
        raise RulesError("It is a saved fight. Open it in a tracker.")
    if Stat(int, "Its format", 1).decode(document["format"]) > FORMAT:
        raise NewerFormatError(f"Its format is newer than this edition reads ({FORMAT}).")
    return document


def items_in(document: Mapping[str, Any]) -> Changes:
    return _changes_from(document.get("items"))


def document_for(items: Changes, **more: object) -> str:
    return compact({"format": FORMAT, **more, "items": _as_json(items)})


def _as_json(changes: Changes) -> dict[str, object]:
    return {record: item and item.as_json() for record, item in changes.items()}


def _changes_from(found: object) -> Changes:
    if not isinstance(found, dict):
        raise RulesError("It holds no characters.")
    changes = {key: None if one is None else Item.from_json(one) for key, one in found.items()}
    if any(not key or (item and item.thing.record != key) for key, item in changes.items()):
        raise RulesError("It is damaged: a character is filed under another's id.")
    return changes
