"""A roster's weapons and armor: the table's own by name, and damage that is dice.

Beside a stat that gear can give, such as `weapon`, a combatant has `weapon_name`, and may have
`weapon_dice`.
"""

import re
from collections.abc import Mapping
from typing import Any

from aeious.core.dice import squeezed
from aeious.core.stats import Stat, means_nothing
from aeious.fights.engine.abilities import LONGEST_NAME
from aeious.settings.fight_content import Armor, Weapon
from aeious.settings.gear import Stock, gear_called, gear_named


def dice_in(cell: str, stat: str, stats: Mapping[str, Stat]) -> dict[str, Any]:
    """The stats that a cell such as "2d8+1" gives, if it is dice and its column takes them."""
    dice, typed = f"{stat}_dice", squeezed(cell)
    if dice in stats and re.fullmatch(r"\d*d[\d%][\d+-]*", typed):
        return {stat: 0, dice: stats[dice].read(cell) and typed}
    return {}


def given_by(item: Weapon | Armor, stat: str) -> dict[str, Any]:
    if isinstance(item, Armor):
        return {stat: item.stops}
    damage = item.damage
    return {
        stat: 0 if damage.dice else damage.plus,
        f"{stat}_dice": str(damage) if damage.dice else "",
    }


def with_named_gear(values: Mapping[str, Any], gear: Mapping[str, Stock]) -> dict[str, Any]:
    """Gear in a column of names gives its numbers, unless the row has its own."""
    found = dict(values)
    for stat, stock in gear.items():
        item = gear_called(values.get(f"{stat}_name", ""), stock)
        if item and values.keys().isdisjoint((stat, f"{stat}_dice")):
            found |= given_by(item, stat)
    return found


def gear_typed(
    box: str, text: str, now: Mapping[str, Any], gear: Mapping[str, Stock]
) -> dict[str, Any]:
    """The stats that a form's box sets, if its text names gear. `now` is what the form shows."""
    found: dict[str, Any] = {}
    for stat in gear.keys() & now.keys():
        found |= _typed_for(stat, gear[stat], box, text, now)
    return found


def _typed_for(
    stat: str, stock: Stock, box: str, text: str, now: Mapping[str, Any]
) -> dict[str, Any]:
    # An entry of a list, such as another weapon, has plain `name` and `dice`.
    prefix = f"{stat}_" if f"{stat}_name" in now else ""
    name, boxes = f"{prefix}name", {stat: stat, f"{stat}_dice": f"{prefix}dice"}

    def numbers(item: Weapon | Armor) -> dict[str, Any]:
        return {boxes[key]: value for key, value in given_by(item, stat).items()}

    item = None
    if box == stat and not means_nothing(text):
        item = gear_named(text, stock)
    elif box == name and (item := gear_called(text, stock)):
        shown, last = {key: now[key] for key in numbers(item)}, gear_called(now[name], stock)
        if any(shown.values()) and not (last and shown == numbers(last)):
            return {}  # a new name leaves alone the numbers that the reader gave
    return {name: item.name[:LONGEST_NAME], **numbers(item)} if item else {}
