"""What the players may know of a move. The player view is worded from this and nothing else."""

from dataclasses import dataclass
from enum import StrEnum

from aeious.core.errors import PlainInts
from aeious.core.stats import stat
from aeious.core.working import Working


class Act(StrEnum):
    ATTACK = "attack"
    TURN = "turn"
    HOLD = "hold"
    EVADE = "evade"
    READY = "ready"
    SKILL = "skill"
    POWER = "power"
    POWER_OFF = "power off"
    FORM = "form"
    HURT = "hurt"
    HEAL = "heal"
    FIRST_AID = "first aid"


class Outcome(StrEnum):
    NONE = ""
    SUCCESS = "success"
    FAILURE = "failure"
    DODGED = "dodged"
    CRITICAL = "critical"


class Throw(StrEnum):
    """The rolls that are made in the open. A roll on one of the GM's tables is not among them."""

    ATTACK = "attack"
    AID = "aid"
    DODGE = "dodge"
    EVASION = "evasion"
    FD = "FD"
    FP = "FP"
    FS = "FS"
    SKILL = "skill"
    POWER = "power"


@dataclass(frozen=True)
class OpenRoll(PlainInts):
    name: Throw = Throw.ATTACK
    roll: int = stat(1, "A roll", low=1, high=100)


@dataclass(frozen=True)
class Deed(PlainInts):
    act: Act
    who: int
    whom: int = 0
    outcome: Outcome = Outcome.NONE
    damage: int | None = None
    rolls: tuple[OpenRoll, ...] = ()
    means: str = ""
    """The weapon, skill or power. It is shown only for the players' own side."""
    time: int = 0
    """The instant or period, which the log fills in."""


def checked_deed(act: Act, who: int, roll: int, means: str, *, works: bool) -> Deed:
    """The use of a skill or a power, which takes one roll."""
    outcome = Outcome.SUCCESS if works else Outcome.FAILURE
    name = Throw.SKILL if act is Act.SKILL else Throw.POWER
    return Deed(act, who, outcome=outcome, rolls=(OpenRoll(name, roll),), means=means)


def open_rolls(working: Working) -> tuple[OpenRoll, ...]:
    throws = {throw.casefold(): throw for throw in Throw}
    rolls = [(step.roll[0].casefold(), step.roll[1]) for step in working if step.roll]
    return tuple(OpenRoll(throws[name], roll) for name, roll in rolls if name in throws)
