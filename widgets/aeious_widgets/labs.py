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
from aeious.working import count, decimal, number, percent
from aeious_widgets.files import download_link
from aeious_widgets.inputs import LevelInput
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.panel import Panel, View
from aeious_widgets.plots import Axis, Plot, line_legend
from aeious_widgets.views import bar, headline, table

_MOST_ROWS = 12
_COUNTS = (*range(1, 30), *range(30, 100, 5), *range(100, 1001, 50))
PERCENT = Axis("Chance, %", 0, 100)


def tries_panel(
    chance: Callable[[], tuple[Fraction, Sequence[Step]]], inputs: Mapping[str, widgets.Widget]
) -> Panel:
    """`chance` gives the chance of one try, and its working, from the game's own inputs."""
    tries, wanted = LevelInput("Tries", 10, _COUNTS), LevelInput("Successes wanted", 5, _COUNTS)

    def solve() -> View:
        each, steps = chance()
        outcomes = odds.successes(tries.value, each)
        answer = headline(
            percent(outcomes.chance(wanted.value.__le__)),
            f"For at least {number(wanted.value)} successes in {number(tries.value)} tries at "
            f"{percent(each)}. The mean is {decimal(outcomes.mean())}.",
        )
        return View(answer, distribution_table(outcomes, "Successes", wanted.value), steps)

    lead, *rest = inputs.values()
    return Panel(
        solve, {**inputs, "tries": tries, "wanted": wanted}, [lead, tries, wanted], after=rest
    )


def distribution_table(
    outcomes: odds.Distribution[int], title: str, marked: int | None = None
) -> Markup:
    """Bars and figures. Many outcomes are grouped, with the unlikely ones in the end rows."""
    values, weights = sorted(outcomes), outcomes.weights
    starts = values
    if len(values) > _MOST_ROWS:
        faint = max(weights.values()) // 300
        likely = [value for value in values if weights[value] > faint]
        width = (likely[-1] - likely[0]) // _MOST_ROWS + 1
        starts = [values[0], *range(likely[0] + width, likely[-1] + 1, width)]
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
    plot, here = Plot(x, PERCENT), [curve.chance_at(at) for curve in curves]
    columns = [_points(curve.chance_at, x) for curve in curves]
    lines = [_line(curve.chance_at, plot, series) for series, curve in enumerate(curves)]
    markers = [plot.marker(at, float(100 * chance)) for chance in here if at <= x.high]
    readings = [
        f"{curve.name} {percent(chance)}" for curve, chance in zip(curves, here, strict=True)
    ]
    picture = plot.draw(f"Chance against {x.title}. A table follows.", lines, markers)
    rows: list[list[Content]] = [
        [number(tick), *(percent(curve.chance_at(tick)) for curve in curves)] for tick in x.ticks()
    ]
    names = [curve.name for curve in curves]
    csv_text = _csv(x.title, tuple(names), tuple(columns))
    return View(
        headline(f"At {x.title} {number(at)}", ", ".join(readings) + "."),
        join(picture, line_legend(dict(enumerate(names)))),
        tables=join(
            table(f"Chance by {x.title}", [x.title, *names], rows, cls="tight named"),
            tag("p", download_link("Download as CSV", "chances.csv", csv_text)),
        ),
    )


class CurvesPanel(Panel):
    prepared = False  # every stop would carry the whole CSV file


def average(value: Fraction, noun: str) -> str:
    return count(1, noun) if value == 1 else f"{decimal(value)} {noun}s"


@lru_cache(maxsize=32)
def _points(chance_at: Callable[[int], Fraction], x: Axis) -> tuple[tuple[int, float], ...]:
    return tuple((value, float(100 * chance_at(value))) for value in x.samples())


@lru_cache(maxsize=32)
def _line(chance_at: Callable[[int], Fraction], plot: Plot, series: int) -> Markup:
    return plot.line(_points(chance_at, plot.x), series)


@lru_cache(maxsize=4)
def _csv(scale: str, names: Sequence[str], columns: Sequence[Sequence[tuple[int, float]]]) -> str:
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    # Our own words come first, so that no spreadsheet takes a name for a formula or a date.
    writer.writerow([scale, *(f"Chance in % for {name}" for name in names)])
    writer.writerows([row[0][0], *(y for _, y in row)] for row in zip(*columns, strict=True))
    return "\ufeff" + text.getvalue()  # Excel needs the BOM to read UTF-8
