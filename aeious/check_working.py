"""A check told step by step. `checks` has the rule itself."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from aeious.core.dice import show_roll
from aeious.core.working import Note, Step, Working, count, number, percent, signed
from aeious.settings import aeious_notes as notes
from aeious.settings.ruleset import Ruleset


class Sums(NamedTuple):
    """The figures on the way from a value to its target."""

    value: int
    per_point: int
    earned: int
    capped: int
    modifier: int
    luck: int
    raised: int
    target: int


def what_to_roll(target: int, chance: Fraction) -> str:
    if not target:
        return "no roll succeeds"
    return f"roll {show_roll(target)} or lower ({percent(chance)})"


def modifying(
    level: int, modifier: int, times: int, value: int, note: Note | None, rules: Ruleset
) -> Working:
    """How a modifier turned the level into the value."""
    if not modifier:
        return ()
    term = signed(modifier) + (f" × {times}" if times > 1 else "")
    text = f"Level with the modifier: {number(level)} {term} = {number(value)}."
    return (rules.step(text, note=note),)


def telling(sums: Sums, divisor_key: str, rules: Ruleset) -> Iterator[Step]:
    functional = rules.aeious.ceiling * sums.per_point
    if sums.value <= functional:
        yield from _dividing(sums, divisor_key, rules)
    else:
        yield from _expertise(sums, functional, divisor_key, rules)
    yield from _limiting(sums.earned, sums.capped, rules)
    modified = number(sums.raised - sums.luck)
    if sums.modifier:
        text = f"With the modifier: {sums.capped} {signed(sums.modifier)} = {modified}."
        yield rules.step(text, note=notes.MODIFIERS)
    if sums.luck:
        text = f"With Luck: {modified} + {number(sums.luck)} = {number(sums.raised)}."
        yield rules.step(text, note=notes.LUCK)
    yield from _limiting(sums.raised, sums.target, rules)


def _dividing(sums: Sums, key: str, rules: Ruleset) -> Iterator[Step]:
    value = number(sums.value)
    if sums.per_point == 1:
        if rules.departs("aeious.ceiling", key):  # as written, there is nothing to tell
            text = f"{value} counts in full, up to the ceiling of {rules.aeious.ceiling}."
            yield rules.step(text, "aeious.ceiling", key)
        return
    rounds = "rounds up to" if rules.aeious.level_rounds_up else "rounds down to"
    verb, note = (rounds, notes.LEVEL_ROUNDING) if sums.value % sums.per_point else ("=", None)
    yield rules.step(f"{value} ÷ {sums.per_point} {verb} {number(sums.earned)}.", key, note=note)


def _expertise(sums: Sums, functional: int, key: str, rules: Ruleset) -> Iterator[Step]:
    ceiling, step = rules.aeious.ceiling, rules.aeious.expertise_step
    excess = sums.value - functional
    yield rules.step(
        f"Level {number(functional)} reaches the ceiling of {ceiling}. "
        f"{number(sums.value)} − {number(functional)} leaves {count(excess, 'level')} to spare.",
        "aeious.ceiling",
        key,
    )
    yield rules.step(
        f"Expertise: {number(excess)} ÷ {number(step)} rounds to {number(sums.earned - ceiling)}, "
        f"which makes {number(sums.earned)}.",
        "aeious.expertise_step",
        note=notes.BONUS_ROUNDING if excess % step else None,
    )


def _limiting(before: int, after: int, rules: Ruleset) -> Iterator[Step]:
    if after < before:
        yield rules.step(f"No target is higher than {after}.", "aeious.expertise_cap")
    if after > before:
        yield rules.step(f"No target is lower than {after}.", note=notes.LOWEST_TARGET)
