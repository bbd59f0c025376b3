"""How an AEIOUS Skill's levels spread over its aptitudes and fortes."""

from dataclasses import dataclass, replace

from aeious.check_working import what_to_roll
from aeious.checks import Check, check
from aeious.core.errors import RulesError, whole
from aeious.core.working import Shown, Step, Summary, Working, number, table_of
from aeious.settings import aeious_notes as notes
from aeious.settings.labelling import held_to_the_source
from aeious.settings.ruleset import AS_WRITTEN, Ruleset


@dataclass(frozen=True)
class Share(Shown):
    """Some aptitudes or fortes that all stand at one level."""

    name: str
    how_many: int
    check: Check

    @property
    def level(self) -> int:
        return self.check.level

    def summary(self) -> Summary:
        roll = what_to_roll(self.check.target, self.check.chance)
        return Summary(f"{self.name} at level {number(self.level)}, {roll}", self.check.working)


@dataclass(frozen=True)
class Spread(Shown):
    aptitudes: tuple[Share, ...]
    """The specialisation comes first, if there is one."""
    fortes: tuple[Share, ...]
    """The chosen one comes first. Empty if none is chosen."""
    working: Working

    def summary(self) -> Summary:
        shares = (*self.aptitudes, *self.fortes)
        answer = ", ".join(f"{share.name.lower()} {number(share.level)}" for share in shares)
        rows = [(s.name, number(s.how_many), number(s.level), str(s.check.target)) for s in shares]
        table = table_of(("Part", "How many", "Level", "Target"), rows)
        return Summary(answer.capitalize(), self.working, table)


def _shares(spread: Spread) -> str:
    shares = (*spread.aptitudes, *spread.fortes)
    told = (f"{s.name.lower()} {s.check.target}" for s in shares)
    return f"the targets are: {', '.join(told)}"


@held_to_the_source("aeious", _shares)
def skill_spread(
    level: int, *, specialised: bool = False, forte: bool = False, rules: Ruleset = AS_WRITTEN
) -> Spread:
    level = whole(level, "The Skill's level", 0)
    if forte and not specialised:
        raise RulesError("A forte lies inside a specialisation, so it needs one.")
    skills, keys = rules.aeious.skills, "aeious.skills"

    def share(name: str, how_many: int, share_level: int) -> Share:
        return Share(name, how_many, check(share_level, rules=rules))

    if not specialised:
        each = level // skills.aptitudes
        text = f"{number(level)} over {skills.aptitudes} aptitudes gives each {number(each)}."
        even = share("Each aptitude", skills.aptitudes, each)
        return _spread((even,), (), rules.step(text, f"{keys}.aptitudes"))

    others = skills.aptitudes - 1
    best = level * skills.specialisation_percent // 100
    rest = (level - best) // others
    aptitudes = (share("Specialisation", 1, best), share("Each other aptitude", others, rest))
    taken = f"The specialisation takes {skills.specialisation_percent}%: {number(best)}."
    left = f"The other {others} share {number(level - best)}, and get {number(rest)} each."
    steps = (
        rules.step(taken, note=notes.SPECIALISATION),
        rules.step(left, f"{keys}.aptitudes", note=notes.SPECIALISATION),
    )
    if not forte:
        return _spread(aptitudes, (), *steps)

    chosen, other = best * skills.forte_percent // 100, best * skills.other_forte_percent // 100
    fortes = (share("Chosen forte", 1, chosen), share("Each other forte", skills.fortes - 1, other))
    text = (
        f"The chosen forte is {skills.forte_percent}% of {number(best)}: {number(chosen)}. "
        f"The others are {skills.other_forte_percent}% of it: {number(other)}."
    )
    step = rules.step(
        text, f"{keys}.forte_percent", f"{keys}.other_forte_percent", f"{keys}.fortes"
    )
    return _spread(aptitudes, fortes, *steps, step)


def _spread(aptitudes: tuple[Share, ...], fortes: tuple[Share, ...], *steps: Step) -> Spread:
    """The working goes on to the targets of the narrowest parts."""
    targets = [
        replace(step, text=f"{share.name}: {step.text}") if place == 0 else step
        for share in fortes or aptitudes
        for place, step in enumerate(share.check.working)
    ]
    return Spread(aptitudes, fortes, (*steps, *targets))
