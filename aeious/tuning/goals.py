"""Goal seek: which single setting brings a figure to the value that a GM wants."""

from bisect import bisect_left
from collections.abc import Callable, Iterator

from aeious.core.errors import RulesError, whole
from aeious.core.setting import Setting, Value
from aeious.settings.ruleset import SETTINGS, Ruleset
from aeious.tuning.measure import Measure

_MOST_TRIED = 100
"""A setting with more values is searched by halving. Each of those moves a figure one way."""


def ways_to(measure: Measure, case: int, wanted: int, rules: Ruleset) -> dict[str, Value]:
    """Each setting that gives exactly `wanted` by itself, at the value nearest its present one."""
    case = whole(case, f"The {measure.scale or 'case'}", 0)
    short = wanted - measure.curve(rules)(case)
    ways: dict[str, Value] = {}
    for key in measure.keys if short else ():

        def gap(value: Value, key: str = key) -> int | None:
            """Above 0 while short of the goal, and None for rules that cannot work."""
            try:
                return (wanted - measure.curve(rules.changed({key: value}))(case)) * short
            except RulesError:
                return None

        for value in _candidates(SETTINGS[key], rules.value(key), gap):
            if gap(value) == 0:
                ways[key] = value
                break
    return ways


def _candidates(
    setting: Setting, now: Value, gap: Callable[[Value], int | None]
) -> Iterator[Value]:
    if isinstance(now, str):
        yield from setting.choices
    elif isinstance(now, bool):
        yield not now
    elif setting.high - setting.low <= _MOST_TRIED:
        yield from sorted(range(setting.low, setting.high + 1), key=lambda value: abs(value - now))
    else:
        for outward in (range(now, setting.low - 1, -1), range(now, setting.high + 1)):
            place = bisect_left(outward, True, key=lambda value: (gap(value) or 0) <= 0)
            yield from outward[place : place + 1]
