"""Effects, ambushes and waves in the forecast, against fights played on the tracker's engine."""

from dataclasses import replace
from math import sqrt
from statistics import pvariance

import pytest

from aeious import AS_WRITTEN, altreal
from aeious.fights import Forecasting, combat, forecast, period
from aeious.fights.engine.conditions import active
from aeious.settings.fight_content import Armor, D100Table, NamedCondition, Weapon
from support.forecasts import played_out
from support.same_dice import replayed

ANA = combat.Fighter(name="Ana", side="A", iv=25, sc=80, weapon=12, ph=22, agility=60)
ORC = combat.Fighter(name="Orc", side="B", iv=22, sc=80, weapon=12, ph=22, armor=1)
EVE = period.Character(name="Eve", side="A", slots=3, offence=130, defence=10, dodge=50, hits=3)
IMP = replace(EVE, name="Imp", side="B")


def table(game, use, *rows, die=100):
    return AS_WRITTEN.changed({"d100_tables": [D100Table(game=game, use=use, rows=rows, die=die)]})


def bearing(who, effects, lasts=""):
    named = NamedCondition(game=who.game, name="Marked", effects=effects, lasts=lasts)
    return replace(who, conditions=(active(named, AS_WRITTEN),))


def changed(plain, **stats):
    """A case in which only the first combatant differs from `plain`."""
    return [replace(plain[0], **stats), *plain[1:]], AS_WRITTEN, plain


def starting(plain, effects, lasts=""):
    return [bearing(plain[0], effects, lasts), *plain[1:]], AS_WRITTEN, plain


def under(rules, plain):
    return plain, rules, plain


DUEL, PAIR = [ANA, ORC], [EVE, IMP]
FLAIL = Weapon(name="Flail", base=12, effects="{lose 1 turn} {sc -30 for 1 turn on self}")
PLATE = Armor(name="Plate", stops=0, effects="{checks -40}")
SAME_DICE = {
    "checks": starting(DUEL, "{checks -50}", "for 3 turns"),
    "lost turns": starting(DUEL, "{lose 1 turn}", "for 1 instant"),
    "IV": starting(DUEL, "{iv +30}", "for 1 instant"),
    "a bearer's blows": starting(DUEL, "{damage +1d4} {damage x2}", "for 2 turns"),
    "dice damage": changed(DUEL, weapon_dice="2d12"),
    "a weapon": under(
        AS_WRITTEN.changed({"weapons": [FLAIL]}), [replace(ANA, weapon_name="Flail"), ORC]
    ),
    "armor": under(AS_WRITTEN.changed({"armor": [PLATE]}), [replace(ANA, armor_name="Plate"), ORC]),
    "bleeding": changed([replace(ANA, weapon=4), ORC], weapon_effects="{bleed 2d6}"),
    "fresh bleeding": (
        [replace(ANA, fresh_bleeding=30), ORC],
        AS_WRITTEN,
        [replace(ANA, bleeding=30), ORC],
    ),
    "criticals": under(
        table("altreal", "critical", "01-00 {damage +40}"),
        [replace(ANA, sc=190, weapon=4), replace(ORC, weapon=9)],
    ),
    "fumbles": under(
        table("altreal", "fumble", "01-00 {drain 30 ph}"),
        [replace(ANA, iv=60, sc=10, ph=30), replace(ORC, sc=60, iv=45, weapon=6)],
    ),
    "surprise": changed(DUEL, surprised=True),
    "a wave": changed([replace(ANA, name="Bo"), replace(ANA, ph=5), ORC], due=3),
    "AEIOUS checks": starting(PAIR, "{checks -80}", "for 4 turns"),
    "lost slots": starting(PAIR, "{lose 3 slots}", "for 1 period"),
    "AEIOUS blows": starting(PAIR, "{damage x3}", "for 5 turns"),
    "AEIOUS surprise": changed(PAIR, surprised=True),
    "AEIOUS wave": changed([replace(EVE, name="Bo"), replace(EVE, hits=1), IMP], due=4),
}
# With dice of its own, the tracker also shows that a forecast's dice for effects are fair.
OTHER_DICE = {
    "poison": starting(DUEL, "{drain 3d6 ph}", "for 2 instants"),
    "every hit": under(table("altreal", "hit", "1-3 {damage x3}", "4-6 {armor +2}", die=6), DUEL),
    "AEIOUS bleeding": starting(PAIR, "{bleed 1d2}", "for 2 periods"),
    "AEIOUS hits": under(
        table("aeious", "hit", "01-50 {lose 2 slots} {damage +1}", "51-00 {dodge -50 for 2 turns}"),
        PAIR,
    ),
}


