"""Expertise, powers, Skills and combat. Printed figures are the source's own."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import aeious
from aeious import AS_WRITTEN, Kind, Label, RulesError

kinds = st.sampled_from(list(Kind))
editions = st.fixed_dictionaries(
    {
        "aeious.ceiling": st.integers(1, 99),
        "aeious.expertise_step": st.integers(1, 2000),
        "aeious.expertise_rounding": st.sampled_from(["nearest", "down", "up"]),
        "aeious.level_rounds_up": st.booleans(),
    }
).map(AS_WRITTEN.changed)


@given(st.integers(0, 99), kinds, editions)
def test_level_for_is_the_first_level_that_reaches_the_target(target, kind, rules):
    level = aeious.level_for(target, kind, rules=rules)
    assert aeious.check(level, kind, rules=rules).target >= target
    assert level == 0 or aeious.check(level - 1, kind, rules=rules).target < target


@pytest.mark.parametrize(
    ("level", "kind", "needed"),
    [
        (20, "skill", 1),
        (90, "skill", 500),
        (1100, "skill", 490),
        (0, "ia", 20),
        (8590, "skill", None),
    ],
)
def test_levels_to_the_next_point(level, kind, needed):
    assert aeious.levels_to_next_point(level, kind) == needed


@pytest.mark.parametrize(
    ("level", "kind", "racial", "chions"),
    [
        (100, "ia", False, 500),
        (100, "omega", False, 1000),
        (101, "ia", True, 253),
        (100, "sequra", True, None),
    ],
)
def test_chion_costs(level, kind, racial, chions):
    power = aeious.activation(level, kind, racial=racial)
    assert (power.chions, power.chions_on_failure) == (chions, chions)


def test_the_cost_rulings_can_be_switched():
    keys = ("aeious.chions.paid_on_failure", "aeious.chions.racial_rounds_up")
    power = aeious.activation(
        101, "ia", racial=True, rules=AS_WRITTEN.changed(dict.fromkeys(keys, False))
    )
    assert (power.chions, power.chions_on_failure) == (252, 0)
    assert power.working[-1].label is Label.HOUSE_RULE


def test_a_skill_is_no_power():
    with pytest.raises(RulesError, match="sequra, ia, omega, not 'skill'"):
        aeious.activation(10, "skill")


@pytest.mark.parametrize(("level", "target"), [(0, 1), (121, 60), (180, 90), (679, 90), (680, 91)])
def test_turning_an_omega_off(level, target):
    assert aeious.turn_off_omega(level).target == target
    plain = AS_WRITTEN.changed({"aeious.turn_off_expertise": False})
    assert aeious.turn_off_omega(level, rules=plain).target == min(target, 90)


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        (("omega", "ia"), (Kind.OMEGA, True, True)),
        (("sequra", "omega"), (Kind.OMEGA, True, True)),
        (("sequra", "ia"), (Kind.IA, False, False)),
        (("ia", "ia"), (None, False, False)),
        (("sequra", "sequra"), (None, False, True)),
    ],
)
def test_precedence(pair, expected):
    result = aeious.clash(*pair)
    assert (result.winner, result.certain, result.combinable) == expected


def test_the_printed_arts_skill():
    def figures(shares):
        return [(share.how_many, share.level, share.check.target) for share in shares]

    assert figures(aeious.skill_spread(10_000).aptitudes) == [(10, 1000, 91)]
    painter = aeious.skill_spread(10_000, specialised=True, forte=True)
    assert figures(painter.aptitudes) == [(1, 3500, 93), (9, 722, 91)]
    assert figures(painter.fortes) == [(1, 7000, 97), (2, 1750, 92)]


@given(st.integers(0, 10**6), st.booleans())
def test_a_spread_loses_only_remainders(level, specialised):
    shares = aeious.skill_spread(level, specialised=specialised).aptitudes
    assert 0 <= level - sum(share.level * share.how_many for share in shares) < 10


def test_a_forte_needs_a_specialisation():
    with pytest.raises(RulesError, match="specialisation"):
        aeious.skill_spread(100, forte=True)


def test_the_chance_to_land_counts_every_pair_of_rolls():
    blow = aeious.exchange(120, 50, 1610, 20)
    assert (blow.attack.target, blow.dodge.target) == (70, 92)
    landing = sum(blow.lands(*rolls) for rolls in product(range(1, 101), repeat=2))
    assert blow.chance == Fraction(landing, 10_000) == Fraction(7, 125)


def test_an_undefended_success_lands_and_a_defended_one_needs_the_other_roll():
    assert aeious.exchange(60, 10).lands(50)
    with pytest.raises(RulesError, match="defender's roll"):
        aeious.exchange(60, 10, 40).lands(50)
