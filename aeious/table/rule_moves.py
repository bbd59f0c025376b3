"""What can be done with rule sets. Rules that arrive are added, and Play only chooses a set."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from aeious.core.errors import RulesError
from aeious.settings.ruleset import AS_WRITTEN, Ruleset
from aeious.table.kinds import ABOUT
from aeious.table.ledger.changes import Change, Edits, together
from aeious.table.moves import adding, noting
from aeious.table.rule_sets import RULE_SET, Changes, RuleSet, rule_fields, settled
from aeious.table.table import IN_FORCE, Table

PUBLISHED = ""
"""Stands for a record's id where the published rules are meant."""
DRAFT = "draft"
"""The table's field for the set that is being edited. With none, that is the one in force."""
_LONGEST_STEM = 190


def rule_set(table: Table, record: str) -> RuleSet:
    """One of the table's sets, or the published rules as one."""
    if record == PUBLISHED:
        changes = table.published.differences()
        name = "The published rules" if changes else "The rules as written"
        return RuleSet(PUBLISHED, name, changes, table.published, {})
    if isinstance(found := table.thing(record), RuleSet):
        return found
    raise RulesError("That rule set has been deleted. The table's history can bring it back.")


def set_in_force(table: Table) -> RuleSet:
    return table.in_force or rule_set(table, PUBLISHED)


def set_in_draft(table: Table) -> RuleSet:
    record = table.fields(ABOUT).get(DRAFT)
    is_there = record == PUBLISHED or isinstance(table.thing(str(record)), RuleSet)
    return rule_set(table, str(record)) if is_there else set_in_force(table)


def called(one: RuleSet) -> str:
    """For the middle of a sentence."""
    return f"“{one.name}”" if one.record else one.name.lower()


def adding_rules(table: Table, rules: Ruleset, name: str = "", record: str = "") -> Edits:
    """The result's one key is the set's id. If the table holds these rules, it alters nothing."""
    return adding_changes(table, rules.differences(), name, record)


def adding_changes(table: Table, changes: Changes, name: str = "", record: str = "") -> Edits:
    """The same for a draft, whose settings may contradict each other."""
    wanted = settled(changes)
    for one in filter(None, [table.in_force, *table.rule_sets()]):
        if (one.rules, one.unsettled) == wanted:
            return {one.record: {}}
    return _new_set(table, changes, name.strip() or wanted[0].title.strip(), record)


def playing(table: Table, record: str) -> Edits:
    """The set may be one that the same change adds."""
    found = table.thing(record)
    if isinstance(found, RuleSet) and found.unsettled:
        raise RulesError(f"{called(found)} cannot be played yet. {contradiction(found)}")
    is_the_draft = table.fields(ABOUT).get(DRAFT) == record
    return noting({IN_FORCE: record or None, **({DRAFT: None} if is_the_draft else {})})


def contradiction(one: RuleSet) -> str:
    """Why a set cannot be played, or "" if it can."""
    try:
        AS_WRITTEN.changed(one.unsettled)
    except RulesError as error:
        return str(error)
    return ""


def choosing(table: Table, record: str) -> Change:
    text = f"Every page now follows {called(rule_set(table, record))}."
    return Change(text, playing(table, record))


def renaming(table: Table, record: str, name: str) -> Change:
    one, name = rule_set(table, record), name.strip()
    if name.casefold() in _names(table) - {one.name.casefold()}:
        raise RulesError(f"There is a rule set called “{name}” already.")
    return Change(f"{called(one)} is now called “{name}”.", {record: {"name": name}})


def copying(table: Table, record: str) -> Change:
    one = rule_set(table, record)
    edits = _new_set(table, one.changes, one.name if record else "")
    return Change(f"Copied {called(one)} as “{name_in(table, edits)}”.", edits)


def deleting(table: Table, record: str) -> Change:
    text = f"Deleted the rule set {called(rule_set(table, record))}."
    if set_in_force(table).record == record:
        text += f" Every page now follows {called(rule_set(table, PUBLISHED))}."
    return Change(text, {record: None})


def editing(table: Table, values: Mapping[str, Any], text: str, gesture: str = "") -> Change:
    """New values in the draft, where None is as written. The rules in force are copied first."""
    one = set_in_draft(table)
    was, now = rule_fields(one.changes), rule_fields({**one.changes, **values})
    if was == now:
        return Change(text, {})
    if one.record in (PUBLISHED, set_in_force(table).record):
        edits = _new_set(table, {**one.changes, **values}, one.name if one.record else "")
    else:
        edits = {one.record: dict.fromkeys(was) | now}
    [record] = edits
    whole = together(f"In “{name_in(table, edits)}”, {text}", edits, noting({DRAFT: record}))
    return Change(whole.text, whole.edits, gesture and f"{record}/{gesture}")


def name_in(table: Table, edits: Edits) -> str:
    """The name of the one set that these edits add or touch."""
    [(record, fields)] = edits.items()
    return str((fields or {}).get("name") or table.fields(record)["name"])


def _new_set(table: Table, changes: Changes, name: str, record: str = "") -> Edits:
    fields = {"name": _free_name(table, name or "House rules"), **rule_fields(changes)}
    return adding(table, RULE_SET, fields, "" if record in table.ledger.records else record)


def _free_name(table: Table, wanted: str) -> str:
    taken = _names(table)
    if wanted[:_LONGEST_STEM].casefold() not in taken:
        return wanted[:_LONGEST_STEM]
    stem, _, number = wanted.rpartition(" ")
    stem = stem if number.isdigit() and stem.casefold() in taken else wanted
    numbered = (f"{stem[:_LONGEST_STEM]} {number}" for number in count(2))
    return next(name for name in numbered if name.casefold() not in taken)


def _names(table: Table) -> set[str]:
    return {one.name.casefold() for one in table.rule_sets()}
