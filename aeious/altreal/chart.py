"""AltReal's Success Chart: which grade each roll earns at an SC."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise

from aeious.core.dice import ROLLS, show_roll, show_rolls, valid_roll
from aeious.core.errors import whole
from aeious.core.rounding import divide
from aeious.core.working import (
    Shown,
    Step,
    Summary,
    Working,
    count,
    number,
    percent,
    signed,
    table_of,
)
from aeious.settings import altreal_notes as notes
from aeious.settings.chart import ROW_STEP, key_name, key_number, row_sc, tops, width
from aeious.settings.labelling import held_to_the_source
from aeious.settings.ruleset import AS_WRITTEN, Ruleset


class Grade(StrEnum):
    """The five successes, best first. A is a critical."""

    A = "A"
    B = "B"
    C = "C"
    D = "D"
    E = "E"

    def read_from(self, table: object) -> int:
        """This grade's entry in a table of damage, evasion or aid."""
        return int(getattr(table, self.lower()))


@dataclass(frozen=True)
class ChartRow(Shown):
    sc: int
    tops: tuple[int, ...]
    """The highest roll of each grade from A to E."""
    fumbles: range
    """By the starter table, since the game's own split of the failures is missing."""
    working: Working

    @property
    def bands(self) -> dict[Grade, range]:
        edges = pairwise((0, *self.tops))
        return {grade: ROLLS[low:high] for grade, (low, high) in zip(Grade, edges, strict=True)}

    @property
    def failures(self) -> range:
        return ROLLS[self.tops[-1] :]

    @property
    def chance(self) -> Fraction:
        """The chance of any success."""
        return Fraction(self.tops[-1], len(ROLLS))

    @property
    def fumble_chance(self) -> Fraction:
        return Fraction(len(self.fumbles), len(ROLLS))

    def chance_of(self, grade: Grade | None) -> Fraction:
        """The chance of exactly this grade, or of a failure for None."""
        return Fraction(len(self.failures if grade is None else self.bands[grade]), len(ROLLS))

    def chance_of_at_least(self, grade: Grade) -> Fraction:
        """The chance of this grade or a better one."""
        return Fraction(self.bands[grade][-1], len(ROLLS))

    def grade(self, roll: int) -> Grade | None:
        """The grade that a roll earns, or None for a failure."""
        roll = valid_roll(roll)
        return next((g for g, top in zip(Grade, self.tops, strict=True) if roll <= top), None)

    def is_fumble(self, roll: int) -> bool:
        return valid_roll(roll) in self.fumbles

    def summary(self) -> Summary:
        rows = [
            (name, show_rolls(rolls), percent(Fraction(len(rolls), len(ROLLS))))
            for name, rolls in (*self.bands.items(), ("Failure", self.failures))
        ]
        bands = ", ".join(f"{grade} {show_rolls(rolls)}" for grade, rolls in self.bands.items())
        table = table_of(("Result", "Rolls", "Chance"), rows)
        return Summary(f"SC {number(self.sc)}, {bands}", self.working, table)


def _row_told(row: ChartRow) -> str:
    fumbles = show_rolls(row.fumbles) if row.fumbles else "none"
    return f"A to E end at {', '.join(map(show_roll, row.tops))} (starter fumbles: {fumbles})"


held_row = held_to_the_source("altreal", _row_told)


@held_row
def success_chart(sc: int, modifier: int = 0, *, rules: Ruleset = AS_WRITTEN) -> ChartRow:
    """The chart's row for an SC, with the pattern method as its working."""
    sc, modifier = whole(sc, "The SC"), whole(modifier, "The modifier")
    modified = sc + modifier
    ends = tops(modified, rules.altreal.chart)

    steps = []
    if modifier:
        text = f"SC with the modifier: {number(sc)} {signed(modifier)} = {number(modified)}."
        steps.append(rules.step(text, note=notes.MODIFIERS_FIRST))
    steps += _finding_the_row(modified, rules) + _counting_out(modified, ends, rules)
    return ChartRow(modified, ends, fumbling_rolls(ends[-1], rules), tuple(steps))


def fumbling_rolls(highest_success: int, rules: Ruleset) -> range:
    failures = len(ROLLS) - highest_success
    fumbles = divide(failures * rules.altreal.chart.fumble_percent, 100, up=True)
    return ROLLS[len(ROLLS) - fumbles :]


def full_chart(*, rules: Ruleset = AS_WRITTEN) -> dict[range, ChartRow]:
    """Every distinct row, by the SCs that use it."""
    chart = rules.altreal.chart
    scs_by_tops: dict[tuple[int, ...], list[int]] = {}
    for sc in range(1, chart.top_sc + 1):
        scs_by_tops.setdefault(tops(sc, chart), []).append(sc)
    return {
        range(scs[0], scs[-1] + 1): success_chart(scs[0], rules=rules)
        for scs in scs_by_tops.values()
    }


def _finding_the_row(sc: int, rules: Ruleset) -> list[Step]:
    chart = rules.altreal.chart
    used, each = row_sc(sc, chart), width(sc, chart)
    steps = []
    if sc < used:
        text = f"Anyone who may try has a chance, so SC {number(sc)} counts as {used}."
        note = notes.NO_CHANCE if sc <= 0 else notes.LOWEST_ROW if sc == used - 1 else None
        steps.append(rules.step(text, "altreal.chart.lowest_sc", note=note))
    if sc > used:
        text = f"The chart ends at {used}, so SC {number(sc)} uses that row."
        steps.append(rules.step(text, "altreal.chart.top_sc", note=notes.PAST_THE_CHART))
    if used % ROW_STEP:
        steps.append(Step(f"Round {used} down to a multiple of {ROW_STEP}: {each * ROW_STEP}."))
    steps.append(Step(f"{each * ROW_STEP} ÷ {ROW_STEP} gives each grade {count(each, 'roll')}."))
    return steps


def _counting_out(sc: int, ends: tuple[int, ...], rules: Ruleset) -> list[Step]:
    chart = rules.altreal.chart
    each, key = width(sc, chart), key_number(sc, chart)
    multiples = [each * place for place in range(1, len(Grade) + 1)]
    counted = ", ".join(map(str, multiples))
    steps = [Step(f"Count up by {each} to find where A to E end: {counted}.")]
    if multiples[-1] <= key:
        return steps

    place = ends.index(key)
    grade, later = list(Grade)[place], list(Grade)[place + 1 :]
    text = f"The key number here is {key}, so {grade} ends there"
    if later:
        singles = (f"{g} {show_roll(key + n)}" for n, g in enumerate(later, start=1))
        text += f" and the rest get one roll each: {', '.join(singles)}"
    note = notes.NO_EMPTY_GRADE if multiples[place] == key else None
    if sc == 157:  # the row that the source misprints
        note = notes.ROW_157
    keys = (key_name(sc, chart), "second_from", "third_from", "top_sc")
    return [*steps, rules.step(text + ".", *(f"altreal.chart.{k}" for k in keys), note=note)]
