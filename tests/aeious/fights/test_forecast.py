"""The forecast, against the tracker's engine and the exact odds."""

from dataclasses import replace
from math import sqrt
from statistics import mean, pvariance

import pytest

from aeious import AS_WRITTEN, RulesError, altreal, exchange, odds
from aeious.core.working import Label
from aeious.fights import Forecasting, combat, forecast, period, read_roster
from aeious.table import samples
from support.forecasts import played_out
from support.same_dice import replayed


def fighters(rows, stats="IV, SC, Weapon base, PH, AGL, Armor, FP SC, FDs an instant"):
    return read_roster(f"Name, Side, {stats}\n" + "\n".join(rows), combat.GAME).combatants


def characters(*rows):
    head = "Name, Side, A#, Offence, Defence, Dodge, Attack minuses, Hits, Hits dealt\n"
    return read_roster(head + "\n".join(rows), period.GAME).combatants


def four_against_six(engine):
    return samples.heroes(engine.GAME) + samples.foes(engine.GAME)[:6]


# Each line-up is small, and leans hard on what it is named for.
TIES = fighters(["Ana, A, 20, 90, 20, 14, , 0, , ", "Orc, B, 20, 70, 20, 18, , 2, , "])
ONE_DODGE_AN_IV = fighters(
    ["Ana, A, 15, 150, 30, 12, 380, 0, , 3", *["Imp, B, 20, 120, 10, 5, , 0, , "] * 2]
)
MISSES_SPEND_NOTHING = fighters(
    ["Ana, A, 10, 190, 30, 6, 380, 0, 60, 1", "Imp, B, 39, 40, 12, 15, , 0, , "]
)
THREE_SIDES = fighters(
    [
        "Ana, A, 27, 90, 14, 22, 60, 2, , ",
        "Orc, B, 22, 80, 16, 24, 30, 0, 50, ",
        "Imp, C, 27, 80, 12, 20, , 0, , ",
    ]
)
WOUNDED = [replace(TIES[0], ph=30, bleeding=9), replace(TIES[1], ph=40, readying=2)]
SLOW = fighters(
    [
        "Ana, A, 8, 100, 30, 30, 90, 1, , ",
        "Orc, B, 19, 70, 12, 25, 80, 0, , ",
        "Imp, B, 15, 70, 8, 6, , 0, , ",
    ]
)
SKIRMISH = characters(
    "Ana, A, 5, 110, 30, 70, 20, 3, 1",
    "Ogre, B, 2, 100, 30, 40, 10, 2, 2",
    "Imp, B, 1, 90, 10, 80, 30, 1, 1",
)
BRAWL = [*SKIRMISH[:2], replace(SKIRMISH[2], side="C", hits=2, slots=3)]
ALTREAL_HOUSE = AS_WRITTEN.changed(
    {
        "altreal.everyone_acts": True,
        "altreal.iv_drop": 5,
        "altreal.free_dodges": 2,
        "altreal.free_dodge_percent": 100,
        "altreal.damage.a": 300,
    }
)
AEIOUS_HOUSE = AS_WRITTEN.changed({"aeious.divisors.combat": 2})


@pytest.mark.parametrize(
    ("everyone", "options"),
    [
        pytest.param(TIES, {}, id="ties"),
        pytest.param(ONE_DODGE_AN_IV, {}, id="one dodge an IV"),
        pytest.param(MISSES_SPEND_NOTHING, {}, id="misses spend nothing"),
        pytest.param(THREE_SIDES, {"targeting": "weakest"}, id="three sides"),
        pytest.param(WOUNDED, {}, id="bleeding and readying"),
        pytest.param(SLOW, {"rules": ALTREAL_HOUSE, "targeting": "weakest"}, id="AltReal house"),
        pytest.param(SKIRMISH, {}, id="slots"),
        pytest.param(BRAWL, {"targeting": "weakest"}, id="three sides in periods"),
        pytest.param(SKIRMISH, {"rules": AEIOUS_HOUSE, "targeting": "weakest"}, id="AEIOUS house"),
    ],
)
def test_with_the_same_dice_each_fight_ends_as_in_the_tracker(everyone, options):
    outcomes = Forecasting(everyone, **options).play(30)
    assert outcomes == replayed(everyone, fights=30, **options)
    assert len(set(outcomes)) > 1


