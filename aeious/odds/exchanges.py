"""AEIOUS odds: party against party, and the hits that land in one period."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Protocol, runtime_checkable

from aeious.combat import Exchange, exchange, is_critical
from aeious.core.dice import ROLLS
from aeious.core.errors import RulesError, whole
from aeious.odds.distribution import Distribution
from aeious.odds.effects import damage_changes, uncounted
from aeious.odds.tries import successes
from aeious.outcomes import Carried, damage_under
from aeious.settings.fight_content import CRITICAL, FUMBLE, HIT, LOCATION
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


@runtime_checkable
class Affected(Protocol):
    """One whose conditions change their combat values and their checks."""

    def in_combat(self, rules: Ruleset) -> tuple[Combatant, int]: ...


def matchups(
    attackers: Sequence[Combatant], defenders: Sequence[Combatant], *, rules: Ruleset = AS_WRITTEN
) -> list[list[Exchange]]:
    """A row for each attacker, with their exchange against each defender. Conditions count."""
    if max(len(attackers), len(defenders)) > MOST_IN_A_PARTY:
        raise RulesError(f"A party holds {MOST_IN_A_PARTY} at most.")
    ours, theirs = (
        [one.in_combat(rules) if isinstance(one, Affected) else (one, 0) for one in party]
        for party in (attackers, defenders)
    )
    return [
        [
            exchange(a.offence, d.defence, d.dodge, a.minuses, modifiers=(on_a, on_d), rules=rules)
            for d, on_d in theirs
        ]
        for a, on_a in ours
    ]


def hits_dealt(
    blow: Exchange,
    usual: int = 1,
    effects: Sequence[Carried] = (),
    *,
    defended: bool = True,
    rules: Ruleset = AS_WRITTEN,
) -> Distribution[int]:
    """The Hits that one attack deals, with all that changes them. `left_out` names the rest."""
    usual, rolls = whole(usual, "Hits dealt", 0), len(ROLLS)
    undodged = rolls - len(blow.dodge.successes) if blow.dodge and defended else rolls
    criticals = sum(map(is_critical, blow.attack.successes))
    landing = (
        (criticals, (LOCATION, HIT, CRITICAL)),
        (len(blow.attack.successes) - criticals, (LOCATION, HIT)),
    )
    kinds = [(n, damage_changes(effects, rules.tables("aeious", *uses))) for n, uses in landing]
    throws = lcm(*(sum(weight for _, weight in changes) for _, changes in kinds))
    weights = Counter({0: (rolls * rolls - len(blow.attack.successes) * undodged) * throws})
    for attacks, changes in kinds:
        scale = attacks * undodged * throws // sum(weight for _, weight in changes)
        for dealt, weight in changes:
            weights[damage_under(usual, dealt)] += weight * scale
    tables = rules.tables("aeious", LOCATION, HIT, CRITICAL, FUMBLE)
    return Distribution(dict(sorted(weights.items())), uncounted(effects, tables))


def mean_hits_dealt(
    blow: Exchange,
    attacks: int,
    defender_slots: int,
    usual: int = 1,
    effects: Sequence[Carried] = (),
    *,
    rules: Ruleset = AS_WRITTEN,
) -> Fraction:
    """By all the attacks of `hits_in_period`."""
    defended = min(attacks, defender_slots)
    guarded, helpless = (
        hits_dealt(blow, usual, effects, defended=dodges, rules=rules) for dodges in (True, False)
    )
    return defended * guarded.mean() + (attacks - defended) * helpless.mean()


def hits_in_period(blow: Exchange, attacks: int, defender_slots: int) -> Distribution[int]:
    """The attacks that land, when the defender spends a slot on each attack until none is left."""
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
