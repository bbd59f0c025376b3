"""The parts of a tracker's forms."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets

from aeious import RulesError
from aeious.dice import read_roll
from aeious.fights import Dice
from aeious.fights.scene import Combatant
from aeious.fights.stats import Stat
from aeious_widgets.kit.inputs import DICE, digits_box, number_in, row
from aeious_widgets.live.tree import name_controls


def section(
    name: str, controls: Mapping[str, widgets.Widget], *layout: widgets.Widget
) -> widgets.VBox:
    """A named group of controls, which stay out of links. Enter presses its primary button."""
    box = widgets.VBox(layout, _dom_classes=("submits",))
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


def named(combatants: Iterable[Combatant]) -> list[tuple[str, int]]:
    return [(one.label, one.id) for one in combatants]


def chosen(choice: widgets.Widget) -> int:
    if choice.value is None:
        raise RulesError("Add more combatants first, or load the example.")
    return int(choice.value)


class TypedDice:
    """Boxes for physical dice. Whatever is left blank is rolled here."""

    def __init__(self, **descriptions: str) -> None:
        self.boxes = {
            name: digits_box(description, hint="auto") for name, description in descriptions.items()
        }
        self.named = {f"{name.lower()}_roll": box for name, box in self.boxes.items()}

    def read(self) -> Dice:
        typed = {
            name: read_roll(box.value) for name, box in self.boxes.items() if box.value.strip()
        }
        return Dice(typed, DICE)


class Amounts:
    """Boxes for numbers that are usually left blank."""

    def __init__(self, *, signed: Collection[str] = (), **descriptions: str) -> None:
        """`signed` names those that may be negative, since a phone's keypad has no minus."""
        self.named = {
            name: widgets.Text(description=text) if name in signed else digits_box(text)
            for name, text in descriptions.items()
        }

    def row(self) -> widgets.HBox:
        return row(*self.named.values())

    def read(self) -> dict[str, Any]:
        numbers = {name: number_in(box) for name, box in self.named.items()}
        return {name: number for name, number in numbers.items() if number is not None}


class StatsForm:
    """A box for each stat that the GM can set."""

    def __init__(self, stats: Mapping[str, Stat]) -> None:
        self._stats = {
            name: stat for name, stat in stats.items() if stat.editable and not stat.is_list
        }
        self.named = {name: _box(stat) for name, stat in self._stats.items()}
        self._shown: object = None

    def show(self, record: object, *, afresh: bool = False) -> None:
        """Half-typed changes survive unless the stat itself has changed."""
        for name, box in self.named.items():
            value = getattr(record, name)
            if afresh or self._shown is None or getattr(self._shown, name) != value:
                box.value = "" if value is None else str(value)
        self._shown = record

    def read(self) -> dict[str, Any]:
        return {name: stat.read(self.named[name].value) for name, stat in self._stats.items()}


def clear(*groups: Mapping[str, widgets.Widget]) -> None:
    for group in groups:
        for box in group.values():
            box.value = ""


def _box(stat: Stat) -> widgets.Text:
    if stat.kind is str or stat.low < 0:  # a phone's keypad has no minus
        return widgets.Text(description=stat.title, _dom_classes=("words",) * (stat.kind is str))
    return digits_box(stat.title, hint="none" if stat.optional else "")
