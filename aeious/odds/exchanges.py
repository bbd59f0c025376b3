"""AEIOUS odds: party against party, and the hits that land in one period."""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol

from aeious.combat import Exchange, exchange
from aeious.core.errors import RulesError, whole
from aeious.odds.distribution import Distribution
from aeious.odds.tries import successes
from aeious.settings.ruleset import AS_WRITTEN, Ruleset

MOST_IN_A_PARTY = 200
MOST_SLOTS = 200


class Combatant(Protocol):
    """Anything with combat values, such as a character from a roster."""

    @property
    def offence(self) -> int: ...
    @property
    def defence(self) -> int: ...
    @property
    def dodge(self) -> int: ...
    @property
    def minuses(self) -> int: ...


def matchups(
    attackers: Sequence[Combatant], defenders: Sequence[Combatant], *, rules: Ruleset = AS_WRITTEN
) -> list[list[Exchange]]:
    """A row for each attacker, with their exchange against each defender."""
    if max(len(attackers), len(defenders)) > MOST_IN_A_PARTY:
        raise RulesError(f"A party holds {MOST_IN_A_PARTY} at most.")
    return [
        [exchange(a.offence, d.defence, d.dodge, a.minuses, rules=rules) for d in defenders]
        for a in attackers
    ]


def hits_in_period(blow: Exchange, attacks: int, defender_slots: int) -> Distribution[int]:
    """The hits that land, when the defender spends a slot on each attack until none is left."""
    attacks = whole(attacks, "The number of attacks", 0, MOST_SLOTS)
    defended = min(attacks, whole(defender_slots, "The defender's slots", 0))
    guarded, helpless = (
        successes(defended, blow.chance),
        successes(attacks - defended, blow.attack.chance),
    )
    weights: Counter[int] = Counter()
    for early, early_weight in guarded.weights.items():
        for late, late_weight in helpless.weights.items():
            weights[early + late] += early_weight * late_weight
    return Distribution(weights)
