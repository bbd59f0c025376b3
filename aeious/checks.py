"""The AEIOUS percentile check: from a level to the number to roll at or under."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from aeious import notes
from aeious.dice import ROLLS, valid_roll
from aeious.errors import one_of, whole
from aeious.ruleset import AS_WRITTEN, Ruleset
from aeious.working import Step, Working, count, number, signed


class Kind(StrEnum):
    SKILL = "skill"
    COMBAT = "combat"
    SEQURA = "sequra"
    IA = "ia"
    OMEGA = "omega"

    @property
    def term(self) -> str:
        """The kind as the book prints it."""
        return "Innate Ability" if self is Kind.IA else self.capitalize()


@dataclass(frozen=True)
class Check:
    kind: Kind
    level: int
    target: int
    working: Working

    @property
    def chance(self) -> Fraction:
        return Fraction(self.target, len(ROLLS))

    @property
    def successes(self) -> range:
        return ROLLS[: self.target]

    @property
    def failures(self) -> range:
        return ROLLS[self.target :]

    def succeeds(self, roll: int) -> bool:
        return valid_roll(roll) <= self.target


def divisor(kind: str, *, rules: Ruleset = AS_WRITTEN) -> int:
    """How many levels of this kind make one point of target."""
    return int(getattr(rules.aeious.divisors, one_of(Kind, kind, "The kind")))


def functional_level(kind: str, *, rules: Ruleset = AS_WRITTEN) -> int:
    """The level above which expertise starts to count."""
    return rules.aeious.ceiling * divisor(kind, rules=rules)


def check(
    level: int,
    kind: str = Kind.SKILL,
    modifier: int = 0,
    luck: int = 0,
    *,
    rules: Ruleset = AS_WRITTEN,
) -> Check:
    """The check for a level of some kind. The modifier and Luck are in points of target."""
    kind = one_of(Kind, kind, "The kind")
    whole(level, "The level", 0)
    whole(modifier, "The modifier")
    whole(luck, "Luck", 0)
    per_point = divisor(kind, rules=rules)
    modifier_comes_last = rules.aeious.modifier_on_target and kind is not Kind.COMBAT
    steps = []

    value = level
    if modifier and not modifier_comes_last:
        value += modifier * per_point
        term = signed(modifier) + (f" × {per_point}" if per_point > 1 else "")
        text = f"Level with the modifier: {number(level)} {term} = {number(value)}."
        steps.append(rules.step(text, note=None if kind is Kind.COMBAT else notes.MODIFIERS))

    target, reasons = base_target(value, per_point, f"aeious.divisors.{kind}", rules)
    steps += reasons

    if modifier and modifier_comes_last:
        text = f"With the modifier: {target} {signed(modifier)} = {number(target + modifier)}."
        steps.append(rules.step(text, note=notes.MODIFIERS))
        target += modifier
    if luck:
        text = f"With Luck: {number(target)} + {number(luck)} = {number(target + luck)}."
        steps.append(rules.step(text, note=notes.LUCK))
        target += luck

    target, reasons = within_limits(target, rules)
    return Check(kind, level, target, (*steps, *reasons))


def earned_target(value: int, per_point: int, rules: Ruleset) -> int:
    """The target that a value earns by itself, before any limit."""
    functional = rules.aeious.ceiling * per_point
    if value <= functional:
        return divide(value, per_point, up=rules.aeious.level_rounds_up)
    return rules.aeious.ceiling + expertise_bonus(value - functional, rules)


def base_target(
    value: int, per_point: int, divisor_key: str, rules: Ruleset
) -> tuple[int, list[Step]]:
    """The target that a value earns by itself, expertise included, and the working."""
    ceiling = rules.aeious.ceiling
    functional = ceiling * per_point
    target = earned_target(value, per_point, rules)
    if value <= functional:
        return target, [_dividing(value, per_point, target, divisor_key, rules)]

    excess = value - functional
    reach = f"Level {number(functional)} reaches the ceiling of {ceiling}."
    spare = f"{number(value)} − {number(functional)} leaves {count(excess, 'level')} to spare."
    points = f"{number(excess)} ÷ {number(rules.aeious.expertise_step)}"
    earned = f"Expertise: {points} rounds to {number(target - ceiling)}, which makes {target:,}."
    rounding = notes.BONUS_ROUNDING if excess % rules.aeious.expertise_step else None
    steps = [
        rules.step(f"{reach} {spare}", "aeious.ceiling", divisor_key),
        rules.step(earned, "aeious.expertise_step", note=rounding),
    ]
    target, reasons = within_limits(target, rules)
    return target, steps + reasons


def expertise_bonus(excess: int, rules: Ruleset) -> int:
    """The points earned by levels above the functional level."""
    step = rules.aeious.expertise_step
    head_start = {"down": 0, "nearest": step // 2, "up": step - 1}
    return (excess + head_start[rules.aeious.expertise_rounding]) // step


def within_limits(target: int, rules: Ruleset) -> tuple[int, list[Step]]:
    lowest, cap = rules.aeious.lowest_target, rules.aeious.expertise_cap
    if target > cap:
        return cap, [rules.step(f"No target is higher than {cap}.", "aeious.expertise_cap")]
    if target < lowest:
        return lowest, [rules.step(f"No target is lower than {lowest}.", note=notes.LOWEST_TARGET)]
    return target, []


def divide(amount: int, by: int, *, up: bool) -> int:
    """Whole-number division, rounding down or up."""
    return -(-amount // by) if up else amount // by


def _dividing(value: int, per_point: int, target: int, key: str, rules: Ruleset) -> Step:
    if per_point == 1:
        text = f"{number(value)} is not above the ceiling of {rules.aeious.ceiling}."
        return rules.step(text, "aeious.ceiling", key)
    rounds = "rounds up to" if rules.aeious.level_rounds_up else "rounds down to"
    verb, note = (rounds, notes.LEVEL_ROUNDING) if value % per_point else ("=", None)
    return rules.step(f"{number(value)} ÷ {per_point} {verb} {number(target)}.", key, note=note)
