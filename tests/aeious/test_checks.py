from dataclasses import FrozenInstanceError
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aeious import AS_WRITTEN, Kind, Label, RulesError, check, exchange, functional_level, level_for
from aeious.tuning.balance import first_levels

levels, kinds = st.integers(0, 20_000), st.sampled_from(Kind)
modifiers, luck = st.integers(-200, 200), st.integers(0, 120)

PRINTED_IN_THE_SOURCE = {
    "skill": {20: 20, 100: 90, 1100: 91, 1000: 91, 3500: 93, 722: 91, 7000: 97, 1750: 92},
    "sequra": {450: 90, 1500: 91},
    "ia": {900: 90, 2500: 92, 5000: 94},
    "omega": {1350: 90, 3500: 92},
    "combat": {1590: 92},
}
BOUNDARIES = {
    "skill": {0: 1, 1: 1, 89: 89, 589: 90, 590: 91, 2589: 92, 2590: 93, 8589: 98, 8590: 99},
    "sequra": {449: 89, 949: 90, 950: 91},
    "ia": {899: 89, 19: 1, 20: 2},
    "omega": {1349: 89, 1849: 90, 1850: 91, 10**9: 99},
}


@pytest.mark.parametrize(
    ("kind", "level", "target"),
    [
        (kind, level, target)
        for table in (PRINTED_IN_THE_SOURCE, BOUNDARIES)
        for kind, targets in table.items()
        for level, target in targets.items()
    ],
)
def test_targets(kind, level, target):
    assert check(level, kind).target == target


@pytest.mark.parametrize(
    ("arguments", "target"),
    [
        ((60, "skill", -10), 50),
        ((300, "sequra", -10), 50),
        ((100, "skill", -10), 90),
        ((1500, "sequra", -10), 91),
        ((5, "skill", -20, 10), 1),
        ((100, "skill", 0, 5), 95),
        ((100, "skill", 0, 50), 99),
    ],
)
def test_modifiers_come_before_the_ceiling_and_luck_after(arguments, target):
    assert check(*arguments).target == target


@given(levels, kinds, modifiers, luck)
def test_the_target_matches_the_sum_written_out(level, kind, modifier, luck):
    d = {"skill": 1, "combat": 1, "sequra": 5, "ia": 10, "omega": 15}[kind]
    value = level + modifier * d
    base = value // d if value <= 90 * d else 90 + (value - 90 * d + 500) // 1000
    assert check(level, kind, modifier, luck).target == max(1, min(99, base + luck))


@given(levels, st.integers(0, 2000), kinds, modifiers, luck)
def test_a_higher_level_never_lowers_a_target(level, gain, kind, modifier, luck):
    assert (
        check(level + gain, kind, modifier, luck).target
        >= check(level, kind, modifier, luck).target
    )


@given(levels, kinds, modifiers, luck)
def test_the_chance_counts_the_rolls_that_succeed(level, kind, modifier, luck):
    result = check(level, kind, modifier, luck)
    assert result.chance == Fraction(sum(map(result.succeeds, range(1, 101))), 100)
    assert [*result.successes, *result.failures] == list(range(1, 101))
    assert result.succeeds(1)
    assert not result.succeeds(100)


def test_kinds_ignore_letter_case():
    assert check(1500, " SeQuRa ") == check(1500, Kind.SEQURA)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (lambda: check(-1), "level must be 0 or more, not -1"),
        (lambda: check(2.5), "level must be a whole number, not 2.5"),
        (lambda: check(True), "not True"),
        (lambda: check(10**5000), "1,000,000,000 or less"),
        (lambda: check(1, "magic"), "skill, combat, sequra, ia, omega, not 'magic'"),
        (lambda: check(1, modifier="5"), "modifier must be a whole number"),
        (lambda: check(1, luck=-1), "Luck must be 0 or more"),
        (lambda: check(1).succeeds(0), "from 1 to 100, not 0"),
        (lambda: check(1).succeeds(101), "from 1 to 100, not 101"),
    ],
)
def test_bad_input_names_its_cause(bad, cause):
    with pytest.raises(RulesError, match=cause):
        bad()


def test_results_and_rules_are_frozen():
    with pytest.raises(FrozenInstanceError):
        check(1).target = 99
    with pytest.raises(FrozenInstanceError):
        AS_WRITTEN.aeious.ceiling = 99


def test_working_labels_rulings_and_house_rules():
    assert [step.label for step in check(1500, "sequra").working] == [Label.RULE, Label.RULING]
    house = AS_WRITTEN.changed({"aeious.ceiling": 95})
    assert check(1500, "sequra", rules=house).working[0].label is Label.HOUSE_RULE
    assert functional_level("sequra", rules=house) == 475


@pytest.mark.parametrize(
    ("key", "value", "arguments", "target"),
    [
        ("ceiling", 95, (100,), 95),
        ("expertise_step", 500, (1100,), 92),
        ("expertise_cap", 93, (9000,), 93),
        ("expertise_rounding", "down", (1089,), 90),
        ("expertise_rounding", "up", (91,), 91),
        ("lowest_target", 0, (0,), 0),
        ("level_rounds_up", True, (446, "sequra"), 90),
        ("divisors.sequra", 4, (200, "sequra"), 50),
        ("modifier_on_target", True, (100, "skill", -10), 80),
        ("modifier_on_target", True, (50_000, "skill", -10), 89),
        ("modifier_on_target", True, (100, "combat", -10), 90),
    ],
)
def test_each_setting_takes_effect(key, value, arguments, target):
    assert check(*arguments, rules=AS_WRITTEN.changed({f"aeious.{key}": value})).target == target


def test_combat_subtracts_before_it_divides():
    halved = AS_WRITTEN.changed({"aeious.divisors.combat": 2})
    blow = exchange(130, 50, dodge=90, minuses=20, rules=halved)
    assert (blow.attack.target, blow.dodge.target) == (40, 35)
    assert [step.text for step in blow.attack.working] == [
        "Level with the modifier: 130 − 50 = 80.",
        "80 ÷ 2 = 40.",
    ]


@pytest.mark.parametrize("rounding", ["down", "nearest", "up"])
@pytest.mark.parametrize(("up", "lowest", "step"), [(False, 1, 4), (True, 0, 5), (True, 7, 1)])
def test_the_first_levels_are_those_found_by_trying_every_level(rounding, up, lowest, step):
    changes = {"ceiling": 12, "expertise_cap": 17, "expertise_rounding": rounding}
    changes |= {"level_rounds_up": up, "lowest_target": lowest, "expertise_step": step}
    rules = AS_WRITTEN.changed({f"aeious.{key}": value for key, value in changes.items()})
    targets = [check(level, "sequra", rules=rules).target for level in range(100)]
    found = {t: next(n for n, got in enumerate(targets) if got >= t) for t in range(1, 18)}
    assert first_levels("sequra", rules) == found
    assert {t: level_for(t, "sequra", rules=rules) for t in range(1, 19)} == found | {18: None}
