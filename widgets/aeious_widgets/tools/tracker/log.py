"""What has happened in a fight: the last action's dice, and the log a page at a time."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from aeious.fights import Fight
from aeious.fights.engine.entries import Entry
from aeious_widgets.kit.html_pieces import badge, working
from aeious_widgets.kit.inputs import button, fold, row
from aeious_widgets.kit.roll_box import D100
from aeious_widgets.kit.roll_pictures import two_dice
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.tree import name_controls, set_shown
from aeious_widgets.tools.tracker.asked_dice import Throw

_PAGE = 12
_DICE_SHOWN = 2


def dice_of(thrown: Iterable[Throw]) -> Markup:
    """The first d100 rolls of an action. Its working tells them all."""
    rolls = [(one.name, one.shown) for one in thrown if one.dice == D100]
    return join(
        tag("span", two_dice(roll), tag("small", name), cls="thrown", aria_hidden="true")
        for name, roll in rolls[:_DICE_SHOWN]
    )


def working_of(entry: Entry[Any, Any]) -> Markup:
    """It may scroll, so the keyboard must be able to reach it."""
    if not (steps := entry.working):
        return join()
    return tag("div", working(steps), cls="steps", tabindex=0, role="group", aria_label="Working")


class Log:
    def __init__(self) -> None:
        self._lines, self._skip = widgets.HTML(), 0
        self._latest: Entry[Any, Any] | None = None
        self._earlier = button("Earlier", partial(self._turn, _PAGE))
        self._later = button("Later", partial(self._turn, -_PAGE))
        name_controls({"earlier": self._earlier, "later": self._later})
        self._paging = row(self._earlier, self._later)
        self.form = fold("The log", self._lines, self._paging)

    def show(self, fight: Fight[Any, Any]) -> None:
        if fight.latest is not self._latest:
            self._fight, self._latest = fight, fight.latest
            self._turn(-self._skip)

    def _turn(self, by: int) -> None:
        self._skip += by
        entries = self._fight.log(_PAGE, self._skip)
        lines = join(map(_line, reversed(entries)))
        self._lines.value = tag("ol", lines, reversed=True, start=entries[-1].place + 1, cls="log")
        self._earlier.disabled = entries[0].place == 0
        self._later.disabled = self._skip == 0
        set_shown(self._paging, self._fight.latest.place >= _PAGE)


@lru_cache(maxsize=2 * _PAGE)
def _line(entry: Entry[Any, Any]) -> Markup:
    steps = [join(step.text, badge(step.label), " ") for step in entry.working]
    return tag("li", entry.text, tag("small", steps) if steps else None)
