"""A change to some records: as a move proposes it, and as the history keeps it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from aeious.table.ledger.records import Version


class Arrived(NamedTuple):
    """A value that was edited elsewhere, and so keeps the version that it came with."""

    value: Any
    version: Version


Fields = Mapping[str, Any]
"""By name, each as JSON or Arrived. None stands for the field's default."""
Edits = Mapping[str, Fields | None]
"""By record, new values for some fields. None deletes the record."""


@dataclass(frozen=True)
class Change:
    """What a move does to a table. One Undo takes all of it back."""

    text: str
    """A sentence for the history. A change with none is bookkeeping, and cannot be taken back."""
    edits: Edits
    gesture: str = ""
    """Changes that come straight after each other with one gesture, as a slider's do, are one."""
    is_backdated: bool = False
    """The fields that it first fills give way to any other tab's edit, even an earlier one."""
    all_or_nothing: bool = False
    """Whether its fields only make sense together, so that it is never taken back in part."""


def together(text: str, *edits: Edits) -> Change:
    """One change that makes all these edits."""
    joined: dict[str, Fields | None] = {}
    for name, fields in (pair for each in edits for pair in each.items()):
        joined[name] = None if fields is None else {**(joined.get(name) or {}), **fields}
    return Change(text, joined)


@dataclass(frozen=True)
class PastChange:
    id: str
    stamp: str
    text: str
    before: dict[str, dict[str, Any]]
    """By record and field, the value that it replaced."""
    after: dict[str, dict[str, Any] | None]
    versions: dict[str, dict[str, Version]] = field(default_factory=dict)
    """The earlier version of each field that was deleted, or that arrived from elsewhere."""
    tool: str = ""
    """Where it was made, so that a tool's Undo takes back that tool's changes."""
    gesture: str = ""
    undoes: str = ""
    """The id of the change that this one took back."""
    all_or_nothing: bool = False

    def then(self, later: "PastChange") -> "PastChange":
        """One change that stands for this one and the next."""
        before = {
            name: later.before.get(name, {}) | self.before.get(name, {})
            for name in self.before | later.before
        }
        after = dict(self.after)
        for name, fields in later.after.items():
            after[name] = None if fields is None else (after.get(name) or {}) | fields
        versions = later.versions | self.versions
        return replace(later, id=self.id, before=before, after=after, versions=versions)
