"""Options that hold for one action, and are cleared by any."""

from typing import Any, TypeVar

import ipywidgets as widgets

from aeious_widgets.kit.inputs import number_in

Control = TypeVar("Control", bound=widgets.Widget)


class OneOffs:
    def __init__(self) -> None:
        self._usual: dict[widgets.Widget, object] = {}

    def option(self, control: Control) -> Control:
        self._usual[control] = control.value
        return control

    def read(self, **controls: widgets.Widget) -> dict[str, Any]:
        """Their values, with text read as a number and blanks left out."""
        values = {
            name: number_in(one) if isinstance(one, widgets.Text) else one.value
            for name, one in controls.items()
        }
        return {name: value for name, value in values.items() if value is not None}

    def clear(self) -> None:
        for control, usual in self._usual.items():
            if control.value != usual:
                control.value = usual
