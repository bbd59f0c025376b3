"""What both games' odds labs share: many tries, distributions, and curves with their CSV."""

import csv
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from io import StringIO
from itertools import pairwise

import ipywidgets as widgets
from markupsafe import Markup

from aeious import Step, odds
from aeious.core.errors import whole
from aeious.core.working import count, decimal, number, percent
from aeious.fights.engine.spreadsheets import guarded_within
from aeious_widgets.kit.files import download_link
from aeious_widgets.kit.html_pieces import bar, headline, table
from aeious_widgets.kit.inputs import LevelInput, fold, row
from aeious_widgets.kit.line_plots import Axis, Plot, line_legend
from aeious_widgets.kit.panel import ToolPanel, View
from aeious_widgets.kit.python_lines import recorded, recording
from aeious_widgets.live.markup import Content, join, tag

_MOST_ROWS = 12
_COUNTS = (*range(1, 30), *range(30, 100, 5), *range(100, 1001, 50))
PERCENT = Axis("Chance, %", 0, 100)


def tries_panel(
    chance: Callable[[], tuple[Fraction, Sequence[Step]]], inputs: Mapping[str, widgets.Widget]
) -> ToolPanel:
    """`chance` gives the chance of one try, and its working, from the game's own inputs."""
    tries, wanted = LevelInput("Tries", 10, _COUNTS), LevelInput("Successes wanted", 5, _COUNTS)

    def solve() -> View:
        each, steps = chance()
        outcomes = recorded(odds.successes, "outcomes")(tries.value, each)
        least = whole(wanted.value, "The number of successes", 0)
        answer = headline(
            recorded(percent)(recorded(odds.at_least, "enough")(least, tries.value, each)),
            f"For at least {count(least, 'success', 'successes')} in "
            f"{count(tries.value, 'try', 'tries')} at {percent(each)}. "
            f"The mean is {decimal(outcomes.mean())}.",
        )
        return View(answer, distribution_table(outcomes, "Successes", least), steps)

    lead, *rest = inputs.values()
    return ToolPanel(
        solve, {**inputs, "tries": tries, "wanted": wanted}, [lead, tries, wanted], after=rest
    )


def distribution_table(
    outcomes: odds.Distribution[int], title: str, marked: int | None = None
) -> Markup:
    """Bars and figures. Many outcomes are grouped, with the unlikely ones in the end rows.

    The `marked` outcome starts its row, so that the row's "Or more" is that outcome's own.
    """
    values, weights = sorted(outcomes), outcomes.weights
    starts = values
    if len(values) > _MOST_ROWS:
        faint = max(weights.values()) // 300
        likely = [value for value in values if weights[value] > faint]
        width = (likely[-1] - likely[0]) // _MOST_ROWS + 1
        pinned = [value for value in values if value == marked]
        offset = (likely[0] - pinned[0]) % width if pinned else 0
        steps = range(likely[0] + width - offset, likely[-1] + 1, width)
        starts = sorted({values[0], *steps, *pinned})
    groups = [
        [v for v in values if low <= v < high] for low, high in pairwise([*starts, values[-1] + 1])
    ]
    sizes = [(group, sum(weights[value] for value in group)) for group in groups if group]
    tallest, remaining = max(size for _, size in sizes), outcomes.total
    rows: list[list[Content]] = []
    for group, size in sizes:
        span = number(group[0]) + f"–{number(group[-1])}" * (len(group) > 1)
        chances = (percent(Fraction(part, outcomes.total)) for part in (size, remaining))
        rows.append([span, bar(size / tallest), *chances])
        remaining -= size
    place = next((n for n, (group, _) in enumerate(sizes) if marked in group), None)
    head = [title, "Picture", "Chance", "Or more"]
    return table(f"{title}: every outcome", head, rows, marked=place, cls="bars tight")


@dataclass(frozen=True)
class Curve:
    name: str
    chance_at: Callable[[int], Fraction]


def curves_view(curves: Sequence[Curve], x: Axis, at: int) -> View:
    """A curve's points are worked out again only when its function is a new one."""
    if not curves:
        return View(headline("No series", "Give one a name to draw it."))
    here = [curve.chance_at(at) for curve in curves]
    readings = [
        f"{curve.name} {recorded(percent)(chance)}"
        for curve, chance in zip(curves, here, strict=True)
    ]
    answer = headline(f"At {x.title} {number(at)}", ", ".join(readings) + ".")
    with recording():  # the lines of Python are the readings, and not every point drawn
        return _drawn_curves(answer, curves, x, at, here)


def _drawn_curves(
    answer: str, curves: Sequence[Curve], x: Axis, at: int, here: Sequence[Fraction]
) -> View:
    plot = Plot(x, PERCENT)
    lines = [_line(curve.chance_at, plot, series) for series, curve in enumerate(curves)]
    markers = [plot.marker(at, float(100 * chance)) for chance in here if x.low <= at <= x.high]
    picture = plot.draw(f"Chance against {x.title}. A table follows.", lines, markers)
    rows: list[list[Content]] = [
        [number(tick), *(percent(curve.chance_at(tick)) for curve in curves)] for tick in x.ticks()
    ]
    names = [curve.name for curve in curves]
    return View(
        answer,
        join(picture, line_legend(dict(enumerate(names)))),
        tables=join(
            table(f"Chance by {x.title}", [x.title, *names], rows, cls="tight named"),
            tag("p", download_link("Download as CSV", "chances.csv", _csv(curves, x, at))),
        ),
    )


def series_fold(series: Sequence[Mapping[str, widgets.Widget]]) -> widgets.Accordion:
    """Each series' controls in a row, but for its last, a slider, which needs the whole width."""
    controls = (one.values() for one in series)
    lines = [line for *boxes, last in controls for line in (row(*boxes), last)]
    return fold("The series (clear a name to hide one)", *lines)


class CurvesPanel(ToolPanel):
    prepared = ()  # only its examples, since every stop would carry the whole CSV file


def average(value: Fraction, noun: str) -> str:
    mean = recorded(decimal)(value)
    return count(1, noun) if value == 1 else f"{mean} {noun}s"


@lru_cache(maxsize=32)
def _points(chance_at: Callable[[int], Fraction], x: Axis) -> tuple[tuple[int, float], ...]:
    values = sorted({*x.samples(), *x.ticks()})
    return tuple((value, float(100 * chance_at(value))) for value in values)


@lru_cache(maxsize=32)
def _line(chance_at: Callable[[int], Fraction], plot: Plot, series: int) -> Markup:
    return plot.line(_points(chance_at, plot.x), series)


def _csv(curves: Sequence[Curve], x: Axis, at: int) -> str:
    """Every point that the plot, the table or the headline shows."""
    columns = [
        dict(_points(curve.chance_at, x)) | {at: float(100 * curve.chance_at(at))}
        for curve in curves
    ]
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    # Our own words come first, so that no spreadsheet takes a name for a formula or a date.
    names = (guarded_within(curve.name) for curve in curves)
    writer.writerow([x.title, *(f"Chance in % for {name}" for name in names)])
    writer.writerows([value, *(one[value] for one in columns)] for value in sorted(columns[0]))
    return "\ufeff" + text.getvalue()  # Excel needs the BOM to read UTF-8
