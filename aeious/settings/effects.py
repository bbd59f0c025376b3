"""An effect: what changes, by how much and for how long. It is data, and never code."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from aeious.core.dice import Amount
from aeious.core.working import count

Titled = dict[str, tuple[str, ...]]

STATS: dict[str, Titled] = {
    "aeious": {
        "slots": ("A#", "action slots", "actions"),
        "offence": ("Offence", "offense", "attack"),
        "defence": ("Defence", "defense"),
        "dodge": ("Dodge",),
        "minuses": ("Attack minuses", "minus"),
        "hits_dealt": ("Hits dealt",),
    },
    "altreal": {
        "iv": ("IV", "initiative", "init"),
        "sc": ("SC", "attack", "attack sc"),
        "weapon": ("Weapon base", "base damage"),
        "agility": ("AGL",),
        "armor": ("Armor", "armour"),
        "evasion_sc": ("Evasion SC", "evasion", "evade"),
        "db": ("DB",),
        "quality": ("Quality",),
        "fp_sc": ("FP SC", "fp"),
        "fs_sc": ("FS SC", "fs"),
    },
}
"""What an effect may change, by a combatant's field: its roster title, and then its aliases."""
POOLS: dict[str, Titled] = {
    "aeious": {"chions": ("Chions", "chion"), "luck": ("Luck",), "hits": ("Hits", "hit")},
    "altreal": {"ph": ("PH",), "mh": ("MH",), "pr": ("PR",)},
}
"""The same for what it may drain."""
TITLES = {
    name: titles[0] for own in (*STATS.values(), *POOLS.values()) for name, titles in own.items()
}


class Unit(StrEnum):
    TURN = "turn"
    INSTANT = "instant"
    PERIOD = "period"
    FIGHT = "fight"
    REMOVED = "removed"


ROUND = {"aeious": Unit.PERIOD, "altreal": Unit.INSTANT}
"""What each game's clock counts."""


@dataclass(frozen=True)
class Duration:
    unit: Unit = Unit.FIGHT
    count: int = 0
    """Of turns, instants or periods."""

    def __str__(self) -> str:
        if self.unit is Unit.FIGHT:
            return "until the fight ends"
        if self.unit is Unit.REMOVED:
            return "until removed"
        return f"for {count(self.count, self.unit.value)}"


class Does(StrEnum):
    DAMAGE = "damage"
    MULTIPLY = "multiply"
    BLEED = "bleed"
    PAIN = "pain"
    DRAIN = "drain"
    LOSE = "lose"
    STAT = "stat"
    CHECKS = "checks"
    CONDITION = "condition"


LASTING = frozenset({Does.STAT, Does.CHECKS, Does.CONDITION})
ON_THE_BLOW = frozenset({Does.DAMAGE, Does.MULTIPLY})
_NOTHING = Amount()


@dataclass(frozen=True)
class Effect:
    """Made by `read_effects`, which checks it. `str` gives the spelling that reads back."""

    does: Does
    amount: Amount = _NOTHING
    name: str = ""
    """A key of STATS or POOLS, "turn" or "slot", or a condition's name."""
    factor: Fraction = Fraction(1)
    duration: Duration | None = None
    """None if it names none. It then lasts as its condition does, or else for the fight."""
    on_self: bool = False

    def __str__(self) -> str:
        title = TITLES.get(self.name, "").lower()
        said = {
            Does.DAMAGE: f"damage {self._signed}",
            Does.MULTIPLY: f"damage x{float(self.factor):g}",
            Does.BLEED: f"bleed {self.amount}",
            Does.PAIN: f"pain {self.amount}",
            Does.DRAIN: f"drain {self.amount} {title}",
            Does.LOSE: f"lose {count(self.amount.plus, self.name)}",
            Does.STAT: f"{title} {self._signed}",
            Does.CHECKS: f"checks {self._signed}",
            Does.CONDITION: f"condition {self.name}",
        }[self.does]
        return "{" + _joined(said, self.duration, "on self" if self.on_self else "") + "}"

    def in_words(self, each: str = "") -> str:
        """Such as "SC −10 for 2 turns". In a condition, `each` is the game's instant or period."""
        title, amount, signed = TITLES.get(self.name, ""), self.amount, self._signed
        again = each and f"each {each}"
        if self.name == "hits" and amount == Amount(1):
            title = "Hit"
        lost = _joined("loses", count(amount.plus, self.name), again)
        said = {
            Does.DAMAGE: _joined("damage", each and "dealt", signed),
            Does.MULTIPLY: _joined("damage", each and "dealt", f"×{float(self.factor):g}"),
            Does.BLEED: _joined("bleeds", amount, again),
            Does.PAIN: _joined(amount, "pain", again),
            Does.DRAIN: _joined("loses", amount, title, again),
            Does.LOSE: "loses every turn" if each and self.name == "turn" else lost,
            Does.STAT: f"{title} {signed}",
            Does.CHECKS: f"every check {signed}",
        }.get(self.does, "").replace("-", "−") or self.name
        return _joined(said, self.duration, "on the attacker" if self.on_self else "")

    @property
    def _signed(self) -> str:
        return str(self.amount) if str(self.amount).startswith("-") else f"+{self.amount}"


def spelt(effects: Iterable[Effect]) -> str:
    return " ".join(map(str, effects))


def in_words(effects: Iterable[Effect], each: str = "") -> str:
    return ", ".join(effect.in_words(each) for effect in effects)


def _joined(*parts: object) -> str:
    return " ".join(str(one) for one in parts if one)
