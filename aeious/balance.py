"""Who gains and who loses when one Ruleset replaces another."""

from collections.abc import Iterable
from dataclasses import dataclass

from aeious.checks import Kind
from aeious.dice import ROLLS
from aeious.expertise import level_curve, target_curve
from aeious.ruleset import Ruleset


@dataclass(frozen=True)
class Shift:
    """Where on a scale some gain or loss is felt. Not every value in between need feel it."""

    first: int
    last: int | None
    """None if it goes on for ever."""
    most: int
    """The largest change, in points. Negative for a loss."""


def shifts(changes: Iterable[tuple[int, int]]) -> tuple[Shift | None, Shift | None]:
    """The gain and the loss, from each (value, change) at which the change starts to hold."""
    starts, points = zip(*changes, strict=True)
    ends: list[int | None] = [*(start - 1 for start in starts[1:]), None]

    def felt(sign: int) -> Shift | None:
        places = [place for place, change in enumerate(points) if change * sign > 0]
        if not places:
            return None
        most = max((points[place] for place in places), key=abs)
        return Shift(starts[places[0]], ends[places[-1]], most)

    return felt(1), felt(-1)


def target_shifts(kind: Kind, before: Ruleset, after: Ruleset) -> tuple[Shift | None, Shift | None]:
    """Exact over all levels, since a target changes only where one curve or the other steps."""
    old, new = target_curve(kind, before), target_curve(kind, after)
    steps = sorted({0, *first_levels(kind, before).values(), *first_levels(kind, after).values()})
    return shifts((level, new(level) - old(level)) for level in steps)


def first_levels(kind: Kind, rules: Ruleset) -> dict[int, int]:
    """The level at which each target is first reached."""
    lowest_level = level_curve(kind, rules)
    return {target: lowest_level(target) for target in ROLLS[: rules.aeious.expertise_cap]}
