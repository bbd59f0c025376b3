"""Chances and changes as bars, each with a whisker for its margin. Say the number beside them."""

from collections.abc import Iterable, Mapping

from markupsafe import Markup

from aeious.core.setting import Value
from aeious.fights.forecasting.estimates import roughly
from aeious.settings.changes_in_words import setting_value
from aeious_widgets.kit.html_pieces import table
from aeious_widgets.live.markup import Content, tag

_LEAST_REACH = 0.02
"""So that noise about nothing is never drawn large."""


def chance_bar(share: float, margin: float, mark: float) -> Markup:
    """On a track from 0 to 100%, with an upright line at `mark`."""
    return _gauge(0, share, margin, mark, is_solid=True)


def chance_table(title: str, chances: Mapping[Value, tuple[float, float]], mark: float) -> Markup:
    """Each choice's chance and margin, for a switch or words, which make no curve."""
    rows: list[list[Content]] = [
        [setting_value(value), chance_bar(*chance, mark), roughly(*chance)]
        for value, chance in chances.items()
    ]
    return table(title, ["Choice", "Picture", "The party wins"], rows, cls="bars named gauges")


def change_bar(change: float, margin: float, scale: tuple[float, float]) -> Markup:
    """A loss goes left of the upright line and a gain right. It is hollow if it may be noise."""
    low, high = scale
    zero, end = ((at - low) / (high - low) for at in (0, change))
    return _gauge(zero, end, margin / (high - low), zero, is_solid=abs(change) > margin)


def scale_of(changes: Iterable[tuple[float, float]]) -> tuple[float, float]:
    """The ends that hold 0 and all these changes, each with its margin."""
    ends = [change + way * margin for change, margin in changes for way in (-1, 1)]
    return min([-_LEAST_REACH, *ends]), max([_LEAST_REACH, *ends])


def _gauge(start: float, end: float, margin: float, mark: float, *, is_solid: bool) -> Markup:
    return tag(
        "span",
        _span("solid" if is_solid else "hollow", start, end),
        _span("upright", mark, mark),
        _span("whisker", end - margin, end + margin),
        cls="gauge",
        aria_hidden="true",
    )


def _span(kind: str, *ends: float) -> Markup:
    low, high = sorted(min(1, max(0, end)) for end in ends)
    return tag("i", cls=kind, style=f"left:{low:.1%};width:{high - low:.1%}")
