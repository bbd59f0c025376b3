"""AEIOUS powers: what one costs, how it is turned off, and which wins when two meet."""

from dataclasses import dataclass
from fractions import Fraction

from aeious.check_working import telling
from aeious.checks import Check, Kind, check, held_check, work_out
from aeious.core.errors import RulesError, one_of, whole
from aeious.core.rounding import divide
from aeious.core.working import Shown, Step, Summary, Working, count, number
from aeious.settings import aeious_notes as notes
from aeious.settings.ruleset import AS_WRITTEN, Ruleset

POWERS = (Kind.SEQURA, Kind.IA, Kind.OMEGA)
"""Weakest first."""


@dataclass(frozen=True)
class Activation(Shown):
    check: Check
    chions: int | None
    """What a success costs. None for a Sequra, whose cost is missing."""
    chions_on_failure: int | None
    working: Working
    cost_working: Working = ()
    """The part of the working that is about Chions."""

    @property
    def chance(self) -> Fraction:
        return self.check.chance

    def summary(self) -> Summary:
        cost = "an unknown cost" if self.chions is None else count(self.chions, "Chion")
        return Summary(f"{self.check.summary().answer}, for {cost}", self.working)


@dataclass(frozen=True)
class Clash(Shown):
    winner: Kind | None
    """None for two of a kind, which the source does not rank."""
    certain: bool
    combinable: bool
    """False where the source forbids one character to use the two together."""

    def summary(self) -> Summary:
        answer = "Neither outranks the other"
        if self.winner:
            answer = f"The {self.winner.term} {'always' if self.certain else 'usually'} wins"
        if not self.combinable:
            answer += ", and the two cannot be combined"
        return Summary(answer)


def power_kind(kind: str) -> Kind:
    if (found := one_of(Kind, kind, "The kind")) not in POWERS:
        raise RulesError(f"A power must be one of {', '.join(POWERS)}, not {found.value!r}.")
    return found


def activation(
    level: int,
    kind: str,
    modifier: int = 0,
    luck: int = 0,
    *,
    racial: bool = False,
    rules: Ruleset = AS_WRITTEN,
) -> Activation:
    """The check to turn a power on, and its cost in Chions."""
    attempt = check(level, power_kind(kind), modifier, luck, rules=rules)
    if attempt.kind is Kind.SEQURA:
        unknown = rules.step("A Sequra's cost is not given.", note=notes.NO_SEQURA_COST)
        return Activation(attempt, None, None, (*attempt.working, unknown), (unknown,))

    cost = chion_cost(attempt.level, attempt.kind, rules, racial=racial)
    steps = _cost_working(attempt.level, attempt.kind, rules, racial=racial)
    wasted = chions_on_failure(cost, rules)
    return Activation(attempt, cost, wasted, (*attempt.working, *steps), steps)


def chion_cost(level: int, kind: Kind, rules: Ruleset, *, racial: bool = False) -> int:
    """An IA or an Omega costs so much a level, and a racial one only a share of that."""
    prices = rules.aeious.chions
    cost = _price(kind, rules) * level
    return divide(cost * prices.racial_percent, 100, up=prices.racial_rounds_up) if racial else cost


def chions_on_failure(cost: int, rules: Ruleset) -> int:
    """What a failed attempt at a power of this cost uses up."""
    return cost if rules.aeious.chions.paid_on_failure else 0


@held_check
def turn_off_omega(level: int, *, rules: Ruleset = AS_WRITTEN) -> Check:
    """The check to turn an Omega off, which is a Reflex action."""
    per_point = rules.aeious.turn_off_divisor
    functional = rules.aeious.ceiling * per_point
    value = level = whole(level, "The level", 0)
    steps: list[Step] = []
    if value > functional:
        counted = "count as expertise" if rules.aeious.turn_off_expertise else "do not count"
        text = f"Levels above {number(functional)} {counted}."
        steps.append(rules.step(text, note=notes.TURNING_OFF))
        value = value if rules.aeious.turn_off_expertise else functional
    sums = work_out(value, per_point, rules)
    steps += telling(sums, "aeious.turn_off_divisor", rules)
    return Check(Kind.OMEGA, level, sums.target, tuple(steps))


def clash(first: str, second: str) -> Clash:
    """What happens when two powers meet."""
    kinds = {power_kind(first), power_kind(second)}
    combinable = Kind.OMEGA in kinds or Kind.IA not in kinds
    if len(kinds) == 1:
        return Clash(None, False, combinable)
    winner = max(kinds, key=POWERS.index)
    return Clash(winner, winner is Kind.OMEGA, combinable)


def _price(kind: Kind, rules: Ruleset) -> int:
    return rules.aeious.chions.ia if kind is Kind.IA else rules.aeious.chions.omega


def _cost_working(level: int, kind: Kind, rules: Ruleset, *, racial: bool) -> Working:
    prices, full = rules.aeious.chions, chion_cost(level, kind, rules)
    text = f"Cost: {_price(kind, rules)} × {number(level)} = {count(full, 'Chion')}."
    steps = [rules.step(text, f"aeious.chions.{kind}")]
    if racial:
        share = chion_cost(level, kind, rules, racial=True)
        text = f"A racial power costs {prices.racial_percent}% of that: {count(share, 'Chion')}."
        rounding = notes.RACIAL_ROUNDING if full * prices.racial_percent % 100 else None
        steps.append(rules.step(text, "aeious.chions.racial_percent", note=rounding))
    text = "A failed attempt costs " + ("the same." if prices.paid_on_failure else "nothing.")
    return (*steps, rules.step(text, note=notes.COST_PER_ATTEMPT))
