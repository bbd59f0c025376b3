"""What an AEIOUS character may roll, and what each roll spends."""

from dataclasses import dataclass

from aeious.checks import Check, check
from aeious.combat import exchange
from aeious.core.errors import whole
from aeious.core.working import Working
from aeious.fights.engine.abilities import KnownPower, Skill
from aeious.fights.engine.pools import spending
from aeious.fights.engine.scene import Who
from aeious.powers import activation, chions_on_failure
from aeious.settings.ruleset import Ruleset
from aeious.skills import skill_spread


@dataclass(frozen=True)
class Attempt:
    check: Check
    luck: int
    chions: int = 0
    cost_working: Working = ()

    def cost(self, roll: int, rules: Ruleset) -> int:
        """In Chions."""
        return self.chions if self.check.succeeds(roll) else chions_on_failure(self.chions, rules)

    def must_be_affordable(self, who: Who) -> None:
        spending(spending(who, "chions", self.chions), "luck", self.luck)

    def made(self, who: Who, roll: int, rules: Ruleset) -> Who:
        """The character afterwards. They must be able to pay for a success, whatever the roll."""
        self.must_be_affordable(who)
        return spending(spending(who, "luck", self.luck), "chions", self.cost(roll, rules))


@dataclass(frozen=True)
class SkillPart:
    name: str
    """Blank for whichever of its kind the player has not named."""
    kind: str
    level: int

    def attempt(self, modifier: int, luck: int, rules: Ruleset) -> Attempt:
        return Attempt(check(self.level, modifier=modifier, luck=luck, rules=rules), luck)


@dataclass(frozen=True)
class SkillLine(SkillPart):
    """A part of a Skill, among all of a character's."""

    skill: str

    @property
    def label(self) -> str:
        return f"{self.skill}: {self.name or f'any other {self.kind}'}"


def in_combat(value: int, modifier: int, luck: int, rules: Ruleset) -> Attempt:
    """An attack or a dodge. The opponent's value is a modifier below 0."""
    ours, theirs = value + max(modifier, 0), max(-modifier, 0)
    return Attempt(exchange(ours, theirs, attack_luck=luck, rules=rules).attack, luck)


def activating(power: KnownPower, modifier: int, luck: int, rules: Ruleset) -> Attempt:
    found = activation(power.level, power.kind, modifier, luck, racial=power.racial, rules=rules)
    price = found.chions
    if price is None:
        price = whole(power.sequra_cost, "The Sequra's cost", 0)
    return Attempt(found.check, luck, price, found.cost_working)


def parts_of(skill: Skill, rules: Ruleset) -> tuple[list[SkillPart], list[str]]:
    """A Skill's aptitudes and fortes, narrowest first, and the names that it has no room for."""
    specialised = bool(skill.specialisation)
    forte = specialised and bool(skill.forte)
    spread = skill_spread(skill.level, specialised=specialised, forte=forte, rules=rules)
    fortes = [("forte", (skill.forte,)), ("lesser forte", skill.other_fortes)] if forte else []
    best = [("specialisation", (skill.specialisation,))] if specialised else []
    named = [*fortes, *best, ("aptitude", skill.aptitudes)]

    parts: list[SkillPart] = []
    left_out = [] if forte else [name for name in (skill.forte, *skill.other_fortes) if name]
    for (kind, names), share in zip(named, (*spread.fortes, *spread.aptitudes), strict=True):
        parts += [SkillPart(name, kind, share.level) for name in (*names, "")[: share.how_many]]
        left_out += names[share.how_many :]
    return parts, left_out
