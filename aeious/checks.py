"""The AEIOUS percentile check: from a level to the number to roll at or under."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from aeious.check_working import Sums, modifying, telling, what_to_roll
from aeious.core.dice import ROLLS, valid_roll
from aeious.core.errors import one_of, whole
from aeious.core.rounding import divide
from aeious.core.working import Shown, Summary, Working, number
from aeious.settings import aeious_notes as notes
from aeious.settings.labelling import held_to_the_source
from aeious.settings.ruleset import AS_WRITTEN, Ruleset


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
class Check(Shown):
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

    def summary(self) -> Summary:
        return Summary(
            f"{self.kind.term} {number(self.level)}, {what_to_roll(self.target, self.chance)}",
            self.working,
        )


def divisor(kind: str, *, rules: Ruleset = AS_WRITTEN) -> int:
    """How many levels of this kind make one point of target."""
    return int(getattr(rules.aeious.divisors, one_of(Kind, kind, "The kind")))


def functional_level(kind: str, *, rules: Ruleset = AS_WRITTEN) -> int:
    """The level above which expertise starts to count."""
    return rules.aeious.ceiling * divisor(kind, rules=rules)


held_check = held_to_the_source("aeious", lambda written: f"the target is {written.target}")


@held_check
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
    level = whole(level, "The level", 0)
    modifier, luck = whole(modifier, "The modifier"), whole(luck, "Luck", 0)

    per_point = divisor(kind, rules=rules)
    modifier_comes_last = rules.aeious.modifier_on_target and kind is not Kind.COMBAT
    on_level, on_target = (0, modifier) if modifier_comes_last else (modifier, 0)
    value = level + on_level * per_point
    sums = work_out(value, per_point, rules, on_target, luck)

    note = None if kind is Kind.COMBAT else notes.MODIFIERS
    working = (
        *modifying(level, on_level, per_point, value, note, rules),
        *telling(sums, f"aeious.divisors.{kind}", rules),
    )
    return Check(kind, level, sums.target, working)


def work_out(value: int, per_point: int, rules: Ruleset, modifier: int = 0, luck: int = 0) -> Sums:
    """From a value to its target. This modifier is one that applies to the final target."""
    earned = earned_target(value, per_point, rules)
    capped = min(earned, rules.aeious.expertise_cap)
    raised = capped + modifier + luck
    target = within_limits(raised, rules)
    return Sums(value, per_point, earned, capped, modifier, luck, raised, target)


def earned_target(value: int, per_point: int, rules: Ruleset) -> int:
    """The target that a value earns by itself, before any limit."""
    functional = rules.aeious.ceiling * per_point
    if value <= functional:
        return divide(value, per_point, up=rules.aeious.level_rounds_up)
    return rules.aeious.ceiling + expertise_bonus(value - functional, rules)


def expertise_bonus(excess: int, rules: Ruleset) -> int:
    """The points earned by levels above the functional level."""
    return (excess + head_start(rules)) // rules.aeious.expertise_step


def head_start(rules: Ruleset) -> int:
    """How many levels early the rounding brings each point of expertise."""
    step = rules.aeious.expertise_step
    return {"down": 0, "nearest": step // 2, "up": step - 1}[rules.aeious.expertise_rounding]


def within_limits(target: int, rules: Ruleset) -> int:
    return min(max(target, rules.aeious.lowest_target), rules.aeious.expertise_cap)
