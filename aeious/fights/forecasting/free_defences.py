"""What a blow can do to an AltReal fighter, in each state of their free actions.

The tracker says what is on hand and the exact odds say what comes of it. Each answer is asked for
once, when a fight first needs it.
"""

from dataclasses import replace
from functools import cache, cached_property
from itertools import accumulate

from aeious.altreal.attack import Attack
from aeious.altreal.defence import Defence, FreeAction
from aeious.fights.altreal.attacking import free_defence
from aeious.fights.altreal.fighters import Fighter, FreeUse
from aeious.odds.blows import outcomes
from aeious.settings.ruleset import Ruleset

_THIS_IV, _EARLIER_IV = 0, 1

Spent = tuple[FreeAction, ...]
Blows = tuple[list[float], list[tuple[int, "Guard", "Guard"]]]
"""Running chances, and for each the damage and the guard left for this IV and for later ones."""


class Guards:
    """Every guard of one line-up."""

    def __init__(self, attacks: list[Attack], rules: Ruleset) -> None:
        self.attacks, self.rules = attacks, rules
        self.of = cache(self._of)
        self.odds = cache(self._odds)

    def _of(self, fighter: Fighter, earlier: Spent, now: Spent) -> "Guard":
        return Guard(self, fighter, earlier, now)

    def _odds(self, attack: int, defence: Defence) -> tuple[list[float], list[tuple[int, int]]]:
        weights = outcomes(self.attacks[attack], defence, rules=self.rules)
        # Misses come last, so that a draw above the chance to hit needs no table.
        results, total = sorted(weights, reverse=True), sum(weights.values())
        return [so_far / total for so_far in accumulate(map(weights.__getitem__, results))], results


class Guard:
    """A fighter who has spent some free actions earlier in this instant, and some on this IV."""

    def __init__(self, guards: Guards, fighter: Fighter, earlier: Spent, now: Spent) -> None:
        self._guards, self._fighter, self._earlier, self._now = guards, fighter, earlier, now
        self.blows: list[Blows | None] = [None] * len(guards.attacks)

    def meet(self, attack: int) -> Blows:
        edges, results = self._guards.odds(attack, self._defence)
        after = self._after
        self.blows[attack] = blows = edges, [(dealt, *after[tried]) for dealt, tried in results]
        return blows

    @cached_property
    def _defence(self) -> Defence:
        used = [FreeUse(action, _EARLIER_IV) for action in self._earlier]
        used += [FreeUse(action, _THIS_IV) for action in self._now]
        fighter = replace(self._fighter, free_used=tuple(used))
        return free_defence(fighter, _THIS_IV, self._guards.rules)

    @cached_property
    def _after(self) -> list[tuple["Guard", "Guard"]]:
        """By how many free actions a blow calls on."""
        on_hand = tuple(self._defence.free_actions(self._guards.rules))
        spent = (self._now + on_hand[:tried] for tried in range(len(on_hand) + 1))
        return [
            (
                self._guards.of(self._fighter, self._earlier, now),
                self._guards.of(self._fighter, tuple(sorted(self._earlier + now)), ()),
            )
            for now in spent
        ]
