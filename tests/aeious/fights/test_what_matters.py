"""The ranking of settings, stat weights, and goal seek on a fight."""

from dataclasses import replace

import numpy as np
import pytest

from aeious import AS_WRITTEN, RulesError
from aeious.fights import (
    Forecasting,
    Trial,
    combat,
    forecast,
    period,
    rank_settings,
    read_roster,
    seek_chance,
    stat_weights,
)
from aeious.fights.forecasting.dials import dial, setting_dials
from aeious.fights.forecasting.estimates import mean_margin
from aeious.fights.forecasting.ranking import Ranking
from aeious.fights.forecasting.seeking import Seeking
from aeious.fights.forecasting.trials import Arena
from aeious.fights.forecasting.weights import Weight, Weights
from aeious.settings.starters import with_starters

PAIR = ANA, ORC = read_roster(
    """Name, Side, IV, SC, Weapon base, PH, AGL
    Ana, Party, 32, 70, 14, 45, 50
    Orc, Foes, 29, 60, 18, 50,""",
    combat.GAME,
).combatants
DUEL = read_roster(
    "Name, Side, A#, Offence, Hits\nAna, Party, 1, 50, 1\nRat, Foes, 1, 88, 1", period.GAME
).combatants


@pytest.mark.parametrize(
    ("everyone", "rules", "bears", "idle"),
    [
        (PAIR, AS_WRITTEN, "altreal.evasion.c", "altreal.aid.a"),
        (PAIR, with_starters(AS_WRITTEN, "altreal"), "altreal.iv_drop", "altreal.death_die"),
        (DUEL, AS_WRITTEN, "aeious.ceiling", "aeious.chions.ia"),
        (DUEL, with_starters(AS_WRITTEN, "aeious"), "aeious.ceiling", "aeious.divisors.omega"),
    ],
)
def test_a_setting_left_out_of_the_ranking_changes_no_fight(everyone, rules, bears, idle):
    ranked, trial = rank_settings(everyone, fights=20, rules=rules), Trial(everyone, rules)
    assert bears in [one.key for one in ranked]
    assert idle in ranked.idle
    assert len(ranked) + len(ranked.idle) == len(setting_dials(trial))
    fights = Forecasting(everyone, rules=rules).play(20)
    for one in setting_dials(trial):
        if one.key in ranked.idle:
            assert Forecasting(everyone, rules=one.at(one.stepped()).rules).play(20) == fights


def test_the_ranking_plays_only_what_bears_and_agrees_with_forecasts():
    arena, trial = Arena(), Trial(DUEL)
    first, second, *_ = Ranking(trial, fights=2000, arena=arena).finish()
    before = forecast(DUEL).wins["Party"]
    after = forecast(DUEL, rules=AS_WRITTEN.changed({"aeious.ceiling": 80})).wins["Party"]
    assert (first.key, first.before, first.after) == ("aeious.ceiling", 90, 80)
    assert first.change == pytest.approx(after - before)
    assert first.is_clear
    assert not second.is_clear
    assert arena.forecast(dial(trial, "aeious.chions.ia").at(6)) is None


def test_stat_weights_agree_with_forecasts_and_skip_blank_stats():
    weights = stat_weights(PAIR, fights=1000)
    assert [one.stat for one in weights] == ["sc", "weapon", "armor", "ph", "iv", "agility"]
    before = forecast(PAIR, fights=1000).wins["Party"]
    after = forecast([replace(ANA, armor=2), ORC], fights=1000).wins["Party"]
    sc, _, armor, *_ = weights
    assert (armor.who, armor.step, armor.change) == ("Ana", 2, pytest.approx(after - before))
    [trade] = (one for one in weights.trades("Ana") if one.taken is armor)
    assert trade.amount == pytest.approx(2 * sc.change / armor.change)
    assert str(replace(trade, amount=2.34, margin=0.41)) == "10 SC is worth 2.3 ± 0.5 Armor"


def test_no_trade_is_claimed_from_noise():
    weights = stat_weights(PAIR, fights=15)
    assert weights.trades("Ana") == []
    assert weights.summary().answer == "No stat's step makes a clear difference to Party"


def test_the_margin_of_a_trade_covers_the_true_one():
    fights, dice, covered = 1000, np.random.default_rng(0), []
    for _ in range(300):
        luck, swings = dice.random(fights), {}
        for name, won in (("sc", luck < 0.1), ("armor", (luck > 0.05) & (luck < 0.25))):
            times = int(won.sum())
            found = times / fights, mean_margin(times, times, fights)
            swings[Weight("Ana", name, name, 2, *found, is_clear=True)] = won.astype(int).tolist()
        [trade] = Weights(swings, "Party", fights).trades("Ana")
        covered.append(abs(trade.amount - 1) <= trade.margin)
    assert 0.93 <= sum(covered) / len(covered) < 1


def test_goal_seek_finds_a_chance_worked_by_hand_and_confirms_it_with_fresh_dice():
    found = seek_chance(DUEL, "Rat.offence", 0.7)  # Ana wins 50 / (50 + the rat's Offence)
    assert found.value == pytest.approx(50 / 0.7 - 50, abs=2)
    assert found.is_met
    assert found.trial.combatants[1].offence == found.value
    assert found.wins == forecast(found.trial.combatants, seed=1).wins["Party"]
    assert found.wins != found.tried[found.value]
    assert "confirmed in 2,000 fights with fresh dice" in found.summary().answer


def test_a_goal_between_two_numbers_of_foes_gets_the_nearer():
    weak = replace(ORC, ph=20, weapon=10)
    shares = {n: forecast([ANA, *[weak] * n], fights=400).wins["Party"] for n in (2, 3)}
    goal = 0.6 * shares[3] + 0.4 * shares[2]
    found = seek_chance([ANA, *[weak] * 9], "Orc.number", goal, fights=400)
    assert (found.value, len(found.trial.combatants)) == (3, 4)
    assert (found.is_met, found.is_in_reach) == (False, True)
    assert "falls between two steps" in found.summary().answer


@pytest.mark.parametrize(("sc", "nearest"), [(90, 90), (50, 54)])
def test_of_the_values_on_one_row_of_the_chart_it_takes_the_least_change(sc, nearest):
    goal = forecast([replace(ANA, sc=sc), ORC], fights=300).wins["Party"]
    assert seek_chance(PAIR, "Ana.sc", goal, fights=300).value == nearest


def test_a_goal_out_of_reach_says_so():
    found = seek_chance(DUEL, "Ana.offence", 0.9, fights=400)
    assert not found.is_in_reach
    assert found.value >= 80
    assert found.summary().answer.startswith("90% is out of reach")
    assert seek_chance(DUEL, "aeious.chions.ia", 0.9, fights=50).value == 5


def test_goal_seek_tries_each_choice():
    found = seek_chance(PAIR, "altreal.free_dodge_on_chart", 0.5, fights=50)
    assert list(found.tried) == [False, True]


def test_goal_seek_shows_its_best_so_far_and_its_progress_never_goes_back():
    job, seen, answers = Seeking(Trial(DUEL), "Rat.offence", fights=400), [0], set()
    while job.progress < 1:
        job.go_on()
        seen.append(job.progress)
        answers |= {found.is_confirmed} if (found := job.result()) else set()
    assert seen == sorted(seen)
    assert answers == {False, True}


@pytest.mark.parametrize("goal", [70, -0.1, "70%", float("nan"), True])
def test_a_goal_is_a_share(goal):
    with pytest.raises(RulesError, match=r"such as 0\.7 for 70%"):
        seek_chance(DUEL, "Rat.offence", goal)
