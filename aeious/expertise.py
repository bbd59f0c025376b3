"""The check read backwards: which level earns a target, and how far off the next point is."""

from bisect import bisect_left
from collections.abc import Callable

from aeious.checks import Kind, divisor, earned_target, functional_level, within_limits
from aeious.errors import whole
from aeious.ruleset import AS_WRITTEN, Ruleset


def target_curve(kind: str, rules: Ruleset) -> Callable[[int], int]:
    """The unmodified target as a function of level. It skips the working, for speed."""
    per_point = divisor(kind, rules=rules)
    return lambda level: within_limits(earned_target(level, per_point, rules), rules)[0]


def level_for(target: int, kind: str = Kind.SKILL, *, rules: Ruleset = AS_WRITTEN) -> int | None:
    """The lowest level whose target is at least this, or None if no level gets there."""
    if whole(target, "The target") > rules.aeious.expertise_cap:
        return None
    points = max(0, target - rules.aeious.ceiling)
    surely_enough = functional_level(kind, rules=rules) + points * rules.aeious.expertise_step
    return bisect_left(range(surely_enough), target, key=target_curve(kind, rules))


def levels_to_next_point(
    level: int, kind: str = Kind.SKILL, *, rules: Ruleset = AS_WRITTEN
) -> int | None:
    """How many more levels raise the target, or None at the cap."""
    target = target_curve(kind, rules)(whole(level, "The level", 0))
    needed = level_for(target + 1, kind, rules=rules)
    return None if needed is None else needed - level
