"""Line and area plots, as SVG. Lines differ in their dashes as well as their colour."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from aeious.core.working import number
from aeious_widgets.kit.roll_pictures import svg
from aeious_widgets.live.markup import Content, join, tag

Point = tuple[float, float]

STYLES = 5
"""How many lines can be told apart."""

_WIDTH, _HEIGHT = 340, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 322, 22, 184


@dataclass(frozen=True)
class Axis:
    title: str
    low: int
    high: int

    def place(self, value: float) -> float:
        """How far along a value is, from 0 to 1."""
        return min(1, max(0, (value - self.low) / max(1, self.high - self.low)))

    def ticks(self) -> range:
        rough = max(1, (self.high - self.low) / 5)
        power = 10 ** int(math.log10(rough))
        step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
        return range(-(-self.low // step) * step, self.high + 1, step)

    def samples(self, most: int = 150) -> list[int]:
        """Whole values from end to end, close enough to draw a curve through."""
        return [*range(self.low, self.high, max(1, (self.high - self.low) // most)), self.high]


@dataclass(frozen=True)
class Plot:
    x: Axis
    y: Axis

    def at(self, x: float, y: float) -> tuple[int, int]:
        across, up = self.x.place(x) * (_RIGHT - _LEFT), self.y.place(y) * (_BOTTOM - _TOP)
        return round(_LEFT + across), round(_BOTTOM - up)

    def line(self, points: Iterable[Point], series: int) -> Markup:
        return tag("path", d=self._path(points), cls=f"series series-{series % STYLES}")

    def area(self, points: Sequence[Point], style: str) -> Markup:
        outline = [(points[0][0], self.y.low), *points, (points[-1][0], self.y.low)]
        return tag("path", d=self._path(outline), cls=f"band {style}")

    def band(self, upper: Sequence[Point], lower: Sequence[Point], style: str) -> Markup:
        outline = self._path(upper) + self._path(reversed(lower)).replace("M", "L")
        return tag("path", d=outline, cls=f"band {style}")

    def marker(self, x: float, y: float) -> Markup:
        across, up = self.at(x, y)
        upright = tag("path", d=f"M{across} {_TOP}V{_BOTTOM}", cls="marker")
        return join(upright, tag("circle", cx=across, cy=up, r=4.5, cls="marker"))

    def draw(self, description: str, *shapes: Content) -> Markup:
        return svg(description, _WIDTH, _HEIGHT, _axes(self), *shapes, cls="plot")

    def _path(self, points: Iterable[Point]) -> str:
        places = [self.at(*point) for point in points]
        corners = [
            f"{x} {y}"
            for n, (x, y) in enumerate(places)
            if n in (0, len(places) - 1) or not places[n - 1][1] == y == places[n + 1][1]
        ]
        return "M" + "L".join(corners)


def line_legend(names: Mapping[int, str]) -> Markup:
    """Each line's name, by its series."""
    entries = [
        tag("li", tag("svg", _swatch(place), viewBox="0 0 26 8", aria_hidden="true"), name)
        for place, name in names.items()
    ]
    return tag("ul", entries, cls="legend")


def _swatch(series: int) -> Markup:
    return tag("path", d="M0 4H26", cls=f"series series-{series % STYLES}")


@lru_cache(maxsize=32)
def _axes(plot: Plot) -> Markup:
    across = {plot.at(tick, 0)[0]: tick for tick in plot.x.ticks()}
    up = {plot.at(0, tick)[1]: tick for tick in plot.y.ticks()}
    return tag(
        "g",
        tag("path", d="".join(f"M{_LEFT} {y}H{_RIGHT}" for y in up)),
        [tag("text", _short(tick), x=x, y=_BOTTOM + 15) for x, tick in across.items()],
        [tag("text", _short(tick), x=_LEFT - 5, y=y + 4, cls="end") for y, tick in up.items()],
        tag("text", plot.x.title, x=(_LEFT + _RIGHT) // 2, y=_HEIGHT - 4),
        tag("text", plot.y.title, x=4, y=11, cls="start"),
        cls="axes",
    )


def _short(tick: int) -> str:
    return f"{tick / 1000:g}k" if tick >= 100_000 else number(tick)
