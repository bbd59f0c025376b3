"""Something from another device, set beside this table: what it adds, and what it must ask."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from aeious.table.ledger.changes import Change, Edits, together
from aeious.table.merging import Merge
from aeious.table.questions import Question, news_of, question
from aeious.table.table import Table

_MOST_NAMED = 6


@dataclass(frozen=True)
class Arrival:
    table: Table
    records: tuple[str, ...]
    """What it is about."""
    merges: Mapping[str, Merge] = field(default_factory=dict)
    """By record, of the characters that are here already."""
    edits: Edits = field(default_factory=dict)
    """All else that it does."""
    text: str = ""
    """What to say besides the merges."""
    notes: Edits = field(default_factory=dict)
    """What the table remembers of it, and nobody sees."""

    @property
    def questions(self) -> list[Question]:
        return [
            question(record, self.table.fields(record), name, theirs)
            for record, merged in self.merges.items()
            for name, (_, theirs) in merged.contested.items()
        ]

    def alters_anything(self, take_theirs: Collection[Question] = ()) -> bool:
        """If not, its change only moves versions and notes, and has no place in the history."""
        newer = (
            arrived.value != self.table.fields(record).get(name)
            for record, merged in self.merges.items()
            for name, arrived in merged.newer.items()
        )
        return bool(self.edits or take_theirs) or any(newer)

    def change(self, take_theirs: Collection[Question] = ()) -> Change:
        """All of it as one change, so that one Undo takes it back."""
        edits, said = {}, []
        for record, merged in self.merges.items():
            taken = [one.field for one in take_theirs if one.record == record]
            edits[record] = arrived = merged.fields(taken)
            ours = self.table.fields(record)
            moved = [name for name in arrived if arrived[name].value != ours.get(name)]
            # A pool's new size may arrive with its wound.
            after = {**ours, **{n: arrived[n].value for n in moved if arrived[n].value is not None}}
            titles = [news_of(after, name, arrived[name].value) for name in moved]
            said.append(_update(ours["name"], titles, was_asked=bool(merged.contested)))
        return together(" ".join(filter(None, [*said, self.text])), edits, self.edits, self.notes)


def _update(name: str, titles: list[str], *, was_asked: bool) -> str:
    if not titles:
        return f"You kept {name} as before." if was_asked else f"There is nothing new for {name}."
    more = f" and {len(titles) - _MOST_NAMED} more" if len(titles) > _MOST_NAMED else ""
    return f"Updated {name}: {', '.join(titles[:_MOST_NAMED])}{more}."