def test_it_agrees_with_a_tracker_that_rolls_its_own_dice():
    quick, slow = forecast(SKIRMISH, fights=5000), played_out(SKIRMISH, fights=400)

    def agree(ours, theirs, margins):
        return abs(ours - theirs) <= margins * (quick.margin(ours) + slow.margin(theirs))

    assert agree(quick.wins["A"], slow.wins["A"], 1)
    # At 95% each, some of this many comparisons would miss by luck.
    assert agree(quick.undecided, slow.undecided, 1.4)
    assert quick.falls.keys() == slow.falls.keys()
    assert all(agree(share, slow.falls[who], 1.4) for who, share in quick.falls.items())
    spread = pvariance([length for length, n in slow.lengths.items() for _ in range(n)])
    assert quick.length == pytest.approx(slow.length, abs=3.5 * sqrt(spread / slow.fights))


def test_one_turn_each_is_the_exact_duel():
    rules = AS_WRITTEN.changed({"altreal.damage.a": 300})
    ana, orc = fighters(
        ["Ana, A, 19, 60, 14, 45, 70, 2, 40, ", "Orc, B, 12, 75, 12, 50, 40, 1, , "]
    )

    def duellist(one, foe):
        defence = altreal.Defence(agility=foe.agility, fp_sc=foe.fp_sc, armor=foe.armor)
        return odds.Fighter(one.ph, odds.damage(one.striking(), defence, rules=rules))

    pair = duellist(ana, orc), duellist(orc, ana)
    exact = odds.duel(*pair)
    runs = [forecast([ana, orc], fights=1000, seed=seed, rules=rules) for seed in range(40)]
    # A 95% margin should hold the truth about 38 times in 40.
    assert sum(abs(run.wins["A"] - exact) <= run.margin(run.wins["A"]) for run in runs) >= 35
    assert mean(run.wins["A"] for run in runs) == pytest.approx(float(exact), abs=0.007)
    rounds = float(odds.duel_rounds(*pair))
    assert mean(run.length for run in runs) == pytest.approx(rounds, rel=0.01)


def test_one_slot_each_is_a_race_to_land_the_first_blow():
    # The first to act attacks and the other dodges, so a period is one attack by either.
    pair = characters("Ana, A, 1, 90, 20, 60, 10, 1, 1", "Imp, B, 1, 70, 30, 40, 5, 1, 1")
    ours, theirs = exchange(90, 30, 40, 10).chance, exchange(70, 20, 60, 5).chance
    found = forecast(pair, fights=20_000)
    assert abs(found.wins["A"] - ours / (ours + theirs)) <= found.margin(found.wins["A"])
    assert found.length == pytest.approx(float(2 / (ours + theirs)), rel=0.02)


@pytest.mark.parametrize("engine", [combat, period])
def test_a_seed_repeats_however_the_fights_are_sliced(engine):
    everyone = four_against_six(engine)
    running = Forecasting(everyone, seed=7)
    for fights in (1, 0, 120, 79):
        running.play(fights)
        found = running.result()
    assert found == forecast(iter(everyone), fights=200, seed=7)
    assert found != forecast(everyone, fights=200, seed=8)
    assert sum(found.lengths.values()) == found.fights == 200
    assert sum(found.wins.values()) + found.undecided == pytest.approx(1)
    assert Label.HOUSE_RULE in {step.label for step in found.tactics}


def test_a_tie_that_fells_everyone_is_undecided():
    found = forecast(fighters([f"Imp, {side}, 20, 200, 10, 1, , 0, , " for side in "AB"]))
    assert (found.wins, found.undecided, found.lengths) == ({"A": 0, "B": 0}, 1, {1: 2000})
    assert found.falls == {"Imp": 1, "Imp (2)": 1}


@pytest.mark.parametrize(
    ("everyone", "targeting"),
    [
        ([replace(one, armor=99) for one in TIES], "random"),
        ([replace(one, iv=5) for one in TIES], "random"),
        ([replace(TIES[0], weapon=0), TIES[1], replace(TIES[0], ph=1, armor=99, iv=0)], "weakest"),
        ([replace(one, hits_dealt=0) for one in SKIRMISH], "random"),
        ([replace(one, slots=0) for one in SKIRMISH], "weakest"),
        ([replace(SKIRMISH[0], hits=None, slots=0), SKIRMISH[1]], "random"),
    ],
)
def test_sides_that_cannot_hurt_each_other_stop_at_once(everyone, targeting):
    found = forecast(everyone, fights=50, targeting=targeting)
    assert (found.undecided, found.lengths) == (1, {1: 50})


