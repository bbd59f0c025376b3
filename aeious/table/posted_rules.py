"""The rules in force, as a page of the site finds them in local storage before Python is up.

They are a copy of the table's, which the notice can switch off and on with no Python. So each copy
says when it was chosen, and the later choice stands. What cannot be read stays under its key, and
this edition then uses a spare one.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from aeious.core.errors import RulesError
from aeious.settings.changes_in_words import changes_in_words
from aeious.settings.findable import findable
from aeious.settings.house_rules import read_rules, rules_id, write_rules
from aeious.settings.ruleset import Ruleset
from aeious.table.documents import read_document
from aeious.table.kinds import ABOUT
from aeious.table.ledger.changes import Change, Edits, together
from aeious.table.ledger.ledger import Unreadable
from aeious.table.ledger.stamps import milliseconds
from aeious.table.rule_moves import PUBLISHED, adding_rules, name_in, playing
from aeious.table.rule_sets import RuleSet
from aeious.table.table import IN_FORCE, Table

FORMAT = 1
_NAME = "The rules in force"


class _Posted(NamedTuple):
    rules: Ruleset
    fields: dict[str, Any]


class PostedRules:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._texts: list[str | None] | None = None
        self._fields: dict[str, Any] = {}
        self._is_beside = False
        self._settled_at = -1

    def take_in(self, texts: Sequence[str | None]) -> None:
        """Hear what local storage holds, under its key and under the spare one."""
        if self._texts == list(texts):
            return
        self._texts, self._fields, self._settled_at = list(texts), {}, -1
        for place, text in enumerate(texts):
            trouble = None
            try:
                if text is not None:
                    posted = _read(text)
                    self._adopt(posted)
                    self._fields = posted.fields
            except RulesError as error:
                trouble = Unreadable(_NAME, str(error), text or "")
            self._table.ledger.set_aside(f"rules in force/{place}", trouble)
            if place == 0:
                self._is_beside = trouble is not None

    def wish(self) -> dict[str, Any] | None:
        """What local storage must hold, if it does not. One with no rules empties it."""
        if self._texts is None or self._settled_at == self._table.revision:
            return None
        self._settled_at, wanted = self._table.revision, self._wanted()
        if wanted == self._fields:
            return None
        self._fields = wanted
        self._texts = []  # so that it is read again, whatever it then holds
        return {**wanted, "beside": self._is_beside}

    def _wanted(self) -> dict[str, Any]:
        table, at = self._table, _chosen_at(self._table)
        if table.in_force:
            return posting(table.in_force.rules, table.in_force.name) | {
                "set": table.in_force.record,
                "at": at,
            }
        aside = table.thing(self._fields.get("set", ""))
        if self._fields.get("off") and isinstance(aside, RuleSet) and not aside.unsettled:
            return self._fields | posting(aside.rules, aside.name) | {"at": at}
        return {}

    def _adopt(self, posted: _Posted) -> None:
        table, fields = self._table, posted.fields
        is_later = fields.get("at", float("inf")) > _chosen_at(table)
        known = table.thing(record := fields.get("set", ""))
        if isinstance(known, RuleSet) and known.rules == posted.rules and not known.unsettled:
            added: Edits = {record: {}}
        elif record in table.ledger.records and not is_later:
            return  # the table wrote this, and has moved on
        else:
            # Two tabs that both find it then make the same record.
            wanted = record or f"played-{rules_id(posted.rules)}"
            added = adding_rules(table, posted.rules, fields.get("name", ""), wanted)
        fields["set"] = record = next(iter(added))
        name = name_in(table, added)
        table.apply(Change("", added))
        if is_later and fields.get("off"):
            table.apply(together(f"Switched “{name}” off.", playing(table, PUBLISHED)))
        elif is_later:
            table.apply(together(f"Every page now follows “{name}”.", playing(table, record)))


def posting(rules: Ruleset, name: str = "") -> dict[str, Any]:
    return {
        "format": FORMAT,
        "id": rules_id(rules),
        "toml": write_rules(rules),
        "title": rules.title,
        "name": name,
        "changes": changes_in_words(rules),
        "findable": findable(rules),
    }


def _chosen_at(table: Table) -> int:
    stamp = table.ledger[ABOUT].cell(IN_FORCE).stamp
    return milliseconds(stamp) if stamp else 0


def _read(text: str) -> _Posted:
    fields = read_document(text, FORMAT)
    kinds = {"toml": str, "name": str, "set": str, "at": int}
    if "toml" not in fields or any(type(fields.get(k, t())) is not t for k, t in kinds.items()):
        raise RulesError("It is damaged.")
    return _Posted(read_rules(fields["toml"].encode(errors="replace"), "Its rules"), fields)
