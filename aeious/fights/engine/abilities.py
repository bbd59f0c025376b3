"""What a character record lists beside its stats: Skills, powers and weapons."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from aeious.checks import Kind
from aeious.core.dice import Amount, read_amount
from aeious.core.errors import LARGEST, PlainInts, RulesError, quoted, whole
from aeious.core.stats import stat
from aeious.fights.engine.active_conditions import effects_in
from aeious.period import Speed
from aeious.settings.effects import Effect

LONGEST_NAME = 80
LONGEST_EFFECTS = 200

Ability = TypeVar("Ability")


def picked(listed: Sequence[Ability], index: int, owner: str, noun: str) -> Ability:
    if not 0 <= whole(index, f"The {noun}'s number") < len(listed):
        raise RulesError(f"{owner} has no {noun} number {quoted(index)}.")
    return listed[index]


def aimed_at(name: str, effects: Sequence[Effect], user: int, target: int | None) -> int:
    """The id of whoever a power or a spell is used on."""
    if target is None and not all(effect.on_self for effect in effects):
        raise RulesError(f"Choose whom to use {name} on. It can be whoever uses it.")
    return user if target is None else target


def effects_stat(game: str, title: str = "Effects") -> str:
    """Spelt as in the house rules: "{bleed 1} {sc -10 for 2 turns}"."""
    check = partial(effects_in, game=game)
    return stat("", title, high=LONGEST_EFFECTS, after_notes=True, check=check)


def dice_stat() -> str:
    """Such as "2d8+1". They are rolled for each hit, and added to the weapon's base."""
    return stat("", "Weapon dice", high=LONGEST_NAME, after_notes=True, check=weapon_dice)


def weapon_dice(typed: str) -> Amount | None:
    if not typed.strip():
        return None
    amount = read_amount(typed, "Weapon dice")
    if amount.dice <= 0 or amount.lowest < 0:
        raise RulesError(
            f"Weapon dice must be dice that come to 0 or more, such as 2d8, not {quoted(typed)}."
        )
    return amount


@dataclass(frozen=True)
class Skill(PlainInts):
    """An AEIOUS Skill. Whatever is left unnamed still has its share of the levels."""

    name: str = stat("", "Skill", high=LONGEST_NAME)
    level: int = stat(0, "Level")
    aptitudes: tuple[str, ...] = stat((), "Aptitudes", high=LONGEST_NAME)
    """Apart from the specialisation."""
    specialisation: str = stat("", "Specialisation", high=LONGEST_NAME)
    forte: str = stat("", "Forte", high=LONGEST_NAME)
    other_fortes: tuple[str, ...] = stat((), "Other fortes", high=LONGEST_NAME)


@dataclass(frozen=True)
class KnownPower(PlainInts):
    name: str = stat("", "Power", high=LONGEST_NAME)
    kind: Kind = stat(Kind.SEQURA, "Kind")
    level: int = stat(0, "Level")
    speed: Speed = stat(Speed.FULL, "Speed")
    racial: bool = stat(False, "Racial")
    sequra_cost: int = stat(0, "A Sequra's cost")
    """The rules price the other kinds."""
    stays_on: bool = stat(False, "It stays on")
    effects: str = effects_stat("aeious")


@dataclass(frozen=True)
class Knack(PlainInts):
    """An AltReal skill or spell."""

    name: str = stat("", "Skill", high=LONGEST_NAME)
    sc: int = stat(0, "SC")
    effects: str = effects_stat("altreal")


@dataclass(frozen=True)
class Arm(PlainInts):
    """An AltReal weapon, with its bearer's SC in it."""

    name: str = stat("", "Weapon", high=LONGEST_NAME)
    sc: int = stat(0, "SC")
    weapon: int = stat(0, "Weapon base")
    quality: int = stat(0, "Quality", low=-LARGEST)
    dice: str = dice_stat()
    effects: str = effects_stat("altreal")
