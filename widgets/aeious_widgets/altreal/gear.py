"""Inputs that take a table's own weapons and armor by name."""

from typing import Any

import ipywidgets as widgets

from aeious import Label, Ruleset
from aeious.core.errors import read_number
from aeious.settings.gear import Stock, gear_named
from aeious_widgets.kit.html_pieces import badge
from aeious_widgets.kit.inputs import number_in
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import tag
from aeious_widgets.live.tree import walk

_MOST_HINTED = 12


class _GearBox(widgets.Text):
    def __init__(self, description: str, value: int, stock: Stock) -> None:
        super().__init__(
            str(value),
            description=description,
            placeholder="name or number",
            **css("by-name"),
        )
        self._stock = stock

    def read(self) -> int:
        item = gear_named(self.value, self._stock)
        return item.points if item else read_number(self.value, self.description, 0)


def or_named(number: widgets.Widget, stock: Stock) -> widgets.Widget:
    """The input for a number, or if there is gear to name, a box that takes either."""
    if not stock:
        return number
    description = next(filter(None, (getattr(part, "description", "") for part in walk(number))))
    return _GearBox(description, number.value, stock)


def value_in(control: widgets.Widget) -> Any:
    if isinstance(control, _GearBox):
        return control.read()
    return number_in(control) if isinstance(control, widgets.Text) else control.value


def gear_hint(rules: Ruleset) -> list[widgets.Widget]:
    """A line of the names that can be typed, if there are any."""
    lists = [_listed(stock) for stock in (rules.weapons, rules.armor) if stock]
    if not lists:
        return []
    text = f"You can type a name in place of its number: {'; '.join(lists)}."
    return [widgets.HTML(tag("p", text, badge(Label.HOUSE_RULE), cls="gear-hint"))]


def _listed(stock: Stock) -> str:
    names = ", ".join(f"{item.name} ({item.points:,})" for item in stock[:_MOST_HINTED])
    return names + " and more on the GM screen" * (len(stock) > _MOST_HINTED)
