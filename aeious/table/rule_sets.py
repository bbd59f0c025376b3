"""A rule set's record: a name, and a field for each dotted key that it changes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from aeious.core.errors import RulesError
from aeious.core.stats import Stat
from aeious.settings.ruleset import AS_WRITTEN, GAMES, SETTINGS, Ruleset
from aeious.table.fields import FILING

RULE_SET = "rules"
NAME = Stat(str, "A rule set's name", high=200)


@dataclass(frozen=True)
class RuleSet:
    record: str
    name: str
    changes: dict[str, Any]
    """As `Ruleset.differences` gives them."""
    rules: Ruleset
    """The part that works."""
    unsettled: dict[str, Any]
    """The rest: the settings of a game that contradicts itself, as it may in mid-edit."""


def rule_set_in(record: str, fields: Mapping[str, Any]) -> RuleSet:
    if not (name := NAME.decode(fields.get("name", "")).strip()):
        raise RulesError("A rule set needs a name.")
    changes = {key: value for key, value in fields.items() if key not in (*FILING, "name")}
    rules = AS_WRITTEN.changed({key: changes[key] for key in changes if key not in SETTINGS})
    unsettled: dict[str, Any] = {}
    for game in GAMES:
        own = {key: changes[key] for key in changes if key in SETTINGS and key.startswith(game)}
        for key, value in own.items():
            SETTINGS[key].validate(value)
        try:
            rules = rules.changed(own) if own else rules
        except RulesError:
            unsettled |= own
    return RuleSet(record, name, changes, rules, unsettled)
