"""The small parts of a tool's forms."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from aeious import RulesError
from aeious_widgets.kit.inputs import digits_box, number_in
from aeious_widgets.live.controls import RichButton
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.tree import name_controls, set_shown


def section(
    name: str, controls: Mapping[str, widgets.Widget], *layout: widgets.Widget
) -> widgets.VBox:
    """A named group of controls, which stay out of links. Enter presses its primary button."""
    box = widgets.VBox(layout, **css("submits"))
    name_controls(controls, in_link=False)
    name_controls({name: box})
    return box


def offer(
    choice: widgets.Widget, options: Sequence[tuple[str, Any]], prefer: object = None
) -> None:
    """Give a choice new options. It keeps its value where it can, unless `prefer` names another."""
    values = [value for _, value in options]
    wanted = next((one for one in (prefer, choice.value) if one in values), None)
    if tuple(choice.options) != tuple(options):
        choice.options = tuple(options)
    if values:
        choice.value = values[0] if wanted is None else wanted


def number_field(description: str, *, signed: bool = False, hint: str = "") -> widgets.Text:
    """Read only when an action is played, so that a refused number can leave no old one behind."""
    if signed:  # a phone's keypad has no minus
        return widgets.Text(description=description, placeholder=hint)
    return digits_box(description, hint=hint)


def needed_in(box: widgets.Text) -> int:
    if (found := number_in(box)) is None:
        raise RulesError(f"{box.description} needs a number.")
    return found


def numbers_in(boxes: Mapping[str, widgets.Text]) -> dict[str, Any]:
    """Those that are not blank."""
    numbers = {name: number_in(box) for name, box in boxes.items()}
    return {name: number for name, number in numbers.items() if number is not None}


class ButtonList(widgets.HBox):
    """A button for each of a changing list of things. The buttons are used again."""

    def __init__(self, name: str, pressed: Callable[[int], object]) -> None:
        super().__init__(**css("button-list"))
        self._pressed = pressed
        self._made: list[RichButton] = []
        name_controls({name: self})

    def show(self, lines: Sequence[tuple[str, str]]) -> None:
        """Each line is a name and a remark."""
        for place in range(len(self._made), len(lines)):
            self._made.append(rich_button(str(place), partial(self._pressed, place)))
        for made, line in zip(self._made, lines, strict=False):
            made.content = _two_lines(*line)
        self.children = self._made[: len(lines)]
        set_shown(self, bool(lines))


def rich_button(name: str, action: Callable[[], object], *classes: str) -> RichButton:
    made = RichButton(**css(*classes))
    made.on_click(lambda _: action())
    name_controls({name: made})
    return made


def advice(text: str) -> widgets.HTML:
    return widgets.HTML(tag("p", text, cls="advice"))


@lru_cache(maxsize=256, typed=True)
def _two_lines(name: str, remark: str) -> Markup:
    return join(name, " ", tag("small", remark))


def clear(*groups: Mapping[str, widgets.Widget]) -> None:
    for group in groups:
        for box in group.values():
            box.value = ""
