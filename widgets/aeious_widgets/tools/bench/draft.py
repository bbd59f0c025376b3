"""The house rules that a GM is working on: one draft for both games, which may not yet work."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from aeious import AS_WRITTEN, RulesError, Ruleset
from aeious.settings.content import LISTS
from aeious.settings.content_lists import read_lists
from aeious.settings.house_rules import read_rules, write_rules
from aeious.settings.ruleset import GAMES, SETTINGS

FORMAT = 1
MOST_UNDONE = 20

Changes = dict[str, Any]
"""As `Ruleset.differences` gives them."""


def tidied(values: Mapping[str, Any]) -> Changes:
    """Only what differs from the rules as written, where None also stands for that."""
    spelt = {key: tuple(it) if key == "games" and it else it for key, it in values.items()}
    return {key: it for key, it in spelt.items() if it not in (None, [], AS_WRITTEN.value(key))}


def changes_between(before: Changes, after: Changes) -> Changes:
    return {key: after.get(key) for key in before | after if before.get(key) != after.get(key)}


def settled(changes: Changes) -> tuple[Ruleset, Changes]:
    """The rules that work, and the rest: the settings of a game that contradicts itself."""
    parts: dict[str, Changes] = {}
    for key, value in changes.items():
        parts.setdefault("lists" if key in LISTS else key.partition(".")[0], {})[key] = value
    rules = AS_WRITTEN
    rest: Changes = {}
    for part in parts.values():
        try:
            rules = rules.changed(part)
        except RulesError:
            rest |= part
    return rules, rest


@dataclass
class Draft:
    changes: Changes
    undoable: list[tuple[str, Changes]] = field(default_factory=list)
    """Each deed's name, and what it replaced."""
    addresses: dict[str, str] = field(default_factory=dict)
    """A mark of the link that each game's page last had, so that Back is known for what it is."""
    played: str = ""
    """The id of the rules that were last put in force from here."""

    def update(self, values: Changes) -> None:
        self.changes = tidied(self.changes | values)

    def do(self, deed: str, values: Changes) -> bool:
        """An update that can be undone. False if it changes nothing."""
        before = self.changes
        self.update(values)
        if replaced := changes_between(self.changes, before):
            self.undoable = [*self.undoable, (deed, replaced)][-MOST_UNDONE:]
        return bool(replaced)

    def undo(self) -> str:
        """Put back what the last deed replaced. Other changes made since then stay."""
        deed, replaced = self.undoable.pop()
        self.update(replaced)
        return deed

    def overlaid(self, opened: Ruleset, game: str) -> Changes:
        """The update by which a file replaces each game that it speaks of, or else this one."""
        values = opened.differences()
        named = {key.partition(".")[0] for key in values}
        spoken = {each for each in GAMES if each in named or opened.content(each)} or {game}
        cleared = {key: None for key in SETTINGS if key.partition(".")[0] in spoken}
        return cleared | values | self._lists_with(values, spoken)

    def linked(self, values: Changes) -> Changes:
        """The update for a link's values. Entries stay, for a game of which it has none."""
        theirs = read_lists({key: values.get(key) or () for key in LISTS})
        spoken = {entry.game for entries in theirs.values() for entry in entries}
        return values | self._lists_with(values, spoken)

    def _lists_with(self, values: Changes, replaced: set[str]) -> Changes:
        ours = read_lists({key: self.changes.get(key, ()) for key in LISTS})
        return {
            key: [it.to_table() for it in entries if it.game not in replaced]
            + (values.get(key) or [])
            for key, entries in ours.items()
        }

    def to_line(self) -> str:
        rules, unsettled = settled(self.changes)
        kept = {"undoable": self.undoable, "addresses": self.addresses, "played": self.played}
        return json.dumps(
            {"format": FORMAT, "rules": write_rules(rules), "unsettled": unsettled, **kept}
        )

    @classmethod
    def from_line(cls, line: str) -> "Draft":
        try:
            kept = json.loads(line)
            if kept["format"] != FORMAT:
                raise RulesError("It is from a newer edition.")
            changes = read_rules(kept["rules"].encode(), "Its rules").differences()
            undoable = [(str(deed), _checked(replaced)) for deed, replaced in kept["undoable"]]
            changes = tidied(changes | _checked(kept["unsettled"]))
            return cls(changes, undoable, dict(kept["addresses"]), kept["played"])
        except RulesError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError):
            raise RulesError("It is damaged.") from None


def _checked(values: Changes) -> Changes:
    for key, value in tidied(values).items():
        if key.partition(".")[0] in GAMES:
            SETTINGS[key].validate(value)
    return values
