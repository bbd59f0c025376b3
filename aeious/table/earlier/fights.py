"""A tracker's journal, in formats 1 and 2: up to ten fights in one log."""

import json
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from aeious.core.errors import RulesError
from aeious.fights.engine.entries import compact
from aeious.fights.engine.fight import Fight
from aeious.table.earlier.library import thing_in
from aeious.table.fight_logs import FIRST
from aeious.table.fights import adding_fight, id_for, present_fight, starting_fight
from aeious.table.games import game_called
from aeious.table.ledger.changes import Edits, together
from aeious.table.table import Table

_FORMATS = (1, 2)
_EARLIER = "earlier-"


def fight_edits(table: Table, lines: Iterable[str]) -> tuple[Edits, str]:
    """The edits that add a journal's fights, and why some of it cannot be read, if that is so.

    The fight that it stood in becomes the present one, unless that has been played here.
    """
    name, log, position, trouble = _replayed(lines)
    openings = [n for n, entry in enumerate(log) if isinstance(entry, dict) and "rules" in entry]
    edits = []
    for start, stop in pairwise([*openings, len(log)]):
        fight = Fight(game_called(name))
        stands_at = max(0, min(position, stop - 1) - start)
        document = {"format": 2, "game": name, "position": stands_at, "log": log[start:stop]}
        try:
            fight.restore([compact(document)])
        except RulesError as error:
            trouble = trouble or str(error)
        # Two tabs may take a journal up at once, and must agree on the record.
        record = _EARLIER + id_for(fight.save())
        is_blank = stop - start == 1 and not fight.scene.combatants
        if not is_blank and record not in table.ledger.records:
            present = start <= position < stop and not _is_playing(table, name)
            edits.append(adding_fight(table, fight.save(), present=present, record=record))
    return together("", *edits).edits, trouble


def staged_edits(table: Table, lines: Iterable[str]) -> Edits:
    """The edits that add a fight which was left waiting for its tracker, if one was."""
    try:
        waiting = json.loads([*lines][-1])
        game, fight = game_called(waiting["game"]), waiting["fight"]
    except (ValueError, TypeError, LookupError, RecursionError):
        return {}  # it was only ever a copy
    if (record := id_for(compact(fight))) in table.ledger.records:
        return {}
    if isinstance(fight, list):
        everyone = [thing_in(item)[2] for item in fight]
        return starting_fight(table, game, everyone, table.rules, record)
    return adding_fight(table, str(fight), record=record)


def _is_playing(table: Table, game: str) -> bool:
    if (fight := present_fight(table, game)) is None:
        return False
    log = table.logs[fight.record]
    is_played_on = any(log.lines[tip].follows != FIRST for tip in log.versions())
    return is_played_on or not fight.record.startswith(_EARLIER)


def _replayed(lines: Iterable[str]) -> tuple[str, list[Any], int, str]:
    """Its game, its log and its position, as of the last line before any trouble."""
    game, position = "", 0
    log: list[Any] = []
    for number, line in enumerate(lines, start=1):
        try:
            found = json.loads(line)
            if found["format"] not in _FORMATS:
                return game, log, position, "It is from a newer version of the book."
            keep, added = found.get("keep", 0), [*found["log"]]
            stands_at = range(keep + len(added)).index(found["position"])
            game = game_called(found["game"]).name
            log[range(len(log) + 1).index(keep) :], position = added, stands_at
        except (ValueError, TypeError, LookupError, RecursionError):
            return game, log, position, f"Line {number:,} of it is damaged."
    return game, log, position, ""
