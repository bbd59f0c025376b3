"""The figures by which a change to the rules of AEIOUS is felt."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from aeious.checks import Kind, check
from aeious.expertise import level_curve, target_curve
from aeious.period import Action, Speed, reflex_allowance, review_turn
from aeious.powers import chion_cost, chions_on_failure, turn_off_omega
from aeious.settings.ruleset import Ruleset
from aeious.skills import skill_spread
from aeious.tuning.measure import Measure, keys_in, sampled

_CURVE = keys_in(
    "aeious",
    "ceiling expertise_step expertise_cap expertise_rounding lowest_target level_rounds_up",
)


def _target(kind: Kind) -> Measure:
    def steps(rules: Ruleset) -> Iterable[int]:
        return map(level_curve(kind, rules), range(rules.aeious.expertise_cap + 1))

    keys = (*_CURVE, f"aeious.divisors.{kind}")
    subject = f"{kind.term} level {{}} succeeds"
    return Measure(kind.term, subject, keys, partial(target_curve, kind), steps, "%", "Level")


TARGETS = {kind: _target(kind) for kind in Kind}


def _powers() -> Iterator[Measure]:
    yield sampled(
        "Modifiers",
        "Skill level {} with a −20 modifier succeeds",
        (*TARGETS[Kind.SKILL].keys, "aeious.modifier_on_target"),
        lambda rules, level: check(level, Kind.SKILL, -20, rules=rules).target,
        (50, 110, 1100),
        "%",
    )
    yield sampled(
        "Turning off",
        "An Omega of level {} turns off",
        (*_CURVE, *keys_in("aeious", "turn_off_divisor turn_off_expertise")),
        lambda rules, level: turn_off_omega(level, rules=rules).target,
        (45, 120, 600, 3000),
        "%",
    )
    for kind in (Kind.IA, Kind.OMEGA):
        subject, keys = f"Chions for an {kind.term} of level {{}}", keys_in("aeious.chions", kind)
        yield sampled("Chions", subject, keys, partial(_cost, kind), (100,))
    yield sampled(
        "Chions",
        "Chions for a racial Innate Ability of level {}",
        keys_in("aeious.chions", "ia racial_percent racial_rounds_up"),
        lambda rules, level: chion_cost(level, Kind.IA, rules, racial=True),
        (75,),
    )
    yield sampled(
        "Chions",
        "Chions lost when a power that costs {} fails",
        keys_in("aeious.chions", "paid_on_failure"),
        lambda rules, cost: chions_on_failure(cost, rules),
        (500,),
    )


def _cost(kind: Kind, rules: Ruleset, level: int) -> int:
    return chion_cost(level, kind, rules)


def _skills() -> Iterator[Measure]:
    def forte(place: int, rules: Ruleset, level: int) -> int:
        return skill_spread(level, specialised=True, forte=True, rules=rules).fortes[place].level

    def of_skill(part: str, names: str, figure: Callable[[Ruleset, int], int]) -> Measure:
        keys = keys_in("aeious.skills", names)
        return sampled("Skills", f"{part} in a Skill of {{}}", keys, figure, (1000,))

    yield of_skill(
        "Each aptitude's level",
        "aptitudes",
        lambda rules, level: skill_spread(level, rules=rules).aptitudes[0].level,
    )
    yield of_skill(
        "A specialisation's level",
        "specialisation_percent",
        lambda rules, level: skill_spread(level, specialised=True, rules=rules).aptitudes[0].level,
    )
    share = "specialisation_percent"
    yield of_skill("The chosen forte's level", f"{share} forte_percent", partial(forte, 0))
    yield of_skill("Another forte's level", f"{share} other_forte_percent", partial(forte, 1))
    yield sampled(
        "Skills",
        "Fortes to choose from",
        keys_in("aeious.skills", "fortes"),
        lambda rules, _: rules.aeious.skills.fortes,
    )


def _periods() -> Iterator[Measure]:
    def reflexes_when_spent(rules: Ruleset, slots: int) -> int:
        turn = [Action(str(place), Speed.REFLEX) for place in range(slots)]
        return review_turn(turn, slots, slots, rules=rules).objections.count(None)

    allowance = keys_in("aeious", "reflex_divisor reflex_rounds_up")
    yield sampled(
        "Periods",
        "Seconds that {} periods take",
        keys_in("aeious", "period_seconds"),
        lambda rules, periods: periods * rules.aeious.period_seconds,
        (5,),
    )
    yield sampled(
        "Reflex actions",
        "Reflex actions a turn at A# {}",
        allowance,
        lambda rules, slots: reflex_allowance(slots, rules=rules),
        range(1, 11),
    )
    yield sampled(
        "Reflex actions",
        "Reflex actions at A# {} with no slots left",
        (*allowance, "aeious.reflex_without_slots"),
        reflexes_when_spent,
        (4, 10),
    )


ALL = (*TARGETS.values(), *_powers(), *_skills(), *_periods())
