"""AltReal odds: grade against grade, the damage of an attack, and whether to call a shot."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from aeious.altreal.attack import Attack, Call, aid_points
from aeious.altreal.chart import ChartRow, Grade
from aeious.altreal.defence import Defence, evasion_points
from aeious.core.dice import ROLLS
from aeious.core.errors import whole
from aeious.core.working import Shown, Summary, decimal, percent
from aeious.odds.distribution import Distribution
from aeious.settings.chart import tops
from aeious.settings.ruleset import AS_WRITTEN, Ruleset

Result = Grade | None
Changes = list[tuple[int, int]]
"""What a roll does to the damage percentage: points, and on how many rolls."""
_RESULTS = (*Grade, None)


@dataclass(frozen=True)
class Shot(Shown):
    hits: Fraction
    as_called: Fraction
    damage: Distribution[int]

    def summary(self) -> Summary:
        chances = f"{percent(self.hits)} to hit, {percent(self.as_called)} as called"
        answer = f"{chances}, mean damage {decimal(self.damage.mean())}"
        return Summary(answer, (), self.damage.summary().table)


def grade_matchup(
    attacker_sc: int, defender_sc: int, *, rules: Ruleset = AS_WRITTEN
) -> Distribution[tuple[Result, Result]]:
    """Each pair of the attacker's grade and the defender's. None is a failure."""
    attacker, defender = (
        _rolls_by_grade(tops(whole(sc, "The SC"), rules.altreal.chart))
        for sc in (attacker_sc, defender_sc)
    )
    return Distribution({(a, d): rolls * others for a, rolls in attacker for d, others in defender})


def damage(
    attack: Attack,
    defence: Defence,
    *,
    armor_as_called: int | None = None,
    rules: Ruleset = AS_WRITTEN,
) -> Distribution[int]:
    """The damage of one attack, by the starter tables. A called place may have its own armor."""
    weights: Counter[int] = Counter()
    joint = outcomes(attack, defence, armor_as_called=armor_as_called, rules=rules)
    for (dealt, _), weight in joint.items():
        weights[dealt] += weight
    return Distribution(dict(sorted(weights.items())))


def outcomes(
    attack: Attack,
    defence: Defence,
    *,
    armor_as_called: int | None = None,
    rules: Ruleset = AS_WRITTEN,
) -> dict[tuple[int, int], int]:
    """The weight of each damage, paired with how many free actions were tried against it."""
    there = defence.armor if armor_as_called is None else whole(armor_as_called, "Armor", 0)
    always = []
    if evasion := defence.evasion(rules):
        always.append(_evading(evasion, rules))
    if aid := attack.aid(rules):
        always.append([(aid_points(g, rules), rolls) for g, rolls in _rolls_by_grade(aid.tops)])
    free = [_evading(row, rules) for row in defence.free_actions(rules).values()]

    row = attack.row(rules)
    weights: dict[tuple[int, int], int] = defaultdict(int)
    # A roll that is not made still counts among all the rolls.
    weights[0, 0] = len(row.failures) * len(ROLLS) ** (len(always) + len(free))
    for grade, rolls in row.bands.items():
        armor = there if attack.call.lands_on(grade, rules) else defence.armor
        points = {grade.read_from(rules.altreal.damage) + attack.health_modifier: len(rolls)}
        for changes in always:
            points = _after((now, weight, changes) for now, weight in points.items())
        for tried in range(len(free) + 1):
            unstopped = []
            for now, weight in points.items():
                dealt = attack.damage(grade, now, armor)
                if dealt and tried < len(free):
                    unstopped.append((now, weight, free[tried]))
                else:
                    weights[dealt, tried] += weight * len(ROLLS) ** (len(free) - tried)
            points = _after(unstopped)
    return weights


def called_shots(
    attack: Attack,
    defence: Defence,
    *,
    area_armor: int | None = None,
    spot_armor: int | None = None,
    rules: Ruleset = AS_WRITTEN,
) -> dict[Call, Shot]:
    """The same attack under each call. A place whose armor is not given has the defence's."""
    shots = {}
    for call, there in zip(Call, (None, area_armor, spot_armor), strict=True):
        called = replace(attack, call=call)
        row = called.row(rules)
        landing = sum((row.chance_of(g) for g in Grade if call.lands_on(g, rules)), Fraction())
        dealt = damage(called, defence, armor_as_called=there, rules=rules)
        shots[call] = Shot(row.chance, landing, dealt)
    return shots


def _rolls_by_grade(ends: Sequence[int]) -> list[tuple[Result, int]]:
    """Takes a row's tops alone, since a whole ChartRow spends its time on the working."""
    edges = zip(_RESULTS, (0, *ends), (*ends, len(ROLLS)), strict=True)
    return [(result, high - low) for result, low, high in edges]


def _evading(row: ChartRow, rules: Ruleset) -> Changes:
    graded = [(evasion_points(g, fumbled=False, rules=rules), len(r)) for g, r in row.bands.items()]
    fumbled = (evasion_points(None, fumbled=True, rules=rules), len(row.fumbles))
    return [*graded, fumbled, (0, len(row.failures) - len(row.fumbles))]


def _after(states: Iterable[tuple[int, int, Changes]]) -> dict[int, int]:
    following: dict[int, int] = defaultdict(int)
    for points, weight, changes in states:
        for change, rolls in changes:
            following[points + change] += weight * rolls
    return following
