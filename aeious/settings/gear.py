"""A table's own weapons and armor, looked up by name."""

from collections.abc import Sequence

from aeious.core.errors import known, spelt_number
from aeious.settings.fight_content import Armor, Weapon

Stock = Sequence[Weapon | Armor]


def gear_named(typed: str, stock: Stock) -> Weapon | Armor | None:
    """None if there is nothing to name, or `typed` is meant as a number. A slip is refused."""
    name = " ".join(typed.split())
    if not stock or not any(map(str.isalpha, name)):
        return None
    if item := gear_called(name, stock):
        return item
    if spelt_number(name, stock[0].called) is None:  # as 1e2 is
        known(name, [item.name for item in stock], stock[0].called.lower())
    return None


def gear_called(name: str, stock: Stock) -> Weapon | Armor | None:
    """For a name that may also be anybody's own."""
    wanted = _plain(" ".join(name.split()))
    return next((item for item in stock if _plain(item.name) == wanted), None)


def _plain(name: str) -> str:
    # A phone curls an apostrophe by itself.
    return name.casefold().replace("’", "'")
