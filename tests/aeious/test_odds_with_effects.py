"""Exact odds under effects, against every roll played out by the rules that a fight uses."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from aeious import AS_WRITTEN, RulesError, odds
from aeious.altreal import Attack, Call, Defence
from aeious.altreal.blow import declared, rolled
from aeious.core.dice import ROLLS, Amount
from aeious.fights import Dice, period
from aeious.fights.aeious.characters import PeriodClock
from aeious.fights.engine.scene import Scene
from aeious.outcomes import RollNeededError, carrying
from aeious.settings.effect_reading import read_effects

TABLES = [
    {"use": "location", "die": 4, "rows": ["1 Head {damage x1.5}", "2-4 Body"]},
    {"use": "critical", "die": 3, "rows": ["1 Deep {damage +1d2}", "2-3 Cut {bleed 1}"]},
]
RULES = AS_WRITTEN.changed({"d100_tables": TABLES + [{**t, "game": "aeious"} for t in TABLES]})


def every_blow(blow, rolls, chance, found):
    """Rolls that the chart reads alike are played once, and weighed by their number."""
    now = rolled(blow, rolls, RULES)
    if not (name := now.waiting_for):
        found[now.damage] += chance
        return found
    if now.waiting_dice:
        ways = now.waiting_dice.ways()
    else:
        row, first, ways = blow.response_rows.get(name, blow.row), {}, Counter()
        for roll in ROLLS:
            ways[first.setdefault((row.grade(roll), row.is_fumble(roll)), roll)] += 1
    for roll, times in ways.items():
        every_blow(blow, rolls | {name: roll}, chance * times / sum(ways.values()), found)
    return found


@pytest.mark.parametrize("call", [Call.NONE, Call.AREA])
@pytest.mark.parametrize(
    ("dice", "effects", "armor"),
    [(None, "", 9), (Amount(1, 2, 2), "", 3), (None, "{damage -1d2} {damage x2}", 12)],
)
def test_damage_agrees_with_every_blow(call, dice, effects, armor):
    carried = carrying("Axe", read_effects(effects, "altreal"))
    attack = Attack(90, 7, call=call, critical_extra=1, dice=dice, effects=carried)
    defence = Defence(agility=70, armor=armor, dodge_modifier=-10)
    played = every_blow(declared(attack, defence, RULES), {}, Fraction(1), Counter())
    assert dict(odds.damage(attack, defence, rules=RULES)) == played


def test_what_is_not_counted_is_named_by_damage_shots_and_duellists():
    attack = Attack(60, 10, effects=carrying("Axe", read_effects("pain 2, damage +1", "altreal")))
    dealt = odds.damage(attack, Defence(), rules=RULES)
    assert dealt.left_out == ("Axe (2 pain)", "Criticals (bleeds 1)")
    shot = odds.called_shots(attack, Defence(), rules=RULES)[Call.SPOT]
    for result in (dealt, shot, odds.Fighter(30, dealt)):
        assert "Not counted: Axe (2 pain)" in result.summary().working[0].text
    assert odds.damage(Attack(60, 10), Defence()).left_out == ()


def test_dice_past_all_reason_are_refused():
    with pytest.raises(RulesError, match="too many ways"):
        odds.damage(Attack(60, 0, dice=Amount(0, 20, 100)), Defence())


def every_attack(scene, rolls, chance, found):
    try:
        found[period.attack(scene, 1, 2, Dice(rolls)).scene[2].hits_taken] += chance
    except RollNeededError as needed:
        ways = needed.dice.ways()
        if needed.name == "dodge":  # its target is 30, by the test below
            ways = {1: 30, 100: 70}
        for roll, times in ways.items():
            share = chance * times / sum(ways.values())
            every_attack(scene, rolls | {needed.name: roll}, share, found)
    return found


def test_matchups_and_hits_dealt_agree_with_every_attack_in_a_fight():
    hero = period.Character(name="Ana", slots=4, offence=60, hits_dealt=2)
    scene = Scene(RULES, PeriodClock()).joined_by([hero, replace(hero, dodge=50, hits=50)])
    scene = period.put_on(scene, 1, "Weak", effects="offence -25, checks +5").scene
    scene = period.put_on(scene, 2, "Dazed", effects="checks -20").scene
    [[blow]] = odds.matchups([scene[1]], [scene[2]], rules=RULES)
    assert (blow.attack.target, blow.dodge.target) == (40, 30)
    played = every_attack(scene, {}, Fraction(1), Counter())
    assert dict(odds.hits_dealt(blow, 2, rules=RULES)) == played
