import pytest

from aeious import AS_WRITTEN, Kind, activation
from aeious.powers import chion_cost, chions_on_failure


@pytest.mark.parametrize(
    ("kind", "racial", "cost"),
    [(Kind.IA, False, 505), (Kind.OMEGA, False, 1010), (Kind.IA, True, 253)],
)
def test_a_level_costs_five_or_ten_and_a_racial_power_half_rounded_up(kind, racial, cost):
    assert chion_cost(101, kind, AS_WRITTEN, racial=racial) == cost


def test_a_failure_is_paid_for_unless_the_table_says_otherwise():
    lenient = AS_WRITTEN.changed({"aeious.chions.paid_on_failure": False})
    assert (chions_on_failure(505, AS_WRITTEN), chions_on_failure(505, lenient)) == (505, 0)


def test_the_cost_has_its_own_part_of_the_working():
    power = activation(101, "ia")
    assert power.working == power.check.working + power.cost_working
    assert power.cost_working[0].text == "Cost: 5 × 101 = 505 Chions."
