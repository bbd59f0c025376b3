"""The controls that calculators share."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from random import Random
from typing import Any

import ipywidgets as widgets
from traitlets import Int, Unicode, link

from aeious import RulesError
from aeious.core.dice import ROLLS, read_roll, roll_d100, show_roll
from aeious.core.errors import LARGEST, read_number
from aeious_widgets.kit.roll_pictures import two_dice
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.tree import name_controls

DICE = Random()

# Fine where one level matters and coarse where only hundreds do.
LEVEL_STOPS = (
    *range(0, 100, 1),
    *range(100, 500, 10),
    *range(500, 1500, 25),
    *range(1500, 5000, 100),
    *range(5000, 12_001, 250),
)


def slider(description: str, value: int, low: int, high: int, step: int = 1) -> widgets.IntSlider:
    """For a number that cannot lie outside these ends. Any other takes an `open_slider`."""
    low, high = min(low, value), max(high, value)
    return widgets.IntSlider(value, low, high, step, description=description)


def number_box(
    description: str, value: int = 0, low: int = 0, high: int = LARGEST
) -> widgets.BoundedIntText:
    return widgets.BoundedIntText(value, low, high, description=description)


def switch(description: str, value: bool = False) -> widgets.Checkbox:
    return widgets.Checkbox(value, description=description, indent=False)


def pick(description: str, options: Iterable[Any], value: object = None) -> widgets.ToggleButtons:
    """A few options, all in view. Each is a value or a (label, value) pair."""
    return _chosen(widgets.ToggleButtons(options=list(options), description=description), value)


def menu(description: str, options: Iterable[Any], value: object = None) -> widgets.Dropdown:
    return _chosen(widgets.Dropdown(options=list(options), description=description), value)


def button(description: str, action: Callable[[], object], style: str = "") -> widgets.Button:
    made = widgets.Button(description=description, button_style=style)
    made.on_click(lambda _: action())
    return made


def row(*children: widgets.Widget) -> widgets.HBox:
    """Controls side by side, wrapping on a narrow screen."""
    return widgets.HBox(children, **css("wrapping"))


def fold(title: str, *children: widgets.Widget, opened: bool = False) -> widgets.Accordion:
    made = widgets.Accordion([widgets.VBox(children)], titles=[title])
    made.selected_index = 0 if opened else None
    return made


def digits_box(
    description: str, value: object = "", hint: str = "", ends: tuple[int, int] = (0, LARGEST)
) -> widgets.Text:
    """A box for a number that may be left blank. A phone offers its keypad."""
    box = widgets.Text(str(value), description=description, placeholder=hint, **css("digits"))
    marks(box).ends = ends
    return box


def number_in(box: widgets.Text) -> int | None:
    return read_number(box.value, box.description) if box.value.strip() else None


class LevelInput(widgets.HBox):
    """A level of any size: a slider whose steps widen as it climbs, and a box for the exact one."""

    value = Int()

    def __init__(self, description: str, value: int, stops: Iterable[int] = LEVEL_STOPS) -> None:
        self._stops = sorted({*stops, value})
        self.last_stop = self._stops[-1]
        self._slider = widgets.SelectionSlider(
            options=self._stops, value=value, description=description, readout=False
        )
        box = widgets.IntText(value, description=f"{description}, exact")
        marks(box).quantity = description
        if self._stops[0] >= 0:
            box.add_class("digits")
            marks(box).ends = (0, LARGEST)
        name_controls({"": box})
        name_controls({"slider": self._slider}, in_link=False)
        super().__init__([self._slider, box], value=value, **css("level"))
        link((self, "value"), (box, "value"))
        self._slider.observe(self._take_stop, "value")
        self.observe(self._move_thumb, "value")

    def _place_of_value(self) -> int:
        """Where the thumb stands for the exact level, which may lie between stops or past them."""
        return min(bisect_left(self._stops, self.value), len(self._stops) - 1)

    def _take_stop(self, change: Any) -> None:
        if change.new != self._stops[self._place_of_value()]:  # or the thumb only followed the box
            self.value = change.new

    def _move_thumb(self, _: object) -> None:
        self._slider.index = self._place_of_value()


def open_slider(description: str, value: int, low: int, high: int) -> LevelInput:
    """A slider over the usual values. Its box takes any other, for the rules to judge."""
    return LevelInput(description, value, range(low, high + 1))


def modifier_input(description: str = "Modifier", value: int = 0) -> LevelInput:
    return open_slider(description, value, -100, 100)


class RollInput(widgets.HBox):
    """A roll typed in from physical dice, or made here with two d10 in view."""

    value = Unicode()

    def __init__(
        self, description: str = "Your roll", action: str = "Roll the dice", value: str = ""
    ) -> None:
        box = digits_box(description, hint="01–00", ends=(ROLLS[0], ROLLS[-1]))
        marks(box).is_roll = True
        roller = button(action, self.throw)
        self._dice = widgets.HTML()
        name_controls({"": box, "dice": roller})
        super().__init__([box, roller, self._dice], **css("roll"))
        link((self, "value"), (box, "value"))
        self.observe(self._show_dice, "value")
        self.value = value

    @property
    def roll(self) -> int | None:
        """The roll, or None while there is none."""
        return read_roll(self.value) if self.value.strip() else None

    def throw(self) -> None:
        self.value = show_roll(roll_d100(DICE))

    def _show_dice(self, _: object) -> None:
        try:
            self._dice.value = two_dice(roll) if (roll := self.roll) else ""
        except RulesError:  # the answer says what is wrong
            self._dice.value = ""


def _chosen(choice: widgets.Widget, value: object) -> Any:
    if value is not None:
        choice.value = value
    return choice
