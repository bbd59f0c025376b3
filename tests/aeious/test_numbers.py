"""What is typed is understood or refused, never changed."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aeious.core.errors import LARGEST, RulesError, read_number, spelt_number
from aeious.core.working import number


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, 1500) for typed in ("1500", " 1,500 ", "1 500", "1\u202f500", "1'500")),
        *((typed, 1500) for typed in ("1,500.00", "1 500,0", "1500.000", "01500", "+1500")),
        ("\uff11\uff15\uff10\uff10", 1500),
        *((typed, -5) for typed in ("-5", "−5", "–5", "− 5", "-5.")),
        ("1,000,000", 10**6),
        ("1E+03", 1000),
    ],
)
def test_a_whole_number_is_understood(typed, meant):
    assert read_number(typed, "Level") == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("2.000", "could be 2000 or 2\\."),
        ("1.234", "could be 1234 or 1.2340"),
        *((typed, "must be a whole number") for typed in ("1,5", "1.5", "0,500", "12,3456")),
        *((typed, "whole number") for typed in ("", "-", ".", "1_000", "5²", "1 5")),
        *((typed, "whole number") for typed in ("1,500,0", "nan", "0x10", "9" * 5000)),
    ],
)
def test_anything_else_is_refused_by_name(typed, message):
    with pytest.raises(RulesError, match=f"^Level .*{message}"):
        read_number(typed, "Level")


def test_a_comma_is_ambiguous_where_it_may_mark_decimals():
    assert read_number("75,0", "SC", decimal_comma=True) == 75
    with pytest.raises(RulesError, match=r"could be 75000 or 75\."):
        read_number("75,000", "SC", decimal_comma=True)


@pytest.mark.parametrize("typed", ["0.125", "0,125", ".125"])
def test_decimals_take_either_mark(typed):
    assert spelt_number(typed, "Share") == Fraction(1, 8)


@given(st.integers(-LARGEST, LARGEST))
def test_a_number_copied_from_the_book_reads_back(value):
    assert read_number(number(value), "Level") == value
