"""The d100 that both games roll, and amounts such as 2d8.

Rules take rolls as arguments, so physical dice work too.
"""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from aeious.core.errors import RulesError, quoted, read_number, whole

ROLLS = range(1, 101)
COMMON_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)
MOST_DICE = 20

_AMOUNT = re.compile(r"([+-]?)(?:(\d{0,9})d(\d{1,9}|%)([+-]\d{1,10})?|(\d{1,10}))")
_DASHES = str.maketrans("\u2212\u2010\u2011\u2012\u2013\u2014", "------")


def valid_roll(roll: object) -> int:
    return whole(roll, "A roll", ROLLS[0], ROLLS[-1])


def percentile(tens: int, units: int) -> int:
    """The roll that two d10 show. Each reads 0 to 9, and two zeros are 100."""
    return 10 * whole(tens, "The tens die", 0, 9) + whole(units, "The units die", 0, 9) or 100


def faces(roll: int) -> tuple[int, int]:
    """The tens die and the units die that show this roll."""
    return divmod(valid_roll(roll) % 100, 10)


def roll_d100(random: Random) -> int:
    return percentile(tens=random.randrange(10), units=random.randrange(10))


def show_roll(roll: int) -> str:
    """A roll as the dice show it: 01 to 99, then 00."""
    return f"{valid_roll(roll) % 100:02}"


def show_rolls(rolls: range) -> str:
    """A run of rolls, such as "01–07" or "96". An empty run is "none"."""
    if not rolls:
        return "none"
    first, last = show_roll(rolls[0]), show_roll(rolls[-1])
    return first if len(rolls) == 1 else f"{first}–{last}"


def read_roll(typed: str) -> int:
    """A roll as a player types it. Both "00" and "100" are 100."""
    with suppress(RulesError):
        roll = read_number(typed, "A roll", 0, ROLLS[-1])
        # A lone 0 may be half of 00 or of 07.
        if roll or (typed.strip().isdecimal() and len(typed.strip()) == 2):
            return roll or ROLLS[-1]
    raise RulesError(f"A roll must be from 01 to 99, or 00 for 100, not {quoted(typed.strip())}.")


@dataclass(frozen=True)
class Amount:
    """A whole number, or dice and a number: 2d8+1 is Amount(1, 2, 8). Negative dice subtract."""

    plus: int = 0
    dice: int = 0
    sides: int = 0

    def __post_init__(self) -> None:
        whole(self.plus, "An amount")
        whole(abs(self.dice), "The number of dice", int(bool(self.sides)), MOST_DICE)
        if self.dice:
            whole(self.sides, "A die's sides", 2, ROLLS[-1])

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        return f"{self.dice}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")

    @property
    def lowest(self) -> int:
        return self.plus + min(self.dice, self.dice * self.sides)

    @property
    def highest(self) -> int:
        return self.plus + max(self.dice, self.dice * self.sides)

    @property
    def mean(self) -> Fraction:
        return Fraction(self.lowest + self.highest, 2)

    def roll(self, random: Random) -> int:
        """A whole number draws nothing from `random`."""
        shown = sum(random.randrange(self.sides) + 1 for _ in range(abs(self.dice)))
        return self.plus + (shown if self.dice > 0 else -shown)

    def ways(self) -> dict[int, int]:
        """How many of the equally likely throws give each total."""
        totals = Counter({self.lowest: 1})
        for _ in range(abs(self.dice)):
            before, totals = totals, Counter()
            for total, throws in before.items():
                for step in range(self.sides):
                    totals[total + step] += throws
        return dict(totals)


def squeezed(typed: str) -> str:
    """Without letter case or spaces, and with any dash as a minus."""
    return "".join(typed.split()).casefold().translate(_DASHES)


def read_amount(typed: str, name: str = "An amount") -> Amount:
    """As people write one: "3", "-2", "d6" or "2D8 + 1"."""
    # Squeezing would make 12 of "1 2".
    found = None if re.search(r"\d\s+\d", typed) else _AMOUNT.fullmatch(squeezed(typed))
    if not found:
        raise RulesError(
            f"{name} must be a whole number or dice, such as 3 or 2d8+1, not {quoted(typed)}."
        )
    sign, dice, sides, plus, alone = found.groups()
    if alone:
        return Amount(int(sign + alone))
    number = whole(int(dice or 1), "The number of dice", 1, MOST_DICE)
    return Amount(int(plus or 0), int(f"{sign}{number}"), 100 if sides == "%" else int(sides))


def read_throw(text: str, dice: Amount, title: str) -> int:
    """What some dice show together, as it was typed. On a d100, 00 is 100."""
    if (dice.dice, dice.sides) == (1, 100):
        return read_roll(text)
    return read_number(text, title, dice.lowest, dice.highest)
