"""One file for the whole table: both games' characters and encounters, and the rules in force."""

from dataclasses import dataclass

from aeious.core.errors import RulesError
from aeious.settings.house_rules import read_rules, text_of, write_rules
from aeious.settings.ruleset import Ruleset
from aeious.table.library import Item, Library, document_for, document_of, items_in


@dataclass(frozen=True)
class Backup:
    items: dict[str, Item]
    rules: Ruleset | None
    """A shared character's file has none."""


def write_backup(library: Library, rules: Ruleset) -> str:
    return document_for(library.items, rules=write_rules(rules)) + "\n"


def read_backup(content: bytes) -> Backup:
    document = document_of(text_of(content, "Choose a backup, whose name ends in .json."))
    items = {record: item for record, item in items_in(document).items() if item}
    if (rules := document.get("rules")) is None:
        return Backup(items, None)
    if not isinstance(rules, str):
        raise RulesError("Its rules are damaged.")
    return Backup(items, read_rules(rules.encode(errors="replace"), "Its rules"))
