"""Inputs that take a table's own weapons and armor by name."""

from typing import Any

import ipywidgets as widgets

from aeious import Label, Ruleset, Step
from aeious.altreal import Attack, Defence
from aeious.core.errors import read_number
from aeious.settings.fight_content import Armor, Weapon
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

    def item(self) -> Weapon | Armor | None:
        return gear_named(self.value, self._stock)

    def read(self) -> int:
        item = self.item()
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


def armed_with(
    attack: Attack, box: widgets.Widget, rules: Ruleset, condition: str = ""
) -> tuple[Attack, list[Step]]:
    """With the dice and effects of the weapon that the box names, and the steps that say so."""
    weapon = box.item() if isinstance(box, _GearBox) else None
    if not (weapon or condition):
        return attack, []
    from aeious_widgets.altreal.affected import armed  # only house rules need the fights

    return armed(attack, weapon, condition, rules)


def guarded_with(
    defence: Defence, box: widgets.Widget, rules: Ruleset, condition: str = ""
) -> tuple[Defence, list[Step]]:
    armor = box.item() if isinstance(box, _GearBox) else None
    if not (armor or condition):
        return defence, []
    from aeious_widgets.altreal.affected import guarded

    return guarded(defence, armor, condition, rules)


def armor_effects(*boxes: widgets.Widget) -> list[str]:
    """In words, for an answer that counts only what the armor stops."""
    named = (box.item() for box in boxes if isinstance(box, _GearBox))
    return [f"{one.name} ({one.in_words()})" for one in named if one and one.effects]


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
