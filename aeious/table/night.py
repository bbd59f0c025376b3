"""The end of the night: the party's conditions and the rules in force, for the players' phones."""

from collections.abc import Mapping
from typing import Any

from aeious.core.errors import RulesError
from aeious.fights.engine.entries import compact
from aeious.fights.engine.scene import Game, When, Who
from aeious.settings.house_rules import read_rules, write_rules
from aeious.settings.ruleset import GAMES, Ruleset
from aeious.table.arrival import Arrival
from aeious.table.characters import Shelf, character_in, is_condition
from aeious.table.documents import DAMAGED, copy_in, format_of, is_time, record_id, values_of
from aeious.table.games import game_called
from aeious.table.kinds import ABOUT
from aeious.table.ledger.changes import Edits, together
from aeious.table.ledger.ledger import DEVICE
from aeious.table.ledger.stamps import milliseconds
from aeious.table.merging import Copy, Merge, copy_of, merge
from aeious.table.moves import noting
from aeious.table.rule_moves import PUBLISHED, adding_rules, name_in, playing
from aeious.table.shared_character import check_names
from aeious.table.table import Table

FORMAT = 1
NIGHT = "night"


def write_night(table: Table, game: Game[Who, When]) -> str:
    if not (party := table.characters(game, Shelf.PARTY)):
        raise RulesError(f"Your {GAMES[game.name]} party is empty, so there is nothing to send.")
    conditions = {one.record: _condition(copy_of(table.ledger[one.record])) for one in party}
    stamps = (
        stamp
        for record in table.ledger.records.values()
        for stamp in (record.cleared, *(cell.stamp for cell in record.cells.values()))
    )
    document = {
        "format": FORMAT,
        "kind": NIGHT,
        "game": game.name,
        "from": table.fields(DEVICE)["name"],
        "changed": milliseconds(max(stamps)),
        "conditions": conditions,
        "rules": write_rules(table.rules),
        "rules_name": table.in_force.name if table.in_force else "",
    }
    return compact(document)


def night_arriving(table: Table, document: Mapping[str, Any]) -> Arrival:
    format_of(document, FORMAT)
    game = game_called(document.get("game"))
    match document:
        case {"conditions": dict(sent), "rules": str(text), "rules_name": str(name)}:
            rules = read_rules(text.encode(errors="replace"), "Its rules")
        case _:
            raise RulesError(DAMAGED)
    if not is_time(changed := document.get("changed")):
        raise RulesError(DAMAGED)
    merges = {
        record: _merged(table, game, record, _condition(copy_in(copy)))
        for record, copy in sent.items()
        if isinstance(table.thing(record), game.combatant)
    }
    said = [] if merges else ["None of this party's characters is on this device."]
    edits: Edits = {}
    notes: Edits = {}
    # An earlier night's link must not bring back that night's rules.
    last_night = f"{NIGHT} from {record_id(document.get('from'))}"
    if changed > table.fields(ABOUT).get(last_night, -1):
        edits, words = _following(table, rules, name)
        notes = noting({last_night: changed})
        said += words
    return Arrival(table, tuple(merges), merges, edits, " ".join(said), notes)


def _condition(copy: Copy) -> Copy:
    return {name: field for name, field in copy.items() if is_condition(name)}


def _merged(table: Table, game: Game[Who, When], record: str, condition: Copy) -> Merge:
    check_names(game, condition)
    character_in(record, {**table.fields(record), **values_of(condition)})
    return merge(table.ledger[record], condition)


def _following(table: Table, rules: Ruleset, name: str) -> tuple[Edits, list[str]]:
    if rules == table.rules:
        return {}, []
    if rules == table.published:
        return playing(table, PUBLISHED), ["Every page now follows the published rules."]
    added = adding_rules(table, rules, name)
    [record] = added
    said = f"Every page now follows “{name_in(table, added)}”."
    return together("", added, playing(table, record)).edits, [said]
