"""What a character record lists beside its stats: Skills, powers and weapons."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from aeious.checks import Kind
from aeious.core.errors import LARGEST, PlainInts, RulesError, quoted, whole
from aeious.core.stats import stat
from aeious.period import Speed

LONGEST_NAME = 80

Ability = TypeVar("Ability")


def picked(listed: Sequence[Ability], index: int, owner: str, noun: str) -> Ability:
    if not 0 <= whole(index, f"The {noun}'s number") < len(listed):
        raise RulesError(f"{owner} has no {noun} number {quoted(index)}.")
    return listed[index]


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


@dataclass(frozen=True)
class Knack(PlainInts):
    """An AltReal skill or spell."""

    name: str = stat("", "Skill", high=LONGEST_NAME)
    sc: int = stat(0, "SC")


@dataclass(frozen=True)
class Arm(PlainInts):
    """An AltReal weapon, with its bearer's SC in it."""

    name: str = stat("", "Weapon", high=LONGEST_NAME)
    sc: int = stat(0, "SC")
    weapon: int = stat(0, "Weapon base")
    quality: int = stat(0, "Quality", low=-LARGEST)
