"""AltReal's monitors: pain, damage, coma and death."""

from dataclasses import dataclass
from enum import StrEnum

from aeious.core.errors import PlainInts, whole
from aeious.core.working import Shown, Step, Summary, Working, count, number
from aeious.settings import altreal_notes as notes
from aeious.settings.labelling import held_to_the_source
from aeious.settings.ruleset import AS_WRITTEN, Ruleset


class Condition(StrEnum):
    STANDING = "standing"
    COMA = "in a coma"
    DYING = "dying"
    DEAD = "dead"


@dataclass(frozen=True)
class Monitors(Shown, PlainInts):
    ph: int
    mh: int
    pr: int

    def __post_init__(self) -> None:
        super().__post_init__()
        whole(self.ph, "PH")
        whole(self.mh, "MH")
        whole(self.pr, "PR", 0)

    @property
    def condition(self) -> Condition:
        if self.ph > 0:
            return Condition.STANDING
        return Condition.COMA if self.ph == 0 else Condition.DYING

    def summary(self) -> Summary:
        levels = f"PH {number(self.ph)}, MH {number(self.mh)}, PR {number(self.pr)}"
        return Summary(f"{levels}, {self.condition}")


@dataclass(frozen=True)
class Wound(Shown):
    after: Monitors
    working: Working

    def summary(self) -> Summary:
        return Summary(self.after.summary().answer, self.working)


@held_to_the_source("altreal", lambda written: f"MH ends at {number(written.after.mh)}")
def wound(
    before: Monitors, ph: int = 0, mh: int = 0, pain: int = 0, *, rules: Ruleset = AS_WRITTEN
) -> Wound:
    """Apply pain, then damage to PH and MH."""
    ph, mh = whole(ph, "Damage to PH", 0), whole(mh, "Damage to MH", 0)
    pain = whole(pain, "Pain", 0)
    absorbed = min(pain, before.pr)
    spilled = pain - absorbed if rules.altreal.pain_overflows else 0
    after = Monitors(before.ph - ph, before.mh - spilled - mh, before.pr - absorbed)

    steps = []
    if pain:
        steps.append(Step(f"Pain takes PR from {number(before.pr)} to {number(after.pr)}."))
    if pain > absorbed:
        fate = "goes to MH" if spilled else "is ignored"
        steps.append(rules.step(f"The other {number(pain - absorbed)} {fate}.", note=notes.PAIN))
    for name, was, now in (("PH", before.ph, after.ph), ("MH", before.mh, after.mh)):
        if now != was:
            steps.append(Step(f"{name} falls from {number(was)} to {number(now)}."))
    if after.mh <= 0 < before.mh:
        steps.append(rules.step("MH has run out.", note=notes.NO_MIND))
    if after.condition is Condition.COMA and ph:
        steps.append(rules.step("Exactly 0 PH is a coma.", note=notes.COMA))
    if after.condition is Condition.DYING and before.condition is not Condition.DYING:
        text = f"Below 0 PH, death comes in d{rules.altreal.death_die} instants."
        steps.append(rules.step(text, "altreal.death_die", note=notes.COMA))
    return Wound(after, tuple(steps))


def death_countdown(roll: int, first_aid: int = 0, *, rules: Ruleset = AS_WRITTEN) -> int:
    """The instants left to someone below 0 PH, given the die's roll and what first aid adds."""
    sides = rules.altreal.death_die
    return whole(roll, f"The d{sides}", 1, sides) + whole(first_aid, "First aid", 0)


def countdown_step(roll: int, first_aid: int, rules: Ruleset) -> Step:
    left = count(death_countdown(roll, first_aid, rules=rules), "instant")
    aided = f" and first aid adds {number(first_aid)}" if first_aid else ""
    text = f"The d{rules.altreal.death_die} shows {roll}{aided}: {left} to live."
    return rules.step(text, "altreal.death_die", note=notes.NO_FIRST_AID if first_aid else None)
