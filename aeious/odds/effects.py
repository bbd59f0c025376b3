"""What effects do to one blow's damage, counted exactly, and the effects that cannot be counted."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import product
from math import gcd, lcm

from aeious.core.dice import Amount
from aeious.core.errors import RulesError
from aeious.outcomes import Carried, Dealt
from aeious.settings.effects import ON_THE_BLOW, Does, Effect, in_words
from aeious.settings.fight_content import D100Table

MOST_CASES = 200_000
"""Of dice and rows together, for one attack. A table's usual dice come to a few thousand."""

_Changes = Mapping[tuple[int, Fraction], int]
"""The weight of each pair of what is added and what multiplies."""
_NO_CHANGE: _Changes = {(0, Fraction(1)): 1}


def damage_changes(
    carried: Iterable[Carried], tables: Iterable[D100Table]
) -> list[tuple[tuple[Dealt, ...], int]]:
    """Each way that these effects and a roll on each table can change a blow, by weight."""
    changes = _of_effects(one.effect for one in carried)
    for table in tables:
        if any(effect.does in ON_THE_BLOW for effect in table.effects):
            changes = _together(changes, _of_table(table))
    return [(_as_dealt(*change), weight) for change, weight in changes.items()]


def uncounted(carried: Iterable[Carried], tables: Iterable[D100Table]) -> tuple[str, ...]:
    """In words, each effect that does something other than change the blow's damage."""
    sources: dict[str, list[Effect]] = {}
    for one in carried:
        sources.setdefault(one.source, []).append(one.effect)
    for table in tables:
        sources.setdefault(table.heading, []).extend(table.effects)
    named = (
        (source, in_words(one for one in dict.fromkeys(effects) if one.does not in ON_THE_BLOW))
        for source, effects in sources.items()
    )
    return tuple(f"{source} ({does})" for source, does in named if does)


def must_be_few(cases: int) -> None:
    if cases > MOST_CASES:
        raise RulesError(
            "These dice and tables can fall in too many ways to work out exactly. "
            "Use fewer dice, or ask the forecast."
        )


def ways(amount: Amount) -> dict[int, int]:
    must_be_few((amount.highest - amount.lowest) ** 2 // 2)
    return amount.ways()


def _of_effects(effects: Iterable[Effect]) -> _Changes:
    changes = _NO_CHANGE
    for effect in effects:
        if effect.does is Does.DAMAGE:
            added = {(plus, Fraction(1)): throws for plus, throws in ways(effect.amount).items()}
            changes = _together(changes, added)
        elif effect.does is Does.MULTIPLY:
            changes = _together(changes, {(0, effect.factor): 1})
    return changes


def _of_table(table: D100Table) -> _Changes:
    rows = [(len(band.rolls), _of_effects(band.effects)) for band in table.bands]
    common = lcm(*(sum(changes.values()) for _, changes in rows))
    mixed: Counter[tuple[int, Fraction]] = Counter()
    for rolls, changes in rows:
        scale = rolls * common // sum(changes.values())
        for change, weight in changes.items():
            mixed[change] += weight * scale
    divisor = gcd(*mixed.values())
    return {change: weight // divisor for change, weight in mixed.items()}


def _together(first: _Changes, second: _Changes) -> _Changes:
    must_be_few(len(first) * len(second))
    both: Counter[tuple[int, Fraction]] = Counter()
    for ((plus, by), weight), ((more, again), other) in product(first.items(), second.items()):
        both[plus + more, by * again] += weight * other
    return both


def _as_dealt(plus: int, factor: Fraction) -> tuple[Dealt, ...]:
    added = [Dealt("", Effect(Does.DAMAGE), plus)] if plus else []
    multiplied = [Dealt("", Effect(Does.MULTIPLY, factor=factor), 0)] if factor != 1 else []
    return (*added, *multiplied)
