"""What a calculator remembers that no control shows, such as the row that was picked."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets
from traitlets import Int, Unicode

from aeious.core.errors import read_number
from aeious_widgets.live.marks import marks


class State(widgets.Widget):
    """Text under a key, as a control's value is. Put it among a box's children: it is never drawn.

    Scripts can set it, as can a <button> with its `data-key` and a `value`. It outlives a restart
    of Python. If it is `in_link`, share links carry it too, and set it in its turn among the
    controls.
    """

    value = Unicode()
    disabled = False

    def __init__(self, name: str, *, in_link: bool) -> None:
        super().__init__()
        marks(self).name, marks(self).in_link = name, in_link

    def read(self, text: str) -> object:
        """The value that this text stands for. A RulesError refuses it."""
        return text


class NumberState(State):
    """A whole number from `low` to `high`, which starts at `low`."""

    value = Int()  # type: ignore[assignment]

    def __init__(self, name: str, low: int, high: int, *, in_link: bool) -> None:
        super().__init__(name, in_link=in_link)
        self.value, self._title, self.low, self.high = low, name.capitalize(), low, high

    def read(self, text: str) -> int:
        return read_number(text, self._title, self.low, self.high)


@contextmanager
def unheard(control: widgets.Widget, observer: Callable[[Any], object]) -> Iterator[None]:
    """Lets a calculator set its own control, without the observer that is there for the reader."""
    control.unobserve(observer, "value")
    try:
        yield
    finally:
        control.observe(observer, "value")
