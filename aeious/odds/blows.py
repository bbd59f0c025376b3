"""AltReal odds: grade against grade, the damage of an attack, and whether to call a shot."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import lcm

from aeious.altreal.attack import Attack, Call, aid_points, is_critical
from aeious.altreal.chart import ChartRow, Grade
from aeious.altreal.defence import Defence, evasion_points
from aeious.altreal.grades import beats
from aeious.core.dice import ROLLS
from aeious.core.errors import whole
from aeious.core.working import Shown, Summary, decimal, percent
from aeious.odds.distribution import Distribution, leaving_out
from aeious.odds.effects import damage_changes, must_be_few, uncounted, ways
from aeious.settings.chart import tops
from aeious.settings.fight_content import CRITICAL, FUMBLE, HIT, LOCATION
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
        return Summary(answer, leaving_out(self.damage.left_out), self.damage.summary().table)


def grade_matchup(
    attacker_sc: int, defender_sc: int, *, rules: Ruleset = AS_WRITTEN
) -> Distribution[tuple[Result, Result]]:
    """Each pair of the attacker's grade and the defender's. None is a failure."""
    attacker, defender = (
        _rolls_by_grade(tops(whole(sc, "The SC"), rules.altreal.chart))
        for sc in (attacker_sc, defender_sc)
    )
    return Distribution({(a, d): rolls * others for a, rolls in attacker for d, others in defender})


def does_better(grades: tuple[Result, Result]) -> bool:
    """Whether the attacker has the better of a pair from `grade_matchup`."""
    return beats(*grades)


def does_worse(grades: tuple[Result, Result]) -> bool:
    return beats(*reversed(grades))


def damage(
    attack: Attack,
    defence: Defence,
    *,
    armor_as_called: int | None = None,
    rules: Ruleset = AS_WRITTEN,
) -> Distribution[int]:
    """The damage of one attack, by the starter tables. A called place may have its own armor.

    It counts the weapon's dice and all that changes the blow's damage. `left_out` names the rest.
    """
    weights: Counter[int] = Counter()
    joint = outcomes(attack, defence, armor_as_called=armor_as_called, rules=rules)
    for (dealt, _), weight in joint.items():
        weights[dealt] += weight
    tables = rules.tables("altreal", LOCATION, HIT, CRITICAL, FUMBLE)
    return Distribution(dict(sorted(weights.items())), uncounted(attack.effects, tables))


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
    landings = {grade: _Landing(attack, grade, rules) for grade in row.bands}
    throws = lcm(*(landing.throws for landing in landings.values()))
    # A roll that is not made still counts among all the rolls.
    weights[0, 0] = len(row.failures) * len(ROLLS) ** (len(always) + len(free)) * throws
    for grade, rolls in row.bands.items():
        armor = there if attack.call.lands_on(grade, rules) else defence.armor
        points = {grade.read_from(rules.altreal.damage) + attack.health_modifier: len(rolls)}
        for changes in always:
            points = _after((now, weight, changes) for now, weight in points.items())
        landing = landings[grade]
        for tried in range(len(free) + 1):
            unstopped = []
            for now, weight in points.items():
                threatens = attack.damage(grade, now, armor) or (now > 0 and landing.is_unknown)
                if threatens and tried < len(free):
                    unstopped.append((now, weight, free[tried]))
                    continue
                scale = weight * len(ROLLS) ** (len(free) - tried) * (throws // landing.throws)
                for dealt, times in landing.damage(now, armor).items():
                    weights[dealt, tried] += scale * times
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


class _Landing:
    """All that is rolled once a hit of one grade has landed: its tables and its dice."""

    def __init__(self, attack: Attack, grade: Grade, rules: Ruleset) -> None:
        self._attack, self._grade = attack, grade
        uses = [HIT] if attack.call.lands_on(grade, rules) else [LOCATION, HIT]
        tables = rules.tables("altreal", *uses, *[CRITICAL] if is_critical(grade, 1) else [])
        self.is_unknown = bool(attack.dice or attack.effects or any(t.effects for t in tables))
        """A defender tries free actions against it, even if armor would stop its base."""
        self._rolled = ways(attack.dice) if attack.dice else {0: 1}
        self._changes = damage_changes(attack.effects, tables)
        self.throws = sum(self._rolled.values()) * sum(weight for _, weight in self._changes)
        self._known: dict[int, Counter[int]] = {}

    def damage(self, points: int, armor: int) -> Mapping[int, int]:
        if points <= 0:
            return {0: self.throws}
        if points not in self._known:
            must_be_few((len(self._known) + 1) * len(self._rolled) * len(self._changes))
            found = self._known[points] = Counter()
            for (rolled, times), (dealt, weight) in product(self._rolled.items(), self._changes):
                found[self._attack.damage(self._grade, points, armor, rolled, dealt)] += (
                    times * weight
                )
        return self._known[points]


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
