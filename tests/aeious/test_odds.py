"""Each function against brute force on small cases, and against icepool."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import aeious
from aeious import AS_WRITTEN, Kind, RulesError, altreal, odds
from aeious.altreal import Attack, Call, Defence, Grade
from aeious.altreal.blow import declared, rolled
from aeious.fights.period import Character
from support.strategies import rulesets

D100 = icepool.d(100)
EXAMPLE = odds.Fighter(health=50, damage={0: 10, 5: 3, 8: 3, 10: 3, 12: 3, 15: 3})
chances = st.fractions(0, 1, max_denominator=100)
damages = st.dictionaries(st.integers(0, 7), st.integers(1, 6), min_size=1, max_size=4)
fighters = st.builds(odds.Fighter, st.integers(1, 9), damages)


def chances_of(die):
    return {
        outcome: die.probability(outcome) for outcome in die.outcomes() if die.quantity(outcome)
    }


def coin(chance):
    return icepool.Die({1: chance.numerator, 0: chance.denominator - chance.numerator})


def by_brute_force(each_chance):
    found = Counter()
    for results in product((0, 1), repeat=len(each_chance)):
        found[sum(results)] += prod(
            p if hit else 1 - p for hit, p in zip(results, each_chance, strict=True)
        )
    return +found


@given(st.integers(0, 6), st.integers(0, 7), chances)
def test_successes(tries, k, chance):
    expected = by_brute_force([chance] * tries)
    assert dict(odds.successes(tries, chance)) == expected == chances_of(tries @ coin(chance))
    assert odds.at_least(k, tries=tries, chance=chance) == sum(
        p for n, p in expected.items() if n >= k
    )


def test_two_hundred_checks_and_a_thousand():
    chance = Fraction(91, 100)
    assert dict(odds.successes(200, chance)) == chances_of(200 @ coin(chance))
    assert odds.successes(1000, 0.91).mean() == 910


@pytest.mark.parametrize("paid_on_failure", [True, False])
def test_expected_tries_and_chions(paid_on_failure):
    rules = AS_WRITTEN.changed({"aeious.chions.paid_on_failure": paid_on_failure})
    power = aeious.activation(400, "ia", rules=rules)
    tries = icepool.mean_time_to_absorb(lambda on, roll: on or roll <= 40, False, D100)
    summed = sum(n * Fraction(3, 5) ** (n - 1) * Fraction(2, 5) for n in range(1, 200))
    assert odds.expected_tries(power.chance) == tries == pytest.approx(summed)
    assert odds.expected_chions(power) == 2000 * (tries if paid_on_failure else 1)


@settings(max_examples=30)
@given(chances, st.sampled_from(list(Kind)), st.sampled_from(list(Grade)), rulesets)
def test_the_lowest_level_and_sc(wanted, kind, grade, rules):
    def level_chance(level):
        return D100.map(aeious.check(level, kind, rules=rules).succeeds).probability(True)

    def sc_chance(sc):
        row = altreal.success_chart(sc, rules=rules)
        return D100.map(lambda roll: (row.grade(roll) or "F") <= grade).probability(True)

    level = odds.lowest_level(wanted, kind, rules=rules)
    assert (level_chance(10**9 if level is None else level) >= wanted) is (level is not None)
    assert not level or level_chance(level - 1) < wanted
    sc = odds.lowest_sc(wanted, grade, rules=rules)
    assert (sc_chance(sc or 500) >= wanted) is (sc is not None)
    assert sc in (None, 1) or sc_chance(sc - 1) < wanted


def test_matchups_and_the_hits_in_a_period():
    ana, bor = Character(offence=120, minuses=20), Character(defence=50, dodge=80)
    [[against_ana, blow]] = odds.matchups([ana], [ana, bor])
    assert (against_ana.attack.target, blow.attack.target, blow.dodge.target) == (90, 70, 60)
    guarded, helpless = (
        icepool.map(lambda a, d: int(blow.lands(a, d)), D100, D100),
        coin(Fraction(7, 10)),
    )
    for attacks, slots in ((5, 2), (2, 5), (0, 0)):
        defended = min(attacks, slots)
        each = [Fraction(28, 100)] * defended + [Fraction(70, 100)] * (attacks - defended)
        expected = chances_of(defended @ guarded + (attacks - defended) @ helpless)
        assert dict(odds.hits_in_period(blow, attacks, slots)) == expected == by_brute_force(each)


@pytest.mark.parametrize("scs", [(39, 157), (200, 1)])
def test_grade_against_grade(scs):
    first, second = map(altreal.success_chart, scs)
    counted = Counter(
        (first.grade(a), second.grade(d)) for a, d in product(range(1, 101), repeat=2)
    )
    pairs = odds.grade_matchup(*scs)
    assert dict(pairs) == {pair: Fraction(n, 10_000) for pair, n in counted.items()}
    dice = (D100.map(lambda roll, row=row: row.grade(roll) or "F") for row in (first, second))
    assert {(a or "F", d or "F"): p for (a, d), p in pairs.items()} == chances_of(
        icepool.tupleize(*dice)
    )


def typical_rolls(row):
    """One roll for each result, weighted by how many rolls give that result."""
    failing = range(row.failures.start, row.fumbles.start)
    return icepool.Die(
        {rolls[0]: len(rolls) for rolls in (*row.bands.values(), failing, row.fumbles) if rolls}
    )


def test_damage_against_every_pair_of_rolls():
    attack, defence = Attack(65, 12, 2, critical_extra=4), Defence(agility=38, armor=3)
    counted = Counter(
        altreal.resolve_attack(attack, defence, {"attack": a, "FD": d}).damage
        for a, d in product(range(1, 101), repeat=2)
    )
    assert odds.damage(attack, defence).weights == counted


@settings(max_examples=4)
@given(rulesets, st.integers(-60, 60), st.integers(0, 12))
def test_damage_with_aid_evasion_and_free_actions(rules, health_modifier, armor):
    attack = Attack(
        95, 15, call="area", aid_sc=40, health_modifier=health_modifier, critical_extra=5
    )
    defence = Defence(evasion_sc=45, agility=60, fp_sc=55, armor=armor)
    rows = {
        "attack": attack.row(rules),
        "aid": attack.aid(rules),
        "evasion": defence.evasion(rules),
    }
    rows |= defence.free_actions(rules)
    blow = declared(attack, defence, rules)

    def played(**rolls):
        result = rolled(blow, rolls, rules)  # `resolve_attack` less its wording, which is slow
        if not (needed := result.waiting_for):
            return result.damage
        return typical_rolls(rows[needed]).map(lambda roll: played(**rolls, **{needed: roll}))

    assert dict(odds.damage(attack, defence, rules=rules)) == chances_of(played())


def test_called_shots_meet_the_armor_where_they_land():
    for call, shot in odds.called_shots(
        Attack(95, 14), Defence(armor=8), area_armor=1, spot_armor=1
    ).items():

        def played(roll, armor=8, call=call):
            return altreal.resolve_attack(
                Attack(95, 14, call=call), Defence(armor=armor), {"attack": roll}
            )

        dealt = D100.map(lambda roll: played(roll, 1 if played(roll).as_called else 8).damage)
        assert dict(shot.damage) == chances_of(dealt)
        assert shot.as_called == Fraction(
            sum(played(roll).as_called for roll in range(1, 101)), 100
        )
        assert shot.hits == {Call.NONE: 95, Call.AREA: 85, Call.SPOT: 70}[call] / Fraction(100)


def test_the_example_duel():
    assert float(odds.duel(EXAMPLE, EXAMPLE)) == 0.5534814851409131


def one_round(first, second):
    def step(state, ours, theirs):
        a, b = state
        if min(state) == 0:
            return state
        b = max(0, b - ours)
        return (max(0, a - theirs) if b else a), b

    return (
        step,
        (first.health, second.health),
        icepool.Die(dict(first.damage)),
        icepool.Die(dict(second.damage)),
    )


@given(fighters, fighters)
def test_a_duel_against_a_table_of_both_healths(first, second):
    assume(any(first.damage.keys() | second.damage.keys()))
    step, start, *_ = one_round(first, second)

    @cache
    def solved(state):
        if min(state) == 0:
            return Fraction(state[1] == 0), 0
        moves = Counter()
        for (a, weight), (b, other) in product(first.damage.items(), second.damage.items()):
            moves[step(state, a, b)] += weight * other
        total, moving = moves.total(), moves.total() - moves.pop(state, 0)
        wins, rounds = (sum(w * solved(after)[n] for after, w in moves.items()) for n in (0, 1))
        return Fraction(wins, moving), Fraction(total + rounds, moving)

    assert (odds.duel(first, second), odds.duel_rounds(first, second)) == solved(start)


@settings(max_examples=25)
@given(fighters, fighters)
def test_a_duel_against_icepool(first, second):
    assume(any(first.damage.keys() | second.damage.keys()))
    step, start, ours, theirs = one_round(first, second)

    def after(repeat):
        ended = icepool.map(step, icepool.Die([start]), ours, theirs, repeat=repeat, star=False)
        return tuple(ended.marginals[side].probability(0) for side in (1, 0))

    assert odds.duel(first, second) == after("inf")[0]
    assert odds.duel_by_round(first, second, 3) == [after(rounds) for rounds in (1, 2, 3)]


def test_a_duel_at_500_health_favours_the_first_a_little():
    giant = replace(EXAMPLE, health=500)
    assert Fraction(1, 2) < odds.duel(giant, giant) < odds.duel(EXAMPLE, EXAMPLE)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: odds.duel(*[odds.Fighter(5, {0: 1, 3: 0})] * 2), "never end"),
        (lambda: odds.duel(*[odds.Fighter(1000, {0: 10**20 + 1, 1: 10**20})] * 2), "too many"),
        (lambda: odds.Fighter(1001, {1: 1}), "from 1 to 1,000"),
        (lambda: odds.Fighter(5, {}), "at least one"),
        (lambda: odds.Fighter(5, {-1: 1}), "0 or more"),
        (lambda: odds.Fighter(5, [1, 2]), "must map"),
        (lambda: odds.at_least(1, 10**8, 0.5), "from 0 to 5,000"),
        (lambda: odds.at_least(1, 5000, Fraction(1, 10**40)), "too many digits"),
        (lambda: odds.at_least(1, 5, 91), "from 0 to 1, not 91"),
        (lambda: odds.at_least(1, 5, float("nan")), "from 0 to 1"),
        (lambda: odds.expected_tries(0), "never"),
        (lambda: odds.expected_chions(aeious.activation(5, "sequra")), "missing"),
    ],
)
def test_refusals(ask, cause):
    with pytest.raises(RulesError, match=cause):
        ask()
