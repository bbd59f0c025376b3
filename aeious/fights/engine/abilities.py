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

CHART, DAMAGE = "chart#what-the-grades-mean", "action#the-outcome-steps-8-to-10"
GEAR = "action#conditions-and-tables-of-your-own"
EFFECTS = {"aeious": "combat#conditions-and-tables-of-your-own", "altreal": GEAR}
_ACTIVATION, _COST = "powers#the-activation-check", "powers#paying-in-chions"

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
    means = "What else it does when it succeeds. A House rule."
    return stat(
        "",
        title,
        high=LONGEST_EFFECTS,
        after_notes=True,
        check=check,
        means=means,
        rule=EFFECTS[game],
    )


def dice_stat() -> str:
    means = "Dice such as 2d8, added to the base on each hit. A House rule."
    return stat(
        "",
        "Weapon dice",
        high=LONGEST_NAME,
        after_notes=True,
        check=weapon_dice,
        means=means,
        rule=GEAR,
    )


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

    name: str = stat(
        "",
        "Skill",
        high=LONGEST_NAME,
        means="A broad field, such as ATHLETICS.",
        rule="skills#aptitudes",
    )
    level: int = stat(
        0, "Level", means="It is shared out among the aptitudes.", rule="skills#aptitudes"
    )
    aptitudes: tuple[str, ...] = stat(
        (),
        "Aptitudes",
        high=LONGEST_NAME,
        means="The parts of the Skill that you roll, such as Swimming.",
        rule="skills#aptitudes",
    )
    """Apart from the specialisation."""
    specialisation: str = stat(
        "",
        "Specialisation",
        high=LONGEST_NAME,
        means="One aptitude that takes a larger share, if you want one.",
        rule="skills#a-specialisation",
    )
    forte: str = stat(
        "",
        "Forte",
        high=LONGEST_NAME,
        means="The part of your specialisation that you do best.",
        rule="skills#a-forte",
    )
    other_fortes: tuple[str, ...] = stat(
        (),
        "Other fortes",
        high=LONGEST_NAME,
        means="The other parts of your specialisation.",
        rule="skills#a-forte",
    )


@dataclass(frozen=True)
class KnownPower(PlainInts):
    name: str = stat("", "Power", high=LONGEST_NAME, means="What you call it.", rule=_ACTIVATION)
    kind: Kind = stat(
        Kind.SEQURA,
        "Kind",
        means="It decides how hard the power is to use, and what it costs.",
        rule=_ACTIVATION,
    )
    level: int = stat(
        0, "Level", means="The higher it is, the more often the power works.", rule=_ACTIVATION
    )
    speed: Speed = stat(
        Speed.FULL,
        "Speed",
        means="The sort of action that it takes. Only a Full one spends a slot.",
        rule="powers#how-long-it-takes-and-what-failure-means",
    )
    racial: bool = stat(
        False, "Racial", means="A power of your race has its own price in Chions.", rule=_COST
    )
    sequra_cost: int = stat(
        0, "A Sequra's cost", means="In Chions. The rules price the other kinds.", rule=_COST
    )
    stays_on: bool = stat(
        False,
        "It stays on",
        means="It lasts until you turn it off.",
        rule="powers#turning-a-power-off",
    )
    effects: str = effects_stat("aeious")


@dataclass(frozen=True)
class Knack(PlainInts):
    """An AltReal skill or spell."""

    name: str = stat(
        "",
        "Skill",
        high=LONGEST_NAME,
        means="A skill or a spell, such as Climbing.",
        rule="action#the-ten-steps",
    )
    sc: int = stat(0, "SC", means="Success Chance: how good you are at it.", rule=CHART)
    effects: str = effects_stat("altreal")


@dataclass(frozen=True)
class Arm(PlainInts):
    """An AltReal weapon, with its bearer's SC in it."""

    name: str = stat(
        "",
        "Weapon",
        high=LONGEST_NAME,
        means="One from your house rules fills in its numbers.",
        rule=GEAR,
    )
    sc: int = stat(0, "SC", means="Success Chance: how well you attack with it.", rule=CHART)
    weapon: int = stat(0, "Weapon base", means="The damage that it starts from.", rule=DAMAGE)
    quality: int = stat(
        0, "Quality", low=-LARGEST, means="How well it is made. It adds to the base.", rule=DAMAGE
    )
    dice: str = dice_stat()
    effects: str = effects_stat("altreal")
