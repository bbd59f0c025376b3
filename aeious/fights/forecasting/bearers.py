"""A combatant under each set of conditions that a fight gives them, and what effects do to them.

The engine is asked about each state once, when a fight first reaches it.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from aeious.fights.engine import conditions
from aeious.fights.engine.active_conditions import ActiveCondition
from aeious.fights.engine.scene import Who
from aeious.fights.forecasting.remembered import Remembered
from aeious.fights.forecasting.streams import EffectDice
from aeious.outcomes import Carried, Dealt, Lookup, on_the_blow, total
from aeious.settings.effects import Does
from aeious.settings.fight_content import CRITICAL, FUMBLE, HIT, LOCATION
from aeious.settings.ruleset import Ruleset

Stance = TypeVar("Stance")
"""What a game's loop reads of someone. It depends on their effects, and not on the time left."""


class Harm(NamedTuple):
    """All that a forecast follows of an effect. No other pool can fell anybody."""

    health: int = 0
    bleeding: int = 0
    slots: int = 0
    condition: ActiveCondition | None = None


class Rolled:
    """An effect with its amount. There is one of each, so that it is a quick key."""

    def __init__(self, dealt: Dealt, harm: Callable[[Dealt], Harm]) -> None:
        self.dealt, self.on_self = dealt, dealt.effect.on_self
        self.on_the_blow = bool(on_the_blow([dealt]))
        self.health, self.bleeding, self.slots, self.condition = harm(dealt)


Roller = Callable[[EffectDice], Rolled]


class Cast(Generic[Who, Stance]):
    """Every state of one line-up."""

    def __init__(
        self,
        stance: Callable[[Who], Stance],
        harm: Callable[[Dealt], Harm],
        game: str,
        rules: Ruleset,
    ) -> None:
        self.rules, self._harm, self._game = rules, harm, game
        self.tables = Remembered(self._tables)
        """By use, each table that has effects, as those of each roll."""
        self.stances = Remembered(stance)
        self._bearers = Remembered[Who, Bearer[Who, Stance]](lambda who: Bearer(who, self))
        self._rollers = Remembered(self._roller)
        self.has_tables = any(self.tables[use] for use in (HIT, LOCATION, CRITICAL, FUMBLE))

    def bearer(self, who: Who) -> "Bearer[Who, Stance]":
        return self._bearers[who]

    def first(self, who: Who) -> "Bearer[Who, Stance]":
        """Copies of one foe share their states. Arrivals and surprise are the line-up's job."""
        alike = replace(who, id=0, namesake=1, due=0, surprised=False, hidden=False)
        return self.bearer(alike)

    def has_effects(self, everyone: Iterable[Who]) -> bool:
        """Whether anyone bears an effect, or a table can give one."""
        return self.has_tables or any(conditions.borne(one, self.rules) for one in everyone)

    def rollers(self, carried: Iterable[Carried]) -> list[Roller]:
        return [self._rollers[one] for one in carried]

    def _tables(self, use: str) -> list[list[list[Roller]]]:
        return [
            [self.rollers(Lookup("", roll + 1, table).carried) for roll in range(table.die)]
            for table in self.rules.tables(self._game, use)
            if table.effects
        ]

    def _roller(self, carried: Carried) -> Roller:
        amount = carried.effect.amount
        by_total = Remembered[int, Rolled](
            lambda shown: Rolled(Dealt(carried.source, carried.effect, shown), self._harm)
        )
        return lambda dice: by_total[total("", amount, dice.roll)]


def rolled_on(tables: list[list[list[Roller]]], dice: EffectDice) -> list[Rolled]:
    return [one(dice) for rows in tables for one in rows[dice.roll("", len(rows)) - 1]]


class Bearer(Generic[Who, Stance]):
    """Only their conditions are up to date. The fight itself keeps their health."""

    def __init__(self, who: Who, cast: Cast[Who, Stance]) -> None:
        self.who, self._cast = who, cast
        untimed = (replace(one, left=1, fresh=False) for one in who.conditions)
        in_order = tuple(sorted(untimed, key=lambda one: one.name))
        self.stance = cast.stances[replace(who, conditions=in_order)]
        self.given = Remembered(self._given)
        """By an effect that leaves a condition, and whether their own turn is under way."""

    @cached_property
    def after_turn(self) -> "Bearer[Who, Stance]":
        return self._cast.bearer(conditions.turn_ended(self.who))

    @cached_property
    def after_round(self) -> "Bearer[Who, Stance]":
        return self._cast.bearer(conditions.round_ended(self.who))

    @cached_property
    def tolls(self) -> list[Roller]:
        """Those that take health as an instant or a period ends."""
        return self._cast.rollers(
            one
            for one in conditions.round_tolls(self.who, self._cast.rules)
            if one.effect.does is Does.BLEED or one.effect.name in ("ph", "hits")
        )

    @cached_property
    def is_restless(self) -> bool:
        """Whether time alone will change something."""
        return bool(self.tolls) or self.after_turn is not self or self.after_round is not self

    def toll(self, draw: int) -> int:
        dice = EffectDice(draw)
        return sum(one(dice).dealt.amount for one in self.tolls)

    def _given(self, what: tuple[Rolled, bool]) -> "Bearer[Who, Stance]":
        rolled, acting = what
        if rolled.condition is None:
            return self
        rules = self._cast.rules
        return self._cast.bearer(
            conditions.with_condition(self.who, rolled.condition, rules, begun=True, acting=acting)
        )
