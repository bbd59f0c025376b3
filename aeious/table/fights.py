"""The moves that add, choose and delete a table's fights. None of them replaces a fight."""

import json
from collections.abc import Iterable
from typing import Any
from zlib import adler32, crc32

from aeious.core.errors import RulesError
from aeious.fights import combat, period
from aeious.fights.engine.fight import Fight
from aeious.fights.engine.scene import MOST_COMBATANTS, Game, Scene, When, Who
from aeious.fights.engine.sides import is_on
from aeious.settings.ruleset import Ruleset
from aeious.table.documents import document_in
from aeious.table.fight_records import FIGHT, LOGS, FightRecord, Lasting, written_in
from aeious.table.games import game_called
from aeious.table.kinds import ABOUT
from aeious.table.ledger.changes import Edits, together
from aeious.table.ledger.stamps import new_id
from aeious.table.moves import adding, noting
from aeious.table.samples import PARTY
from aeious.table.table import Table
from aeious.table.writing_back import already_on_sheets

_ADD: dict[str, Any] = {period.GAME.name: period.add, combat.GAME.name: combat.add}
_MOST_NAMED = 3


def present_fight(table: Table, game: str) -> FightRecord | None:
    found = table.thing(str(table.fields(ABOUT).get(f"fight/{game}")))
    return found if isinstance(found, FightRecord) else None


def choosing_fight(game: str, record: str | None) -> Edits:
    """With None, the tracker is empty, and its first move adds a fight."""
    return noting({f"fight/{game}": record})


def starting_fight(
    table: Table, game: Game[Who, When], combatants: Iterable[Who], rules: Ruleset, record: str = ""
) -> Edits:
    everyone, fight = list(combatants), Fight(game)
    if not 0 < len(everyone) <= MOST_COMBATANTS:
        raise RulesError(f"A fight holds 1 to {MOST_COMBATANTS} combatants, not {len(everyone):,}.")
    fight.start(lambda scene: _ADD[game.name](scene, everyone), rules=rules)
    return keeping_fight(table, fight, record)


def keeping_fight(table: Table, fight: Fight[Any, Any], record: str = "") -> Edits:
    """Add a fight that was played outside the table, as its game's present one."""
    record = record or new_id()
    return {**_adding(table, fight, record, record, {}), **choosing_fight(fight.game.name, record)}


def adding_fight(
    table: Table,
    saved_text: str,
    *,
    present: bool = True,
    file_name: str = "The fight",
    record: str = "",
) -> Edits:
    """Add a saved fight of either game. One that the table has already is not added twice."""
    fight = _opened(saved_text, file_name)
    document, game, plain = json.loads(saved_text), fight.game.name, fight.save()
    origin = str(document.get("origin") or id_for(plain))[:40]
    copies = [one for one in table.fights(game) if one.origin == origin]
    for one in copies:
        for place, version in enumerate(table.versions_of(one)):
            if version.fight.save() == plain and not (present and place):
                return choosing_fight(game, one.record) if present else {}
    if copies:
        written = copies[-1].written
    elif "written" in document:
        written = written_in(document["written"])
    else:
        written = already_on_sheets(table, fight.scene)
    edits = _adding(table, fight, record := record or new_id(), origin, written)
    return {**edits, **choosing_fight(game, record)} if present else edits


def logs_of(table: Table) -> dict[str, list[str]]:
    """For a backup: by record, each version of each fight as a saved file's text."""
    return {
        fight.record: [fight.saved(one.fight) for one in reversed(table.versions_of(fight))]
        for fight in table.things(FIGHT)
    }


def restoring_logs(table: Table, record: str, saved_texts: Iterable[str]) -> Edits:
    """What `logs_of` gave for one record, to go `together` with the edits that restore it.

    If the table has that fight, a version which holds other play is added as a fight of its own.
    """
    fights = {text: _opened(text, "A fight") for text in saved_texts}
    if not isinstance(known := table.thing(record), FightRecord):
        return {record: {LOGS: [fight.line_from(0) for fight in fights.values()]}}
    ours = [version.fight for version in table.versions_of(known)]
    other = (text for text in fights if not any(one.holds(fights[text]) for one in ours))
    return together("", *(adding_fight(table, text, present=False) for text in other)).edits


def deleting_fight(table: Table, fight: FightRecord, version: str) -> Edits:
    """Its other versions stay."""
    if set(fight.versions(table.logs[fight.record])) - {version}:
        return {fight.record: {f"deleted/{version}": True}}
    return {fight.record: None}


def id_for(saved_text: str) -> str:
    content = saved_text.encode(errors="replace")
    return f"{crc32(content):08x}{adler32(content):08x}"


def _opened(saved_text: str, file_name: str) -> Fight[Any, Any]:
    try:
        fight = Fight(game_called(document_in(saved_text)["game"]))
    except (ValueError, TypeError, LookupError):
        cause = "It is damaged or cut short, or is not a saved fight."
        raise RulesError(f"{file_name} cannot be opened. {cause}") from None
    fight.open(saved_text.encode(errors="replace"), file_name)
    return fight


def name_for(scene: Scene[Who, When]) -> str:
    """Foes first, since they tell one of a party's fights from another."""
    everyone = sorted(scene.combatants, key=lambda one: is_on(one, PARTY))
    named = list(dict.fromkeys(one.name for one in everyone))[:_MOST_NAMED]
    others = len(everyone) - len(named)
    return ", ".join(named) + (f" and {others} more" if others else "") or "nobody"


def _adding(
    table: Table,
    fight: Fight[Any, Any],
    record: str,
    origin: str,
    written: dict[str, list[Lasting]],
) -> Edits:
    fields = {"game": fight.game.name, "name": name_for(fight.scene), "origin": origin}
    notes = {f"written/{hero}": note for hero, note in written.items()}
    return adding(table, FIGHT, {**fields, **notes, LOGS: [fight.line_from(0)]}, record)
