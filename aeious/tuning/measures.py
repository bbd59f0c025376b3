"""The figures by which a change of rules is felt. Every setting moves at least one."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from aeious.altreal.attack import Attack, Call, Readiness, aid_points
from aeious.altreal.chart import Grade, fumbling_rolls
from aeious.altreal.defence import evasion_points, free_dodge
from aeious.altreal.health import Monitors, death_countdown, wound
from aeious.altreal.loop import turn_ivs
from aeious.checks import Kind, check
from aeious.core.working import number
from aeious.expertise import level_curve, target_curve
from aeious.period import Action, Speed, reflex_allowance, review_turn
from aeious.powers import chion_cost, chions_on_failure, turn_off_omega
from aeious.settings.chart import tops
from aeious.settings.ruleset import SETTINGS, Ruleset
from aeious.skills import skill_spread

Curve = Callable[[int], int]
Cases = Callable[[Ruleset], Iterable[int]]


@dataclass(frozen=True)
class Measure:
    topic: str
    subject: str
    """What is measured, with {} for the case."""
    keys: tuple[str, ...]
    """The settings that can move it."""
    curve: Callable[[Ruleset], Curve]
    cases: Cases
    unit: str = ""
    scale: str = ""
    """What the cases count, if they are every place at which the curve steps."""

    def at(self, case: int) -> str:
        return self.subject.format(number(case))

    @property
    def is_chance_on_a_scale(self) -> bool:
        return bool(self.scale) and self.unit == "%"


def _keys(table: str, names: str) -> tuple[str, ...]:
    return tuple(SETTINGS[f"{table}.{name}"].key for name in names.split())


def _sampled(
    topic: str,
    subject: str,
    keys: tuple[str, ...],
    figure: Callable[[Ruleset, int], int],
    cases: Iterable[int] = (0,),
    unit: str = "",
) -> Measure:
    return Measure(
        topic, subject, keys, lambda rules: partial(figure, rules), lambda _: cases, unit
    )


_CURVE = _keys(
    "aeious",
    "ceiling expertise_step expertise_cap expertise_rounding lowest_target level_rounds_up",
)
_CHART = _keys(
    "altreal.chart", "key second_key second_from third_key third_from top_key top_sc lowest_sc"
)


def _target(kind: Kind) -> Measure:
    def steps(rules: Ruleset) -> Iterable[int]:
        return map(level_curve(kind, rules), range(rules.aeious.expertise_cap + 1))

    keys = (*_CURVE, f"aeious.divisors.{kind}")
    subject = f"{kind.term} level {{}} succeeds"
    return Measure(kind.term, subject, keys, partial(target_curve, kind), steps, "%", "Level")


TARGETS = {kind: _target(kind) for kind in Kind}


def _powers() -> Iterator[Measure]:
    yield _sampled(
        "Modifiers",
        "Skill level {} with a −20 modifier succeeds",
        (*TARGETS[Kind.SKILL].keys, "aeious.modifier_on_target"),
        lambda rules, level: check(level, Kind.SKILL, -20, rules=rules).target,
        (50, 110, 1100),
        "%",
    )
    yield _sampled(
        "Turning off",
        "An Omega of level {} turns off",
        (*_CURVE, *_keys("aeious", "turn_off_divisor turn_off_expertise")),
        lambda rules, level: turn_off_omega(level, rules=rules).target,
        (45, 120, 600, 3000),
        "%",
    )
    for kind in (Kind.IA, Kind.OMEGA):
        subject, keys = f"Chions for an {kind.term} of level {{}}", _keys("aeious.chions", kind)
        yield _sampled("Chions", subject, keys, partial(_cost, kind), (100,))
    yield _sampled(
        "Chions",
        "Chions for a racial Innate Ability of level {}",
        _keys("aeious.chions", "ia racial_percent racial_rounds_up"),
        lambda rules, level: chion_cost(level, Kind.IA, rules, racial=True),
        (75,),
    )
    yield _sampled(
        "Chions",
        "Chions lost when a power that costs {} fails",
        _keys("aeious.chions", "paid_on_failure"),
        lambda rules, cost: chions_on_failure(cost, rules),
        (500,),
    )


def _cost(kind: Kind, rules: Ruleset, level: int) -> int:
    return chion_cost(level, kind, rules)


def _skills() -> Iterator[Measure]:
    def forte(place: int, rules: Ruleset, level: int) -> int:
        return skill_spread(level, specialised=True, forte=True, rules=rules).fortes[place].level

    def of_skill(part: str, names: str, figure: Callable[[Ruleset, int], int]) -> Measure:
        keys = _keys("aeious.skills", names)
        return _sampled("Skills", f"{part} in a Skill of {{}}", keys, figure, (1000,))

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
    yield _sampled(
        "Skills",
        "Fortes to choose from",
        _keys("aeious.skills", "fortes"),
        lambda rules, _: rules.aeious.skills.fortes,
    )


def _periods() -> Iterator[Measure]:
    def reflexes_when_spent(rules: Ruleset, slots: int) -> int:
        turn = [Action(str(place), Speed.REFLEX) for place in range(slots)]
        return review_turn(turn, slots, slots, rules=rules).objections.count(None)

    allowance = _keys("aeious", "reflex_divisor reflex_rounds_up")
    yield _sampled(
        "Periods",
        "Seconds that {} periods take",
        _keys("aeious", "period_seconds"),
        lambda rules, periods: periods * rules.aeious.period_seconds,
        (5,),
    )
    yield _sampled(
        "Reflex actions",
        "Reflex actions a turn at A# {}",
        allowance,
        lambda rules, slots: reflex_allowance(slots, rules=rules),
        range(1, 11),
    )
    yield _sampled(
        "Reflex actions",
        "Reflex actions at A# {} with no slots left",
        (*allowance, "aeious.reflex_without_slots"),
        reflexes_when_spent,
        (4, 10),
    )


def _on_the_chart(
    topic: str, verb: str, figure: Callable[[Ruleset, int], int], *more: str
) -> Measure:
    return Measure(
        topic,
        f"SC {{}} {verb}",
        (*_CHART, *more),
        lambda rules: partial(figure, rules),
        _chart_steps,
        "%",
        "SC",
    )


def _chart_steps(rules: Ruleset) -> list[int]:
    chart = rules.altreal.chart
    edges = (chart.lowest_sc, chart.second_from, chart.third_from, chart.top_sc)
    return [*range(0, chart.top_sc, len(Grade)), *edges]


def _success(rules: Ruleset, sc: int) -> int:
    return tops(sc, rules.altreal.chart)[-1]


SUCCESS = _on_the_chart("Success", "succeeds", _success)
CRITICAL = _on_the_chart(
    "Criticals", "is a critical", lambda rules, sc: tops(sc, rules.altreal.chart)[0]
)
TURNS = Measure(
    "Turns",
    "Turns an instant at IV {}",
    _keys("altreal", "iv_drop highest_iv lowest_iv everyone_acts"),
    lambda rules: lambda iv: len(turn_ivs(iv, rules=rules)),
    lambda rules: range(rules.altreal.highest_iv + 1),
    scale="IV",
)


def _combat() -> Iterator[Measure]:
    def of(topic: str, subject: str, name: str, figure: Callable[[Ruleset], int]) -> Measure:
        return _sampled(topic, subject, _keys("altreal", name), lambda rules, _: figure(rules))

    yield _sampled(
        "Fumbles",
        "SC {} fumbles",
        (*_CHART, "altreal.chart.fumble_percent"),
        lambda rules, sc: len(fumbling_rolls(_success(rules, sc), rules)),
        (5, 25, 50, 75, 100, 150, 200),
        "%",
    )
    yield _sampled(
        "Free Dodges",
        "A Free Dodge at AGL {} succeeds",
        (*_CHART, *_keys("altreal", "free_dodge_percent free_dodge_on_chart")),
        lambda rules, agility: free_dodge(agility, rules=rules).tops[-1],
        (20, 38, 60, 99),
        "%",
    )
    yield of(
        "Free Dodges", "Free Dodges an instant", "free_dodges", lambda r: r.altreal.free_dodges
    )
    yield of(
        "Bows",
        "Actions before an unstrung bow shoots",
        "stringing_actions",
        Readiness.UNSTRUNG.actions,
    )
    yield of(
        "Evasion",
        "Points on the damage percentage after a fumbled evasion",
        "fumbled_evasion",
        lambda rules: evasion_points(None, fumbled=True, rules=rules),
    )
    yield of(
        "Death",
        "The longest that the dying last unaided, in instants",
        "death_die",
        lambda rules: death_countdown(rules.altreal.death_die, rules=rules),
    )
    yield of(
        "Death",
        "Instants in which to stop an Instant Death",
        "instant_death",
        lambda rules: rules.altreal.instant_death,
    )
    yield of(
        "Pain",
        "MH left of 50 after 30 pain against PR 20",
        "pain_overflows",
        lambda rules: wound(Monitors(50, 50, 20), pain=30, rules=rules).after.mh,
    )


def _of_grade(grade: Grade) -> Iterator[Measure]:
    yield _sampled(
        "Damage",
        f"Damage of a grade {grade} hit with base damage {{}}",
        _keys("altreal.damage", grade.lower()),
        lambda rules, base: Attack(0, base).damage(grade, grade.read_from(rules.altreal.damage), 0),
        (20,),
    )
    yield _sampled(
        "Evasion",
        f"Points on the damage percentage after a grade {grade} evasion",
        _keys("altreal.evasion", grade.lower()),
        lambda rules, _: evasion_points(grade, fumbled=False, rules=rules),
    )
    yield _sampled(
        "Aid",
        f"Points on the damage percentage from grade {grade} aid",
        _keys("altreal.aid", grade.lower()),
        lambda rules, _: aid_points(grade, rules),
    )


def _called(call: Call) -> Measure:
    def lands(rules: Ruleset, sc: int) -> int:
        ends = zip(Grade, tops(sc - call.penalty(rules), rules.altreal.chart), strict=True)
        return max(top for grade, top in ends if call.lands_on(grade, rules))

    keys = (*_CHART, *_keys("altreal.calls", f"{call} {call}_lands"))
    subject = f"A called {call} at SC {{}} lands"
    return _sampled("Called shots", subject, keys, lands, (50, 80, 99, 120), "%")


MEASURES = {
    "aeious": (*TARGETS.values(), *_powers(), *_skills(), *_periods()),
    "altreal": (
        SUCCESS,
        CRITICAL,
        TURNS,
        *_combat(),
        *(measure for grade in Grade for measure in _of_grade(grade)),
        _called(Call.AREA),
        _called(Call.SPOT),
    ),
}
