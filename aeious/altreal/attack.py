"""What an AltReal attacker brings, and the sums that turn a grade into damage."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from aeious.altreal.chart import ChartRow, Grade, success_chart
from aeious.core.dice import Amount
from aeious.core.errors import PlainInts, one_of, whole
from aeious.core.working import Shown
from aeious.outcomes import Carried, Dealt, damage_under
from aeious.settings.ruleset import Ruleset


class Call(StrEnum):
    NONE = "none"
    AREA = "area"
    SPOT = "spot"

    def penalty(self, rules: Ruleset) -> int:
        return 0 if self is Call.NONE else int(getattr(rules.altreal.calls, self))

    def lands_on(self, grade: Grade, rules: Ruleset) -> bool:
        """Whether a success of this grade strikes where it was called."""
        return self is not Call.NONE and grade <= getattr(rules.altreal.calls, f"{self}_lands")


class Readiness(StrEnum):
    READY = "ready"
    UNREADY = "unready"
    UNSTRUNG = "unstrung"

    def actions(self, rules: Ruleset) -> int:
        """The actions that must go on the weapon before it can strike."""
        if self is Readiness.UNSTRUNG:
            return rules.altreal.stringing_actions
        return int(self is Readiness.UNREADY)


@dataclass(frozen=True)
class Attack(PlainInts, Shown):
    sc: int
    weapon: int
    """The weapon's base damage."""
    db: int = 0
    quality: int = 0
    call: Call = Call.NONE
    penalty: int = 0
    """Skill, critical, range and visibility modifiers together, taken off the SC."""
    aid_sc: int | None = None
    aid_penalty: int = 0
    health_modifier: int = 0
    """Points on the damage percentage."""
    critical_extra: int = 0
    dice: Amount | None = None
    """The weapon's, which are added to its base."""
    effects: tuple[Carried, ...] = ()
    """The weapon's own, and any on the attacker that change their blows."""

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "call", one_of(Call, self.call, "The call"))
        whole(self.sc, "The SC")
        whole(self.weapon, "The weapon's base damage", 0)
        whole(self.db, "DB")
        whole(self.quality, "Quality")
        whole(self.penalty, "The attacker's penalty")
        whole(self.aid_penalty, "The aider's penalty")
        whole(self.health_modifier, "The health modifier")
        whole(self.critical_extra, "The critical's extra damage", 0)

    @property
    def base_damage(self) -> int:
        return self.weapon + self.db + self.quality

    def row(self, rules: Ruleset) -> ChartRow:
        return success_chart(self.sc, -self.penalty - self.call.penalty(rules), rules=rules)

    def aid(self, rules: Ruleset) -> ChartRow | None:
        if self.aid_sc is None:
            return None
        return success_chart(self.aid_sc, -self.aid_penalty, rules=rules)

    def damage(
        self, grade: Grade, points: int, armor: int, rolled: int = 0, dealt: Sequence[Dealt] = ()
    ) -> int:
        """The damage of a hit whose percentage has come to `points`, and its dice to `rolled`."""
        extra = self.critical_extra if is_critical(grade, points) else 0
        hundredths = (self.base_damage + rolled) * max(0, points)
        if dealt:
            return damage_under(Fraction(hundredths, 100) + extra, dealt, armor)
        return max(0, hundredths // 100 + extra - armor)


def is_critical(grade: Grade, points: int) -> bool:
    return grade is Grade.A and points > 0


def aid_points(grade: Grade | None, rules: Ruleset) -> int:
    return grade.read_from(rules.altreal.aid) if grade else 0
