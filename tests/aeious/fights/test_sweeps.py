"""Paired comparisons and sweeps, against plain forecasts and against chances worked by hand."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from aeious import AS_WRITTEN, RulesError
from aeious.fights import Forecasting, Trial, combat, compare, forecast, period, read_roster, sweep
from aeious.fights.forecasting.comparing import Comparing
from aeious.fights.forecasting.dials import dial, dials_of
from aeious.fights.forecasting.estimates import mean_margin
from aeious.fights.forecasting.streams import seats
from aeious.fights.forecasting.trials import Arena

EVERYONE = read_roster(
    """Name, Side, IV, SC, Weapon base, PH, AGL
    Ana, Party, 32, 70, 14, 45, 50
    Mr. Bo, Party, 25, 60, 18, 40,
    Orc, Foes, 27, 55, 12, 30, 40
    Orc, Foes, 27, 55, 12, 30, 40
    Wolf, Foes, 20, 50, 10, 20,""",
    combat.GAME,
).combatants
ANA, BO, ORC, _, WOLF = EVERYONE
TRIAL = Trial(EVERYONE)
DUEL = read_roster(
    "Name, Side, A#, Offence, Hits\nAna, Party, 1, 50, 1\nRat, Foes, 1, 50, 1", period.GAME
).combatants


def under(key, value):
    return AS_WRITTEN.changed({key: value})


@pytest.mark.parametrize(
    ("key", "value", "everyone", "rules"),
    [
        ("altreal.damage.b", 200, EVERYONE, under("altreal.damage.b", 200)),
        ("ALTREAL.iv_drop ", 7, EVERYONE, under("altreal.iv_drop", 7)),
        ("orc.Attack", 80, [ANA, BO, replace(ORC, sc=80), replace(ORC, sc=80), WOLF], AS_WRITTEN),
        ("Orc (2).ph", 60, [ANA, BO, ORC, replace(ORC, ph=60), WOLF], AS_WRITTEN),
        ("Mr. Bo.AGL", 90, [ANA, replace(BO, agility=90), ORC, ORC, WOLF], AS_WRITTEN),
        (
            "party.armor",
            3,
            [replace(ANA, armor=3), replace(BO, armor=3), *EVERYONE[2:]],
            AS_WRITTEN,
        ),
        ("Orc.number", 3, [ANA, BO, ORC, ORC, ORC, WOLF], AS_WRITTEN),
        ("Orc.number", 0, [ANA, BO, WOLF], AS_WRITTEN),
    ],
)
def test_a_row_agrees_with_the_forecast(key, value, everyone, rules):
    asked = {"fights": 130, "seed": 4, "targeting": "weakest"}
    first, row = sweep(EVERYONE, key, [dial(TRIAL, key).now, value], side="FOES", **asked)
    before, after = forecast(EVERYONE, **asked), forecast(everyone, rules=rules, **asked)
    assert (first.wins, row.wins) == (before.wins["Foes"], after.wins["Foes"])
    assert (row.value, row.length, row.fights) == (value, after.length, 130)
    assert row.wins_margin == after.margin(row.wins)
    assert row.change == pytest.approx(row.wins - first.wins)
    assert row.change != 0


def test_the_same_value_twice_changes_nothing():
    first, _, again = sweep(EVERYONE, "altreal.damage.b", [125, 150, 125], fights=60)
    assert again == first
    assert (again.change, again.margin) == (0, 0)


def test_rows_go_into_pandas_and_values_come_from_numpy():
    rows = sweep(EVERYONE, "Ana.sc", np.arange(50, 80, 10), fights=20)
    frame = pd.DataFrame(rows)
    assert list(frame.columns[:4]) == ["value", "wins", "change", "margin"]
    assert frame["value"].tolist() == [50, 60, 70]
    assert frame["wins"].tolist() == [row.wins for row in rows]


def test_a_comparison_has_the_length_and_each_risk():
    more = [ANA, BO, ORC, ORC, ORC, WOLF]
    before, after = forecast(EVERYONE, fights=300), forecast(more, fights=300)
    _, found = compare([TRIAL, Trial(more)], fights=300)
    assert {who: one.value for who, one in found.falls.items()} == after.falls
    assert (found.falls["Ana"].before, found.length.before) == (before.falls["Ana"], before.length)
    assert found.length.change == pytest.approx(after.length - before.length)
    assert found.wins.is_clear
    assert found.falls["Ana"].is_clear
    assert found.falls["Orc (3)"].change == 0


def test_a_change_that_is_lost_in_noise_is_not_called_clear():
    _, found = compare([TRIAL, dial(TRIAL, "altreal.damage.e").at(51)], fights=100)
    assert "(no clear difference)" in found.summary().answer


def test_steps_refine_the_result_and_kept_fights_are_not_played_again(monkeypatch):
    arena, trials = Arena(3), [TRIAL, dial(TRIAL, "Ana.sc").at(90)]
    job, counted = Comparing(trials, fights=110, arena=arena), []
    assert (job.progress, job.result()) == (0, None)
    while job.progress < 1:
        job.go_on()
        counted += [one.fights for one in job.result() or ()]
    job.go_on()
    assert sorted(set(counted)) == [40, 80, 110]
    assert job.result() == compare(trials, fights=110, seed=3)
    fewer = compare(trials[::-1], fights=50, seed=3)
    monkeypatch.setattr(Forecasting, "play", lambda _, n: pytest.fail("Played") if n else [])
    assert Comparing(trials[::-1], fights=50, arena=arena).finish() == fewer


def duel_chance(offence):
    """Whoever goes first attacks, and the other spends their only slot on a hopeless dodge."""
    ana, rat = offence / 100, 50 / 100
    return ana / (ana + rat)


@pytest.mark.parametrize("offence", [51, 70])
def test_the_margin_covers_the_true_change_over_many_seeds(offence):
    truth = duel_chance(offence) - duel_chance(50)
    rows = [sweep(DUEL, "Ana.offence", [50, offence], fights=100, seed=n)[1] for n in range(100)]
    covered = sum(abs(row.change - truth) <= row.margin for row in rows) / len(rows)
    assert covered >= 0.92
    assert sum(row.change for row in rows) / len(rows) == pytest.approx(truth, rel=0.3)


@pytest.mark.parametrize(
    ("gain", "loss", "at_most"),
    [
        (0.0005, 0, 1),
        (0.002, 0, 1),
        (0.005, 0, 1),
        (0.004, 0.002, 1),
        (0.01, 0.01, 0.98),
        (0.03, 0, 0.985),
        (0.06, 0.04, 0.965),
        (0.3, 0.1, 0.965),
    ],
)
def test_the_margin_is_neither_too_narrow_nor_too_wide(gain, loss, at_most):
    fights, dice = 1000, np.random.default_rng(0)
    covered = [
        abs((won - lost) / fights - (gain - loss)) <= mean_margin(won - lost, won + lost, fights)
        for won, lost, _ in dice.multinomial(fights, [gain, loss, 1 - gain - loss], 4000).tolist()
    ]
    assert 0.94 <= sum(covered) / len(covered) <= at_most


@pytest.mark.parametrize("trial", [TRIAL, Trial(DUEL)], ids=["altreal", "aeious"])
def test_every_dial_on_offer_can_be_turned_from_end_to_end(trial):
    for one in dials_of(trial):
        values = one.spread()
        assert len(values) > 1
        assert one.now in (None, *values)
        for value in values[0], values[-1] if one.choices else one.high:
            if value:
                assert dial(one.at(value), one.key).now == value


@pytest.mark.parametrize(
    ("key", "values", "more", "message"),
    [
        ("altreal.damge.b", [1], {}, r"Did you mean altreal\.damage\.b\?"),
        ("iv_drop", [1], {}, r"Did you mean altreal\.iv_drop\?"),
        ("Anna.sc", [1], {}, r"Did you mean Ana\.sc\?"),
        ("Ana.armr", [1], {}, r"Did you mean armor\?"),
        ("aeious.ceiling", [80], {}, "not a setting of AltReal"),
        ("Foes.number", [1], {}, r"Orc\.number, Wolf\.number"),
        (None, [1], {}, "A key is text"),
        ("altreal.damage.b", [501], {}, "from 0 to 500, not 501"),
        ("Ana.sc", [1.5], {}, "SC must be a whole number"),
        ("Orc.number", [198], {}, "from 0 to 197"),
        ("Ana.sc", 60, {}, "a list of values"),
        ("Ana.sc", [], {}, "from 1 to 500 values"),
        ("Ana.sc", range(10**9), {}, "from 1 to 500 values"),
        ("Ana.sc", [60], {"side": "Prty"}, r"Did you mean Party\?"),
        ("Ana.sc", [60], {"fights": 0}, "The number of fights"),
    ],
)
def test_bad_input_names_the_cause(key, values, more, message):
    with pytest.raises(RulesError, match=message):
        sweep(EVERYONE, key, values, **more)


@pytest.mark.parametrize(
    ("trials", "message"),
    [([], "list of Trials"), (EVERYONE, "list of Trials"), ([TRIAL, Trial(DUEL)], "one game")],
)
def test_a_comparison_needs_trials_of_one_game(trials, message):
    with pytest.raises(RulesError, match=message):
        compare(trials)


def test_names_do_not_change_the_dice():
    renamed = [replace(one, name=one.name[::-1], side=one.side[::-1]) for one in EVERYONE]
    ours, theirs = (forecast(everyone, fights=50) for everyone in (EVERYONE, renamed))
    assert ours.lengths == theirs.lengths
    assert [*ours.falls.values()] == [*theirs.falls.values()]


def test_one_more_copy_leaves_everyone_else_their_dice():
    few = set(seats([0, 1, 1], ["Ana", "Orc", "Wolf"]))
    ana, orc, second_orc, wolf = seats([0, 1, 1, 1], ["Ana", "Orc", "Orc", "Wolf"])
    assert {ana, orc, wolf} == few
    assert second_orc not in few
