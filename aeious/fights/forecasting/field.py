"""One fight of a forecast, as it stands. A combatant is a place in each of its lists."""

from bisect import insort
from collections.abc import Collection
from typing import Generic

from aeious.fights.engine.scene import Who
from aeious.fights.forecasting.bearers import Bearer, Rolled, Stance


class Field(Generic[Who, Stance]):
    def __init__(
        self,
        health: list[float],
        foes: list[list[int]],
        bearers: list[Bearer[Who, Stance]],
        side_of: list[int],
        draws: list[int],
    ) -> None:
        self.health = health
        """Above 0 for whoever is here and standing."""
        self.foes = foes
        """Who stands against each side."""
        self.bearers, self._side_of = bearers, side_of
        self.draws = draws
        """Everyone's for this instant or period."""
        self.turn_draws: list[int] = []
        """Everyone's for their latest turn, in AltReal."""
        self.turns = 0
        """How many there have been."""
        self.caught_out: Collection[int] = ()
        """Who is surprised in this instant or period."""
        self.spent: list[float] = []
        """Slots, in AEIOUS."""
        self.readying: list[int] = []
        """Turns until the weapon is ready, in AltReal."""
        self.bleeding = [0] * len(health)
        self.fresh_bleeding = [0] * len(health)

    def standing(self) -> list[int]:
        return [who for who, left in enumerate(self.health) if left > 0]

    @property
    def is_restless(self) -> bool:
        """Whether time alone will change something."""
        return any(self.bleeding[who] or self.bearers[who].is_restless for who in self.standing())

    def arrive(self, who: int, health: float) -> None:
        self.health[who] = health
        for side, standing in enumerate(self.foes):
            if side != self._side_of[who]:
                insort(standing, who)

    def suffer(self, who: int, effect: Rolled, *, acting: bool) -> None:
        if effect.health:
            self.hurt(who, effect.health)
        self.fresh_bleeding[who] += effect.bleeding
        if effect.condition:
            self.bearers[who] = self.bearers[who].given[effect, acting]

    def hurt(self, who: int, amount: int) -> None:
        was = self.health[who]
        self.health[who] = was - amount
        if 0 < was <= amount:
            self.fell(who)

    def fell(self, who: int) -> None:
        own = self.foes[self._side_of[who]]
        for standing in self.foes:
            if standing is not own:
                standing.remove(who)
