"""Who gains and who loses when one Ruleset replaces another."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from aeious.checks import Kind
from aeious.core.dice import ROLLS
from aeious.expertise import level_curve
from aeious.settings.ruleset import Ruleset
from aeious.tuning.measure import Curve, Measure
from aeious.tuning.measures import MEASURES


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


def first_levels(kind: Kind, rules: Ruleset) -> dict[int, int]:
    """The level at which each target is first reached."""
    lowest_level = level_curve(kind, rules)
    return {target: lowest_level(target) for target in ROLLS[: rules.aeious.expertise_cap]}


@dataclass(frozen=True)
class Effect:
    """How far one measure moves, at the case where it moves most."""

    measure: Measure
    case: int
    before: int
    after: int
    gain: Shift | None
    loss: Shift | None


def effects(game: str, before: Ruleset, after: Ruleset) -> list[Effect]:
    """Every measure of this game that moves."""
    keys = before.differences().keys() | after.differences().keys()
    changed = {key for key in keys if before.value(key) != after.value(key)}
    touched = (measure for measure in MEASURES[game] if not changed.isdisjoint(measure.keys))
    return [effect for measure in touched if (effect := effect_on(measure, before, after))]


@lru_cache(maxsize=64)
def _remembered(measure: Measure, rules: Ruleset) -> Curve:
    """While a slider moves, the rules that it is compared with stay the same."""
    return lru_cache(maxsize=2000)(measure.curve(rules))


def effect_on(measure: Measure, before: Ruleset, after: Ruleset) -> Effect | None:
    old, new = _remembered(measure, before), measure.curve(after)
    cases = sorted({*measure.cases(before), *measure.cases(after)})
    changes = [(case, new(case) - old(case)) for case in cases]
    case, most = max(changes, key=lambda pair: abs(pair[1]))
    return Effect(measure, case, old(case), new(case), *shifts(changes)) if most else None
