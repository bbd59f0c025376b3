from fractions import Fraction
from itertools import product

import pytest

from aeious import RulesError, percentile
from aeious.core.dice import faces, read_roll, show_roll
from aeious.core.working import percent


def test_two_d10_make_each_roll_once():
    assert sorted(percentile(*dice) for dice in product(range(10), repeat=2)) == list(range(1, 101))
    assert (percentile(0, 0), percentile(0, 1), percentile(9, 0)) == (100, 1, 90)


def test_every_roll_survives_being_shown():
    for roll in range(1, 101):
        assert read_roll(show_roll(roll)) == percentile(*faces(roll)) == roll


@pytest.mark.parametrize("typed", ["0", "101", "-1", "2.5", "x", "000", "9" * 5000])
def test_a_typed_roll_must_be_a_roll(typed):
    with pytest.raises(RulesError, match="from 01 to 99, or 00"):
        read_roll(typed)


def test_a_die_has_no_ten():
    with pytest.raises(RulesError, match="tens die must be from 0 to 9, not 10"):
        percentile(10, 0)


def test_only_a_certainty_reads_as_0_or_100_percent():
    tiny = Fraction(1, 10**9)
    chances = [Fraction(0), tiny, Fraction(2, 3), 1 - tiny, Fraction(1)]
    assert list(map(percent, chances)) == ["0%", "<0.1%", "66.7%", ">99.9%", "100%"]