def test_an_endless_fight_stops_at_the_stated_limit():
    found = forecast([replace(one, ph=10**9) for one in TIES], fights=3)
    assert (found.undecided, found.lengths) == (1, {1000: 3})
    assert "after 1,000 instants" in found.tactics[-1].text


def test_those_already_down_take_no_part_and_blank_sides_are_one():
    found = forecast([replace(TIES[0], ph=0), replace(TIES[1], side="")], fights=5)
    assert (found.wins, found.length) == ({"A": 0, "No side": 1}, 0)


def test_blank_hits_never_fall_and_the_tactics_say_so():
    found = forecast([replace(SKIRMISH[0], hits=None), *SKIRMISH[1:]], fights=50)
    assert (found.wins["A"], found.falls["Ana"]) == (1, 0)
    assert any("Ana cannot fall" in step.text for step in found.tactics)


def test_the_margin_reaches_the_far_end_of_wilsons_interval():
    found = forecast(TIES, fights=100)  # for 100 tries, tables give 0 to 3.7% and 40.4 to 59.6%
    assert [round(found.margin(share), 3) for share in (0, 0.5, 1)] == [0.037, 0.096, 0.037]
    with pytest.raises(RulesError, match="from 0 to 1, not 50"):
        found.margin(50)


@pytest.mark.parametrize(
    ("everyone", "options", "message"),
    [
        ([], {}, "two sides or more, and there is nobody"),
        (TIES[:1], {}, "everyone is on 'A'"),
        (None, {}, "a list of combatants"),
        (["Ana"], {}, "a Fighter or a Character, not 'Ana'"),
        ([TIES[0], SKIRMISH[1]], {}, "one game"),
        ([replace(TIES[0], ph="9"), TIES[1]], {}, "PH must be a whole number"),
        (list(TIES) * 101, {}, "200 combatants at most"),
        ([replace(one, hits=None) for one in SKIRMISH], {}, "Nobody has Hits"),
        ([replace(one, slots=1000) for one in SKIRMISH] * 17, {}, "50,000 turns"),
        (TIES, {"fights": 0}, "from 1 to 100,000, not 0"),
        (TIES, {"fights": 100_001}, "from 1 to 100,000"),
        (TIES, {"seed": "x"}, "The seed must be a whole number"),
        (TIES, {"targeting": "nearest"}, "one of random, weakest"),
        (TIES, {"rules": "house-rules.toml"}, "must be a Ruleset"),
    ],
)
def test_bad_input_is_named(everyone, options, message):
    with pytest.raises(RulesError, match=message):
        forecast(everyone, **options)


def test_there_is_no_result_before_a_fight():
    with pytest.raises(RulesError, match="none has been played"):
        Forecasting(TIES).result()


def test_each_fights_outcome_adds_up_to_the_result():
    running = Forecasting(THREE_SIDES)
    outcomes, found = running.play(200), running.result()
    assert mean(one.winner == "A" for one in outcomes) == found.wins["A"]
    assert mean(one.length for one in outcomes) == found.length
    assert mean("Orc" in one.fallen for one in outcomes) == found.falls["Orc"]


@pytest.mark.parametrize(
    ("engine", "change"),
    [
        (combat, {"altreal.damage.b": 135}),
        (combat, {"altreal.iv_drop": 11}),  # which changes the order of turns
        (period, {"aeious.ceiling": 85}),
    ],
)
def test_paired_forecasts_differ_by_a_quarter_of_the_variance_at_most(engine, change):
    def won(rules):
        outcomes = Forecasting(four_against_six(engine), rules=rules).play(2000)
        return [int(one.winner == "Party") for one in outcomes]

    before, after = won(AS_WRITTEN), won(AS_WRITTEN.changed(change))
    paired = pvariance([now - was for was, now in zip(before, after, strict=True)])
    assert 0 < paired <= (pvariance(before) + pvariance(after)) / 4


@pytest.mark.parametrize("everyone", [THREE_SIDES, BRAWL])
def test_someone_who_starts_down_changes_nobodys_dice(everyone):
    down = {"ph": 0} if everyone is THREE_SIDES else {"hits_taken": 9}
    more = [replace(everyone[0], name="Bo", **down), *everyone]
    ours, theirs = (Forecasting(one, targeting="weakest").play(50) for one in (everyone, more))
    assert [one[:2] for one in ours] == [one[:2] for one in theirs]
