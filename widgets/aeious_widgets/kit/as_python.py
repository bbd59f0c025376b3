"""The button that shows a calculator's answer as Python."""

from collections.abc import Callable, Sequence

import ipywidgets as widgets

from aeious_widgets.kit.python_lines import Line
from aeious_widgets.live.controls import RichButton
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import tag
from aeious_widgets.live.runnable import runnable
from aeious_widgets.live.state import NumberState
from aeious_widgets.live.tree import Detail, name_controls

_DOWNLOAD = tag("button", "Download as a notebook", type="button", data_download_lines=True)


class AsPython(widgets.VBox):
    """Call `refresh` whenever the answer changes. `lines` is asked only while they are on show."""

    def __init__(self, lines: Callable[[], Sequence[Line]]) -> None:
        self._lines, self._code = lines, Detail()
        self._is_open = NumberState("python-open", 0, 1, in_link=False)
        self._button = RichButton(description="Show as Python", pressed=False)
        name_controls({"python": self._button})
        super().__init__([self._button, self._is_open, self._code], **css("as-python"))
        self._button.on_click(self._toggle)
        self._is_open.observe(self.refresh, "value")

    def refresh(self, _: object = None) -> None:
        self._button.pressed = bool(self._is_open.value)
        self._code.value = ""
        if self._is_open.value and (lines := self._lines()):
            from aeious_widgets.kit.python_spelling import python_of  # most readers never ask

            self._code.value = runnable(python_of(lines), _DOWNLOAD)

    def _toggle(self, _: object) -> None:
        self._is_open.value = 1 - self._is_open.value
