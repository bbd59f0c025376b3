"""The figures by which a change to the rules of AltReal is felt."""

from collections.abc import Callable, Iterator
from functools import partial

from aeious.altreal.attack import Attack, Call, Readiness, aid_points
from aeious.altreal.chart import Grade, fumbling_rolls
from aeious.altreal.defence import evasion_points, free_dodge
from aeious.altreal.health import Monitors, death_countdown, wound
from aeious.altreal.loop import turn_ivs
from aeious.settings.chart import tops
from aeious.settings.ruleset import Ruleset
from aeious.tuning.measure import Measure, keys_in, sampled

_CHART = keys_in(
    "altreal.chart", "key second_key second_from third_key third_from top_key top_sc lowest_sc"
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
    keys_in("altreal", "iv_drop highest_iv lowest_iv everyone_acts"),
    lambda rules: lambda iv: len(turn_ivs(iv, rules=rules)),
    lambda rules: range(rules.altreal.highest_iv + 1),
    scale="IV",
)


def _combat() -> Iterator[Measure]:
    def of(topic: str, subject: str, name: str, figure: Callable[[Ruleset], int]) -> Measure:
        return sampled(topic, subject, keys_in("altreal", name), lambda rules, _: figure(rules))

    yield sampled(
        "Fumbles",
        "SC {} fumbles",
        (*_CHART, "altreal.chart.fumble_percent"),
        lambda rules, sc: len(fumbling_rolls(_success(rules, sc), rules)),
        (5, 25, 50, 75, 100, 150, 200),
        "%",
    )
    yield sampled(
        "Free Dodges",
        "A Free Dodge at AGL {} succeeds",
        (*_CHART, *keys_in("altreal", "free_dodge_percent free_dodge_on_chart")),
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
    yield sampled(
        "Damage",
        f"Damage of a grade {grade} hit with base damage {{}}",
        keys_in("altreal.damage", grade.lower()),
        lambda rules, base: Attack(0, base).damage(grade, grade.read_from(rules.altreal.damage), 0),
        (20,),
    )
    yield sampled(
        "Evasion",
        f"Points on the damage percentage after a grade {grade} evasion",
        keys_in("altreal.evasion", grade.lower()),
        lambda rules, _: evasion_points(grade, fumbled=False, rules=rules),
    )
    yield sampled(
        "Aid",
        f"Points on the damage percentage from grade {grade} aid",
        keys_in("altreal.aid", grade.lower()),
        lambda rules, _: aid_points(grade, rules),
    )


def _called(call: Call) -> Measure:
    def lands(rules: Ruleset, sc: int) -> int:
        ends = zip(Grade, tops(sc - call.penalty(rules), rules.altreal.chart), strict=True)
        return max(top for grade, top in ends if call.lands_on(grade, rules))

    keys = (*_CHART, *keys_in("altreal.calls", f"{call} {call}_lands"))
    subject = f"A called {call} at SC {{}} lands"
    return sampled("Called shots", subject, keys, lands, (50, 80, 99, 120), "%")


ALL = (
    SUCCESS,
    CRITICAL,
    TURNS,
    *_combat(),
    *(measure for grade in Grade for measure in _of_grade(grade)),
    _called(Call.AREA),
    _called(Call.SPOT),
)
