"""Pictures of rolls, as SVG. Colour comes from the stylesheet and never carries meaning alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from markupsafe import Markup

from aeious.core.dice import ROLLS, faces, show_roll, show_rolls
from aeious_widgets.live.markup import Content, join, tag

_COLUMNS, _WIDE, _HIGH = 10, 32, 22


@dataclass(frozen=True)
class Band:
    """A run of rolls with one result."""

    name: str
    rolls: range
    style: str


def svg(description: str, width: int, height: int, *shapes: Content, cls: str) -> Markup:
    box = f"0 0 {width} {height}"
    return tag("svg", *shapes, viewBox=box, role="img", aria_label=description, cls=cls)


def hundred_rolls(bands: Sequence[Band], roll: int | None = None) -> Markup:
    """All the rolls in a grid, each band as one shape, with a ring around the roll made."""
    bands = [band for band in bands if band.rolls]
    summary = ", ".join(f"{band.name} on {show_rolls(band.rolls)}" for band in bands)
    ring = None
    if roll is not None:
        x, y = _corner(roll)
        ring = tag("rect", x=x, y=y, width=_WIDE, height=_HIGH, rx=4, cls="ring")
    picture = svg(
        f"The 100 rolls: {summary}.",
        _COLUMNS * _WIDE,
        len(ROLLS) // _COLUMNS * _HIGH,
        [tag("path", d=_outline(band.rolls), cls=f"band {band.style}") for band in bands],
        _numbered_grid(),
        ring,
        cls="rolls",
    )
    return join(picture, legend((f"{b.name} {show_rolls(b.rolls)}", b.style) for b in bands))


def legend(entries: Iterable[tuple[str, str]]) -> Markup:
    """Names and their styles. The picture's own description says the same to a screen reader."""
    items = [tag("li", tag("i", cls=style), name) for name, style in entries]
    return tag("ul", items, cls="legend", aria_hidden="true")


def two_dice(roll: int) -> Markup:
    tens, units = faces(roll)
    dice = [
        tag(
            "g",
            tag("path", d="M22 2 42 19 40 30 22 42 4 30 2 19Z"),
            tag("text", face, x=22, y=28),
            transform=f"translate({place * 46})",
        )
        for place, face in enumerate((f"{tens}0", str(units)))
    ]
    return svg(f"Tens die {tens}0, units die {units}", 90, 44, dice, cls="dice")


def _corner(roll: int) -> tuple[int, int]:
    row, column = divmod(roll - 1, _COLUMNS)
    return column * _WIDE, row * _HIGH


def _outline(rolls: range) -> str:
    """One rectangle for each row of the grid that the rolls touch."""
    starts = [roll for roll in rolls if roll == rolls[0] or roll % _COLUMNS == 1]
    path = ""
    for start, following in zip(starts, [*starts[1:], rolls.stop], strict=True):
        (x, y), width = _corner(start), (following - start) * _WIDE
        path += f"M{x} {y}h{width}v{_HIGH}h-{width}z"
    return path


@cache
def _numbered_grid() -> Markup:
    """The lines and numbers, which never change. Each row of numbers is a single element."""
    width, height = _COLUMNS * _WIDE, len(ROLLS) // _COLUMNS * _HIGH
    lines = "".join(f"M{x} 0v{height}" for x in range(_WIDE, width, _WIDE))
    lines += "".join(f"M0 {y}h{width}" for y in range(_HIGH, height, _HIGH))
    digits = " ".join(f"{x + 13} {x + 19}" for x in range(0, width, _WIDE))
    rows = [
        tag("text", map(show_roll, ROLLS[n : n + _COLUMNS]), x=digits, y=_corner(n + 1)[1] + 15)
        for n in range(0, len(ROLLS), _COLUMNS)
    ]
    return tag("g", tag("path", d=lines), rows, cls="grid", aria_hidden="true")
