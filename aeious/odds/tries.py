"""Odds for any check: many tries, tries until it works, and what it takes to reach a chance."""

import math
from bisect import bisect_left
from fractions import Fraction

from aeious.altreal.chart import Grade
from aeious.checks import Kind
from aeious.core.dice import ROLLS
from aeious.core.errors import RulesError, one_of, plain, quoted, whole
from aeious.expertise import level_for
from aeious.odds.distribution import Distribution
from aeious.powers import Activation
from aeious.settings.chart import tops
from aeious.settings.ruleset import AS_WRITTEN, Ruleset

MOST_TRIES = 5000
_MOST_BITS = 100_000  # in an answer's denominator, which takes time and room for every try

Chance = Fraction | int | float


def valid_chance(chance: object) -> Fraction:
    """A float counts as the decimal that it prints as, so 0.1 is exactly a tenth."""
    chance = plain(chance)
    if isinstance(chance, bool) or not isinstance(chance, Chance) or not 0 <= chance <= 1:
        raise RulesError(f"A chance must be a number from 0 to 1, not {quoted(chance)}.")
    if isinstance(chance, float):
        return Fraction(str(chance))
    return Fraction(plain(chance.numerator), plain(chance.denominator))


def successes(tries: int, chance: Chance) -> Distribution[int]:
    """How many of these tries succeed."""
    hits, total = valid_chance(chance).as_integer_ratio()
    tries = whole(tries, "The number of tries", 0, MOST_TRIES)
    if tries * total.bit_length() > _MOST_BITS:
        raise RulesError(
            f"That chance has too many digits for {tries:,} tries. Round it, or ask about fewer."
        )
    misses = total - hits
    if not misses:
        return Distribution({tries: 1})
    weight = misses**tries
    weights = {0: weight}
    for done in range(1, tries + 1):  # each binomial term from the one before
        weights[done] = weight = weight * ((tries - done + 1) * hits) // (done * misses)
    return Distribution(weights)


def at_least(k: int, tries: int, chance: Chance) -> Fraction:
    """The chance of k or more successes."""
    k = whole(k, "The number of successes", 0)
    return successes(tries, chance).chance(k.__le__)


def expected_tries(chance: Chance) -> Fraction:
    """The mean number of tries up to and including the first success."""
    if not (chance := valid_chance(chance)):
        raise RulesError("With a chance of 0 there is never a success.")
    return 1 / chance


def expected_chions(power: Activation) -> Fraction:
    """The mean cost of trying until a power activates."""
    if power.chions is None or power.chions_on_failure is None:
        raise RulesError("A Sequra's cost is missing from the rules.")
    return power.chions + (expected_tries(power.chance) - 1) * power.chions_on_failure


def lowest_level(
    chance: Chance, kind: str = Kind.SKILL, *, rules: Ruleset = AS_WRITTEN
) -> int | None:
    """The lowest level with at least this chance, or None if there is none."""
    return level_for(_rolls_for(chance), one_of(Kind, kind, "The kind"), rules=rules)


def lowest_sc(chance: Chance, grade: str = Grade.E, *, rules: Ruleset = AS_WRITTEN) -> int | None:
    """The lowest SC with at least this chance of the grade or a better one, or None."""
    chart, place = rules.altreal.chart, list(Grade).index(one_of(Grade, grade, "The grade"))
    scs = range(1, chart.top_sc + 1)
    found = bisect_left(scs, _rolls_for(chance), key=lambda sc: tops(sc, chart)[place])
    return scs[found] if found < len(scs) else None


def _rolls_for(chance: Chance) -> int:
    return math.ceil(valid_chance(chance) * len(ROLLS))
