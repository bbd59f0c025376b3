from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aeious import Label, RulesError
from aeious.altreal import Grade, success_chart
from aeious.altreal.chart import full_chart
from aeious.core.dice import show_rolls

PRINTED_IN_THE_SOURCE = {
    39: "01–07 08–14 15–21 22–28 29–35",
    124: "01–24 25–48 49–72 73–95 96",
    157: "01–31 32–62 63–93 94–96 97",  # with the erratum mended
    183: "01–36 37–72 73–97 98 99",
    200: "01–40 41–80 81–98 99 00",
}
BOUNDARIES = {
    -20: "01 02 03 04 05",
    4: "01 02 03 04 05",
    9: "01 02 03 04 05",
    10: "01–02 03–04 05–06 07–08 09–10",
    99: "01–19 20–38 39–57 58–76 77–95",
    100: "01–20 21–40 41–60 61–80 81–95",
    139: "01–27 28–54 55–81 82–95 96",
    140: "01–28 29–56 57–84 85–96 97",
    160: "01–32 33–64 65–96 97 98",
    179: "01–35 36–70 71–96 97 98",
    180: "01–36 37–72 73–97 98 99",
    199: "01–39 40–78 79–97 98 99",
    999: "01–40 41–80 81–98 99 00",
}


@pytest.mark.parametrize(("sc", "bands"), (PRINTED_IN_THE_SOURCE | BOUNDARIES).items())
def test_rows(sc, bands):
    assert " ".join(map(show_rolls, success_chart(sc).bands.values())) == bands


@given(st.integers(-50, 300))
def test_each_roll_has_exactly_one_result(sc):
    row = success_chart(sc)
    assert [roll for band in (*row.bands.values(), row.failures) for roll in band] == [
        *range(1, 101)
    ]
    assert all(row.grade(roll) is grade for grade, band in row.bands.items() for roll in band)
    assert all(row.grade(roll) is None for roll in row.failures)
    assert set(row.fumbles) <= set(row.failures)
    assert sum(row.chance_of(grade) for grade in (*Grade, None)) == 1


def test_a_higher_sc_never_worsens_a_grade():
    for sc in range(220):
        pairs = zip(success_chart(sc).tops, success_chart(sc + 1).tops, strict=True)
        assert all(low <= high for low, high in pairs)


def test_the_highest_fifth_of_the_failures_fumble():
    assert success_chart(39).fumbles == range(88, 101)
    assert success_chart(157).is_fumble(100)
    assert not success_chart(157).is_fumble(99)
    assert not success_chart(200).is_fumble(100)


def test_modifiers_come_before_rounding():
    assert success_chart(39, 1).chance == Fraction(40, 100)


def test_working_carries_the_labels():
    assert success_chart(157).working[-1].label is Label.ERRATUM
    assert success_chart(160).working[-1].label is Label.RULING
    assert {step.label for step in success_chart(124).working} == {Label.RULE}


def test_the_full_chart_covers_every_sc_once():
    chart = full_chart()
    assert [sc for scs in chart for sc in scs] == list(range(1, 201))
    assert all(success_chart(sc).tops == row.tops for scs, row in chart.items() for sc in scs)


def test_bad_input_names_its_cause():
    with pytest.raises(RulesError, match=r"SC must be a whole number, not 2\.5"):
        success_chart(2.5)
    with pytest.raises(RulesError, match="not 101"):
        success_chart(50).grade(101)
