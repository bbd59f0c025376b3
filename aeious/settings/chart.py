"""The numbers of AltReal's Success Chart, and the formula that they feed.

The formula is here because only it can tell whether a table's numbers make a chart.
"""

from dataclasses import dataclass
from itertools import pairwise

from aeious.core.dice import ROLLS
from aeious.core.errors import RulesError
from aeious.core.setting import Table, setting
from aeious.core.working import Label

SUCCESSES = ("A", "B", "C", "D", "E")
ROW_STEP = len(SUCCESSES)
"""Rows of the chart are this many points of SC apart."""


@dataclass(frozen=True)
class Chart(Table):
    """The chart's numbers."""

    key: int = setting(95, "Key number", 5, 100)
    second_key: int = setting(96, "Second key number", 5, 100)
    second_from: int = setting(140, "Second key from SC", 5, 500)
    third_key: int = setting(97, "Third key number", 5, 100)
    third_from: int = setting(180, "Third key from SC", 5, 500)
    top_key: int = setting(98, "Top key number", 5, 100)
    top_sc: int = setting(200, "Top row's SC", 5, 500)
    lowest_sc: int = setting(5, "Lowest row's SC", 5, 100)
    fumble_percent: int = setting(
        20, "Failing rolls that fumble, % (House rule)", 0, 100, label=Label.HOUSE_RULE
    )

    def validate(self) -> None:
        self._must_rise("lowest_sc", "second_from", "third_from", "top_sc")
        self._must_rise("key", "second_key", "third_key", "top_key")
        _refuse_overrun(self)

    def _must_rise(self, *names: str) -> None:
        for lower, higher in pairwise(names):
            if getattr(self, lower) > getattr(self, higher):
                raise RulesError(
                    f"altreal.chart.{lower} ({getattr(self, lower)}) cannot be above "
                    f"altreal.chart.{higher} ({getattr(self, higher)})."
                )


def tops(sc: int, chart: Chart) -> tuple[int, ...]:
    """The chart's formula: the highest roll of each grade from A to E.

    Count up by the row's width, stop at the key number, and leave no grade without a roll.
    """
    step, key = width(sc, chart), key_number(sc, chart)
    ends = [0]
    for place in range(1, len(SUCCESSES) + 1):
        ends.append(max(min(place * step, key), ends[-1] + 1))
    return tuple(ends[1:])


def row_sc(sc: int, chart: Chart) -> int:
    """The SC, kept within the chart."""
    return min(max(sc, chart.lowest_sc), chart.top_sc)


def width(sc: int, chart: Chart) -> int:
    """How many rolls each grade gets until the key number interferes."""
    return row_sc(sc, chart) // ROW_STEP


def key_name(sc: int, chart: Chart) -> str:
    """Which of the four key numbers governs this SC."""
    sc = row_sc(sc, chart)
    if sc == chart.top_sc:
        return "top_key"
    if sc >= chart.third_from:
        return "third_key"
    return "second_key" if sc >= chart.second_from else "key"


def key_number(sc: int, chart: Chart) -> int:
    return int(getattr(chart, key_name(sc, chart)))


def _refuse_overrun(chart: Chart) -> None:
    # Tops only grow with the SC, so the last SC under each key number is its worst case.
    for sc in (chart.second_from - 1, chart.third_from - 1, chart.top_sc - 1, chart.top_sc):
        if tops(sc, chart)[-1] > ROLLS[-1]:
            raise RulesError(
                f"altreal.chart.{key_name(sc, chart)} ({key_number(sc, chart)}) is too high: "
                f"at SC {row_sc(sc, chart)} the last grades would run past 00, so that one "
                "roll would need two grades."
            )
