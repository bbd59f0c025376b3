"""Restoring a backup: what is missing is added, and newer work stays until the GM says so."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from aeious.core.errors import RulesError
from aeious.core.working import count
from aeious.settings.ruleset import AS_WRITTEN
from aeious.table.backup_file import Backup, alone, read_backup
from aeious.table.documents import values_of
from aeious.table.fields import FILING
from aeious.table.fight_records import FIGHT, LOGS, FightRecord
from aeious.table.fights import choosing_fight, id_for, present_fight, restoring_logs
from aeious.table.kinds import ABOUT, KINDS, tally
from aeious.table.ledger.changes import Change, Edits, Fields, together
from aeious.table.ledger.ledger import Unreadable
from aeious.table.merging import Copy, copy_of, keyed_as_ours, merge
from aeious.table.moves import adding, noting
from aeious.table.rule_moves import adding_changes, adding_rules, name_in, playing
from aeious.table.rule_sets import RULE_SET, rule_set_in
from aeious.table.table import Table
from aeious.table.unread import UNREAD

_SET_ASIDE = "set aside"
"""The table's field for the last backup's values that its own, newer ones stood against."""


def restoring(table: Table, content: bytes) -> Change:
    return restoring_backup(table, read_backup(content))


def restoring_backup(table: Table, backup: Backup) -> Change:
    restore = _Restore(table)
    for name, copy in backup.records.items():
        if copy["kind"].value == RULE_SET:
            restore.rule_set(name, copy, was_in_force=name == backup.in_force)
        elif copy["kind"].value == FIGHT:
            restore.fight(name, copy, backup.logs.get(name, []), was_present=name in backup.present)
        else:
            restore.record(name, copy)
    if backup.in_force not in backup.records:
        restore.bare_rules(backup)
    restore.keep(*backup.unread)
    return restore.change()


def set_aside(table: Table) -> dict[str, dict[str, Any]]:
    """By record, the last backup's values that differ from this table's own."""
    kept = table.fields(ABOUT).get(_SET_ASIDE) or {}
    differing = {name: _differences(table.fields(name), kept[name]) for name in kept}
    return {name: fields for name, fields in differing.items() if fields and table.thing(name)}


def putting_back(table: Table, *records: str) -> Change:
    """The backup's values, in place of this table's newer ones."""
    values = set_aside(table)
    edits = {name: values[name] for name in records if name in values}
    text = f"Took the backup's version of {_names(table, edits)}."
    return together(text, edits, _without(values, records))


def keeping_ours(table: Table, *records: str) -> Change:
    text = f"Kept your own version of {_names(table, dict.fromkeys(records))}."
    return Change(text, _without(set_aside(table), records))


@dataclass
class _Restore:
    table: Table
    added: dict[str, Fields | None] = field(default_factory=dict)
    updated: dict[str, Fields | None] = field(default_factory=dict)
    aside: dict[str, Fields] = field(default_factory=dict)
    chosen: list[Edits] = field(default_factory=list)
    """The set in force, and the fights in the trackers."""
    rules_words: str = ""

    def record(self, name: str, copy: Copy) -> None:
        ours, theirs = self.table.ledger[name], values_of(copy)
        if not ours.kind:
            self.added |= adding(self.table, theirs["kind"], copy, name)
        elif self.table.thing(name) is None or ours.kind != theirs["kind"]:
            # This edition may not touch ours, so the backup's gets a record of its own.
            self.record(id_for(f"{name} restored"), copy)
        else:
            newer, theirs = merge(ours, copy).newer, values_of(keyed_as_ours(copy, ours))
            after = self.table.ledger.edited({name: newer}).get(name, ours).values
            if after != ours.values and _is_readable(name, after):
                self.updated[name] = newer
            else:
                after = ours.values
            if differing := _differences(after, dict.fromkeys(after) | theirs):
                self.aside[name] = differing

    def rule_set(self, name: str, copy: Copy, *, was_in_force: bool) -> None:
        one = rule_set_in(name, values_of(copy))
        edits = adding_changes(self.table, one.changes, one.name, name)
        self._add_rules(edits, was_in_force=was_in_force and not one.unsettled)

    def bare_rules(self, backup: Backup) -> None:
        """Rules that were no set: format 1's, or those that the backup's site had published."""
        if backup.rules not in (None, AS_WRITTEN, self.table.published):
            edits = adding_rules(self.table, backup.rules or AS_WRITTEN)
            self._add_rules(edits, was_in_force=backup.format == 1)

    def fight(self, name: str, copy: Copy, texts: list[str], *, was_present: bool) -> None:
        """Play never merges: a version that differs from this table's is one more fight."""
        if self.table.ledger[name].kind and not isinstance(self.table.thing(name), FightRecord):
            self.fight(id_for(f"{name} restored"), copy, texts, was_present=was_present)
            return
        lines = []
        for text in texts:
            try:
                edits = dict(restoring_logs(self.table, name, [text]))
            except RulesError as error:
                title = f"The fight with {values_of(copy).get('name')}"
                self.keep(Unreadable(title, str(error), text))
            else:
                lines += (edits.pop(name, None) or {}).get(LOGS, [])
                self.added |= edits
        if lines:
            self.added[name] = {**copy, LOGS: lines}
            if was_present and not present_fight(self.table, game := copy["game"].value):
                self.chosen.append(choosing_fight(game, name))

    def keep(self, *unread: Unreadable) -> None:
        if not unread:
            return
        table = self.table
        here = {one.content for one in table.unreadable()}
        here |= {alone(name, copy_of(one)) for name, one in table.ledger.records.items()}
        for one in unread:
            if one.content not in here and not table.has_discarded(one.content):
                self.added |= adding(table, UNREAD, vars(one), id_for(one.content))

    def change(self) -> Change:
        sentences = ["Restored a backup."]
        if self.added:
            sentences.append(f"Added {tally(map(_kind_of, self.added.values()))}.")
        if self.updated:
            sentences.append(f"Updated {_names(self.table, self.updated)}.")
        if self.aside:
            sentences.append(f"Your own changes to {_names(self.table, self.aside)} stay.")
        if not (self.added or self.updated or self.aside):
            sentences.append("Your table already had everything in it.")
        text = " ".join([*sentences, self.rules_words]).strip()
        aside = noting({_SET_ASIDE: self.aside or None})
        return together(text, self.added, self.updated, *self.chosen, aside)

    def _add_rules(self, edits: Edits, *, was_in_force: bool) -> None:
        self.added |= {name: fields for name, fields in edits.items() if fields}
        [record], name = edits, name_in(self.table, edits)
        if not was_in_force or record == getattr(self.table.in_force, "record", None):
            return
        if self.table.rule_sets():
            self.rules_words = f"Your rules stay in force. The backup played with “{name}”."
        else:
            self.chosen.append(playing(self.table, record))
            self.rules_words = f"Every page now follows “{name}”."


def _differences(ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> dict[str, Any]:
    return {n: value for n, value in theirs.items() if ours.get(n) != value and n not in FILING}


def _without(aside: Mapping[str, Any], records: tuple[str, ...]) -> Edits:
    return noting({_SET_ASIDE: {n: one for n, one in aside.items() if n not in records} or None})


def _is_readable(name: str, fields: Mapping[str, Any]) -> bool:
    """Two sound records can merge into one that is not, such as one with too many skills."""
    try:
        KINDS[fields["kind"]].read(name, fields)
    except RulesError:
        return False
    return True


def _kind_of(fields: Any) -> str:
    return str(getattr(fields["kind"], "value", fields["kind"]))


def _names(table: Table, records: Mapping[str, object]) -> str:
    names = [str(table.fields(name).get("name")) for name in records]
    if len(names) > 2:
        names[1:] = [count(len(names) - 1, "other")]
    return " and ".join(names)
