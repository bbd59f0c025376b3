"""A rule set's record: a name, a field for each setting that it changes, and one for each entry.

The name tells sets apart on one table. The `title` in the rules is the book's, which players see.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from aeious.core.errors import RulesError
from aeious.core.stats import Stat
from aeious.settings.content import LISTS
from aeious.settings.content_lists import read_lists
from aeious.settings.ruleset import AS_WRITTEN, GAMES, SETTINGS, Ruleset
from aeious.table.fields import FILING

RULE_SET = "rules"
NAME = Stat(str, "A rule set's name", high=200)

Changes = dict[str, Any]
"""As `Ruleset.differences` gives them."""


@dataclass(frozen=True)
class RuleSet:
    record: str
    name: str
    changes: Changes
    rules: Ruleset
    """The part that works."""
    unsettled: Changes
    """The rest: the settings of a game that contradicts itself, as it may in mid-edit."""


def rule_set_in(record: str, fields: Mapping[str, Any]) -> RuleSet:
    if not (name := NAME.decode(fields.get("name", "")).strip()):
        raise RulesError("A rule set needs a name.")
    changes: Changes = {}
    for field, value in fields.items():
        key, is_entry, _ = field.partition("/")
        if is_entry and key in LISTS:
            changes.setdefault(key, []).append(value)
        elif field in LISTS:
            raise RulesError(f"Its {field} are damaged.")
        elif field not in (*FILING, "name"):
            changes[field] = tuple(value) if type(value) is list else value
    return RuleSet(record, name, changes, *settled(changes))


def rule_fields(changes: Mapping[str, Any]) -> dict[str, Any]:
    """Each entry has a field of its own, so that taking one change back leaves the others."""
    fields = {
        key: value
        for key, value in changes.items()
        if key not in LISTS and value not in (None, AS_WRITTEN.value(key))
    }
    for key, entries in read_lists({key: changes.get(key) or () for key in LISTS}).items():
        fields |= {"/".join((key, *entry.identity)): entry.to_table() for entry in entries}
    return fields


def settled(changes: Changes) -> tuple[Ruleset, Changes]:
    """The rules that work, and the settings of any game that contradicts itself."""
    try:
        return AS_WRITTEN.changed(changes), {}
    except RulesError:
        rules = AS_WRITTEN.changed({key: changes[key] for key in changes if key not in SETTINGS})
    unsettled: Changes = {}
    for game in GAMES:
        own = {key: changes[key] for key in changes if key in SETTINGS and key.startswith(game)}
        for key, value in own.items():
            SETTINGS[key].validate(value)
        try:
            rules = rules.changed(own)
        except RulesError:
            unsettled |= own
    return rules, unsettled