def agree(quick, slow):
    """Within about 3 standard deviations, since there are many comparisons."""
    shares = [(quick.wins["A"], slow.wins["A"])]
    shares += [(share, slow.falls[who]) for who, share in quick.falls.items()]
    spread = pvariance([length for length, n in quick.lengths.items() for _ in range(n)])
    return abs(quick.length - slow.length) <= 3.5 * sqrt(spread / slow.fights) and all(
        abs(ours - theirs) <= 1.4 * slow.margin(theirs) for ours, theirs in shares
    )


@pytest.mark.parametrize("case", SAME_DICE)
def test_each_fight_ends_as_in_the_tracker_and_would_not_without_the_effect(case):
    everyone, rules, without = SAME_DICE[case]
    slow = replayed(everyone, fights=20, rules=rules)
    assert Forecasting(everyone, rules=rules).play(20) == slow
    assert Forecasting(without).play(20) != slow


@pytest.mark.parametrize("case", OTHER_DICE)
def test_it_agrees_with_the_tracker_and_would_not_without_the_effect(case):
    everyone, rules, without = OTHER_DICE[case]
    slow = played_out(everyone, fights=120, rules=rules)
    assert agree(forecast(everyone, fights=2000, rules=rules), slow)
    assert not agree(forecast(without, fights=2000), slow)


@pytest.mark.parametrize(("use", "loser"), [("critical", "Imp"), ("fumble", "Eve")])
def test_aeious_criticals_and_fumbles_come_once_in_100_attacks(use, loser):
    # Only the table can end this fight. Eve attacks 10 times a period, and Imp never acts.
    pair = [replace(EVE, slots=10, hits_dealt=0), replace(IMP, slots=0)]
    found = forecast(pair, fights=1000, rules=table("aeious", use, "01-00 {drain 3 hits}"))
    assert found.falls[loser] == 1
    assert found.length == pytest.approx(1 / (1 - 0.99**10), rel=0.1)


@pytest.mark.parametrize("pair", [DUEL, PAIR])
def test_the_hidden_fight_like_anyone(pair):
    assert forecast([replace(pair[0], hidden=True), pair[1]], fights=50) == forecast(
        pair, fights=50
    )


def test_a_side_with_someone_due_has_not_lost_and_the_unneeded_do_not_fall():
    giant = replace(ORC, sc=200, weapon=999, ph=9999, due=5)
    found = forecast([replace(ANA, ph=1), giant, replace(giant, due=900)], fights=20)
    assert (found.wins["B"], min(found.lengths), found.falls["Orc (2)"]) == (1, 5, 0)
    assert "Arriving at the start of instant 5: Orc." in [step.text for step in found.tactics]


def test_a_stalemate_is_not_called_while_a_condition_is_running_out():
    helpless = [bearing(ANA, "{lose 1 turn}", "for 4 instants"), replace(ORC, weapon=0)]
    assert forecast(helpless, fights=20).wins["A"] == 1
    helpless[0] = bearing(ANA, "{lose 1 turn}")
    assert forecast(helpless, fights=20).lengths == {1: 20}


def test_turns_that_an_effect_adds_count_towards_the_limit():
    # From the first hit on, each has 1,000 slots a period, and half of them go on dodges.
    rules = table("aeious", "hit", "01-00 {slots +997 on self}")
    found = forecast([replace(one, hits=10**9) for one in PAIR], fights=2, rules=rules)
    assert found.undecided == 1
    assert 50 <= found.length <= 55
    assert "or 50,000 turns" in found.tactics[-1].text


def test_turns_that_a_higher_iv_adds_count_towards_the_limit():
    rules = table("altreal", "hit", "01-00 {iv +90 on self}").changed({"altreal.iv_drop": 1})
    tough = [replace(one, iv=10, ph=10**9) for one in DUEL]
    most = len(altreal.turn_ivs(100, rules=rules)) * len(tough)
    found = forecast(tough, fights=2, rules=rules)
    assert found.length == pytest.approx(50_000 / most, abs=5)
