"""A condition as a combatant has it: what it does, and how long is left."""

from dataclasses import dataclass, field
from functools import lru_cache

from aeious.core.dice import squeezed
from aeious.core.errors import PlainInts, RulesError, one_of, whole
from aeious.core.stats import stat
from aeious.core.working import count
from aeious.settings.effect_reading import MOST_TURNS, read_effect, read_effects
from aeious.settings.effects import ROUND, Duration, Effect, Unit, in_words
from aeious.settings.entry import LONGEST_TITLE, read_game
from aeious.settings.ruleset import Ruleset

COUNTED = (Unit.TURN, Unit.INSTANT, Unit.PERIOD)


@dataclass(frozen=True)
class ActiveCondition(PlainInts):
    """It holds its own effects, so a made-up one works, as does one whose rule set has gone."""

    name: str = stat("", "Condition", high=LONGEST_TITLE)
    game: str = "altreal"
    spelt: tuple[str, ...] = ()
    """Each of its effects, as in "{sc -10}"."""
    unit: Unit = Unit.FIGHT
    left: int = 0
    """Turns, instants or periods."""
    fresh: bool = False
    """The turn, or else the instant or period, that is under way does not count."""
    names_its_source: bool = field(default=False, compare=False)
    """Its name has the weapon, power or table row that caused it, which may be a secret."""

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "game", read_game(self.game, "A condition's game"))
        object.__setattr__(self, "unit", one_of(Unit, self.unit, "A condition's unit of time"))
        if self.unit in COUNTED:
            if self.unit not in (Unit.TURN, ROUND[self.game]):
                raise RulesError(f"This game has no {self.unit}s.")
            whole(self.left, f"The number of {self.unit}s", 1, MOST_TURNS + 1)
        _read_each(self.spelt, self.game)

    @property
    def effects(self) -> tuple[Effect, ...]:
        return _read_each(self.spelt, self.game)

    @property
    def time_left(self) -> str:
        """Such as "2 turns left" or "until removed"."""
        if self.unit not in COUNTED:
            return str(Duration(self.unit))
        return f"{count(self.left, self.unit.value)} {'after this one' if self.fresh else 'left'}"

    def in_words(self) -> str:
        """What it does."""
        return in_words(self.effects, ROUND[self.game])

    def is_called(self, name: str) -> bool:
        return squeezed(name) == squeezed(self.name)

    @property
    def mark(self) -> str:
        """What tells it from another, however long is left."""
        return " ".join((self.name, *self.spelt))

    def __str__(self) -> str:
        return f"{self.name} ({self.time_left})"


@lru_cache(maxsize=1000)
def _read_each(spelt: tuple[str, ...], game: str) -> tuple[Effect, ...]:
    return tuple(read_effect(one.strip("{}"), game) for one in spelt)


def usable(text: str, game: str, rules: Ruleset) -> tuple[Effect, ...]:
    """`effects_in`, refused before any roll if they name a condition that the rules lack."""
    rules.unfolded(game, effects := effects_in(text, game))
    return effects


@lru_cache(maxsize=1000)
def effects_in(text: str, game: str) -> tuple[Effect, ...]:
    """Those that a record spells out for a weapon, a power or a spell."""
    return read_effects(text, game)
