"""Some combatants in words and as a table, for the summary of a roster, a scene or a fight."""

from collections.abc import Sequence
from typing import Protocol

from aeious.core.stats import stats_of
from aeious.core.working import as_text, count, table_of


class Labelled(Protocol):
    """A dataclass of stats, as a combatant is."""

    @property
    def label(self) -> str: ...


def head_count(everyone: Sequence[Labelled]) -> str:
    names = ", ".join(one.label for one in everyone)
    return count(len(everyone), "combatant") + (f" ({names})" if names else "")


def line_up(everyone: Sequence[Labelled]) -> list[Sequence[str]]:
    """A table of the stats in which anyone differs from the default."""
    if not everyone:
        return []
    kind = type(everyone[0])
    titles = {
        name: stat.title
        for name, stat in stats_of(kind).items()
        if stat.editable
        and name != "name"
        and any(getattr(one, name) != getattr(kind, name) for one in everyone)
    }
    rows = [(one.label, *(as_text(getattr(one, name)) for name in titles)) for one in everyone]
    return table_of(("Name", *titles.values()), rows)
