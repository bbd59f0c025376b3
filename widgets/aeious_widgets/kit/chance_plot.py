"""The book's line plot, for a notebook's own figures."""

import math
from collections.abc import Mapping

from aeious.core.errors import RulesError, quoted, whole
from aeious.odds.tries import Chance, valid_chance
from aeious_widgets.kit.line_plots import STYLES, Axis, Plot, line_legend
from aeious_widgets.kit.printed import Printed


def chance_plot(lines: Mapping[str, Mapping[int, Chance]], across: str = "") -> Printed:
    """A line for each name, from whole numbers to chances. A distribution is such a line."""
    if not (hasattr(lines, "items") and 1 <= len(lines) <= STYLES):
        raise RulesError(f"A plot takes from 1 to {STYLES} lines by name, not {quoted(lines)}.")
    curves = [_points(name, line) for name, line in lines.items()]
    xs, ys = zip(*(point for curve in curves for point in curve), strict=True)
    top = 10 * math.ceil(max(ys) / 10) or 100
    plot = Plot(Axis(across, min(xs), max(xs)), Axis("Chance, %", 0, top))
    names = [str(name) for name in lines]
    summary = f"A plot of chance{f' by {across}' if across else ''}: {', '.join(names)}"
    # A line of one point has no length, so it needs a mark.
    shapes = [
        plot.line(curve, series) if len(curve) > 1 else plot.marker(*curve[0])
        for series, curve in enumerate(curves)
    ]
    return Printed(summary, [plot.draw(summary, shapes), line_legend(dict(enumerate(names)))])


def _points(name: str, line: Mapping[int, Chance]) -> list[tuple[int, float]]:
    if not (hasattr(line, "items") and len(line)):
        raise RulesError(f"Line {quoted(name)} must map numbers to chances, not {quoted(line)}.")
    return sorted(
        (whole(x, "A place along a plot"), float(100 * valid_chance(chance)))
        for x, chance in line.items()
    )
