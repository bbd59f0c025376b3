"""The d100 that both games roll. Rules take rolls as arguments, so physical dice work too."""

from contextlib import suppress
from random import Random

from aeious.core.errors import RulesError, quoted, read_number, whole

ROLLS = range(1, 101)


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
