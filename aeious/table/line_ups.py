"""Who fights on a game's bench. It names records, so that it follows their edits."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from aeious.table.kinds import ABOUT
from aeious.table.ledger.changes import Edits
from aeious.table.moves import noting
from aeious.table.table import Table


@dataclass(frozen=True)
class LineUp:
    foe: str = ""
    """A character or an encounter. With none, the table's first."""
    number: int | None = None
    """Of that foe, or of the encounter's largest group. With none, as many as usual."""
    party_added: tuple[str, ...] = ()
    party_left_out: tuple[str, ...] = ()
    others_added: tuple[str, ...] = ()
    others_left_out: tuple[str, ...] = ()
    targeting: str = "random"
    seed: int = 0

    def against(self, foe: str, number: int | None = None) -> "LineUp":
        return replace(self, foe=foe, number=number, others_added=(), others_left_out=())


def line_up_of(table: Table, game: str) -> LineUp:
    """What this edition cannot read is left at its default."""
    kept = table.fields(ABOUT).get(_field(game))
    found: dict[str, Any] = {}
    for name, usual in vars(LineUp()).items():
        value = kept.get(name) if isinstance(kept, dict) else None
        value = tuple(map(str, value)) if isinstance(value, list) else value
        found[name] = value if isinstance(value, int if usual is None else type(usual)) else usual
    return LineUp(**found)


def lining_up(game: str, line_up: LineUp) -> Edits:
    fields = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in asdict(line_up).items()
    }
    return noting({_field(game): fields})


def facing(table: Table, game: str, record: str, number: int = 0) -> Edits:
    """Sets the party against a foe or an encounter."""
    return lining_up(game, line_up_of(table, game).against(record, number or None))


def _field(game: str) -> str:
    return f"bench in {game}"
