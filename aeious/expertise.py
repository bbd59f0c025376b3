"""The check read backwards: which level earns a target, and how far off the next point is."""

from collections.abc import Callable

from aeious.checks import Kind, divisor, earned_target, head_start, within_limits
from aeious.core.errors import whole
from aeious.settings.ruleset import AS_WRITTEN, Ruleset


def target_curve(kind: str, rules: Ruleset) -> Callable[[int], int]:
    """The unmodified target as a function of level. It skips the working, for speed."""
    per_point = divisor(kind, rules=rules)
    return lambda level: within_limits(earned_target(level, per_point, rules), rules)


def level_curve(kind: str, rules: Ruleset) -> Callable[[int], int]:
    """The lowest level as a function of target, for targets up to the cap."""
    game, per_point, early = rules.aeious, divisor(kind, rules=rules), head_start(rules)

    def lowest_level(target: int) -> int:
        if target <= game.lowest_target:
            return 0
        if target > game.ceiling:
            return game.ceiling * per_point + (target - game.ceiling) * game.expertise_step - early
        return (target - 1) * per_point + 1 if game.level_rounds_up else target * per_point

    return lowest_level


def level_for(target: int, kind: str = Kind.SKILL, *, rules: Ruleset = AS_WRITTEN) -> int | None:
    """The lowest level whose target is at least this, or None if no level gets there."""
    target, lowest_level = whole(target, "The target"), level_curve(kind, rules)
    return lowest_level(target) if target <= rules.aeious.expertise_cap else None


def levels_to_next_point(
    level: int, kind: str = Kind.SKILL, *, rules: Ruleset = AS_WRITTEN
) -> int | None:
    """How many more levels raise the target, or None at the cap."""
    level = whole(level, "The level", 0)
    target = target_curve(kind, rules)(level)
    needed = level_for(target + 1, kind, rules=rules)
    return None if needed is None else needed - level
