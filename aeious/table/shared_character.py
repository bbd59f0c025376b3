"""One character sent from table to table. Each field carries its version, so updates merge."""

from collections.abc import Mapping
from typing import Any
from zlib import crc32

from aeious.core.errors import RulesError, quoted
from aeious.core.stats import stats_of
from aeious.fights.engine.entries import compact
from aeious.fights.engine.scene import Game, When, Who
from aeious.settings.ruleset import GAMES
from aeious.table.arrival import Arrival
from aeious.table.characters import (
    CHARACTER,
    CONDITION,
    Shelf,
    build_fields,
    build_of,
    character_in,
    condition_fields,
    condition_of,
)
from aeious.table.documents import DAMAGED, copy_in, format_of, record_id, values_of
from aeious.table.earlier.library import records_in
from aeious.table.fields import FILING
from aeious.table.games import game_called
from aeious.table.ledger.changes import Arrived
from aeious.table.merging import Copy, copy_of, merge, undated
from aeious.table.moves import adding
from aeious.table.samples import SAMPLE
from aeious.table.table import Table

FORMAT = 2


def write_character(table: Table, game: Game[Who, When], who: Who) -> str:
    if table.thing(who.record) is None:  # a sample
        copy = undated(build_fields(who, {}) | condition_fields(who, {}))
    else:
        copy = copy_of(table.ledger[who.record])
    about = {"format": FORMAT, "kind": CHARACTER, "game": game.name, "record": who.record}
    return compact({**about, "fields": _unfiled(copy)})


def is_character(document: Mapping[str, Any]) -> bool:
    """Format 1 is a backup of one character, with no rules."""
    return document.get("kind") == CHARACTER or document.keys() == {"format", "items"}


def character_arriving(table: Table, document: Mapping[str, Any]) -> Arrival:
    is_undated = format_of(document, FORMAT) == 1
    record, game, copy = _read_undated(document) if is_undated else _read(document)
    filing = {"game": game.name, "shelf": Shelf.PARTY}
    check_names(game, copy)
    who = character_in(record, filing | values_of(copy))
    if record.startswith(SAMPLE):  # it becomes the table's own, and the same one each time
        record = f"from-{crc32(compact([record, copy]).encode()):08x}"
    if not table.fields(record):
        text = f"{who.name} has joined your {GAMES[game.name]} party."
        edits = adding(table, CHARACTER, {**filing, **copy}, record)
        return Arrival(table, (record,), edits=edits, text=text)
    if not isinstance(table.thing(record), game.combatant):
        raise RulesError(f"Something else in your table has {who.name}'s id, so it stays as it is.")
    return Arrival(table, (record,), {record: merge(table.ledger[record], copy)})


def check_names(game: Game[Who, When], copy: Copy) -> None:
    """Even a field that was cleared must be one that this game's characters have."""
    known = {
        *build_of(game.combatant),
        *(CONDITION + name for name in condition_of(game.combatant)),
    }
    for field in copy:
        name, is_entry, _ = field.partition("/")
        if name not in known:
            raise RulesError(f"There is no stat called {quoted(name)}.")
        if bool(is_entry) != stats_of(game.combatant)[name.removeprefix(CONDITION)].is_list:
            raise RulesError(DAMAGED)


def _read(document: Mapping[str, Any]) -> tuple[str, Game[Any, Any], Copy]:
    copy = _unfiled(copy_in(document.get("fields")))
    return record_id(document.get("record")), game_called(document.get("game")), copy


def _read_undated(document: Mapping[str, Any]) -> tuple[str, Game[Any, Any], Copy]:
    match list(records_in(document).items()):
        case [(record, copy)] if copy["kind"].value == CHARACTER:
            return record_id(record), game_called(copy["game"].value), _unfiled(copy)
    raise RulesError(DAMAGED)


def _unfiled(copy: Copy) -> dict[str, Arrived]:
    return {name: field for name, field in copy.items() if name not in FILING}
