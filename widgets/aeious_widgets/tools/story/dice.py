"""A story's dice: how they fall until the reader changes them, and which ones a step calls for."""

from collections.abc import Callable
from dataclasses import dataclass, field

from aeious import Ruleset
from aeious.fights.engine.scene import Dice
from aeious.outcomes import tables_for
from aeious.settings.fight_content import CRITICAL, FUMBLE, HIT, LOCATION, D100Table


@dataclass(frozen=True)
class Die:
    label: str
    roll: int
    sides: int = 100


@dataclass(frozen=True)
class AskedDice(Dice):
    """Asks for each roll only when the engine calls for it, and remembers which those were."""

    ask: Callable[[str], int | None] = lambda _: None
    """None for a roll that no script can foresee, such as the dice of a table's own effect."""
    used: dict[str, int] = field(default_factory=dict)

    def roll(self, name: str, sides: int = 100) -> int:
        return self.throw(name, sides, 1)

    def throw(self, name: str, sides: int, dice: int) -> int:
        self.used[name] = self.ask(name) or _middling(sides, dice)
        return self.used[name]


def own_tables(rules: Ruleset, game: str) -> dict[str, D100Table]:
    """The table's own that an attack may call for, by the names of their rolls."""
    return tables_for(rules, game, LOCATION, HIT, CRITICAL, FUMBLE)


def table_dice(rules: Ruleset, game: str) -> dict[str, Die]:
    return {
        name: Die(f"{table.heading}, d{table.die}", _middling(table.die), table.die)
        for name, table in own_tables(rules, game).items()
    }


def _middling(sides: int, dice: int = 1) -> int:
    return dice * (sides + 1) // 2
