"""The tracker's log keeps the labels of the working that it sums up."""

from aeious import AS_WRITTEN, Label
from aeious.combat import exchange
from aeious.fights import Dice, Fight, period, read_roster
from aeious.odds.exchanges import matchups
from aeious.period import Action


def fight_under(changes):
    fight = Fight(period.GAME, rules=AS_WRITTEN.changed(changes))
    roster = "Ana, 1, 130, 40, 70, 20\nBor, 1, 80, 50, 60, 10"
    fight.play(period.add, read_roster(roster, period.GAME).combatants)
    return fight


def labels(fight):
    return [step.label for step in fight.latest.working]


def test_a_ruling_reaches_the_log():
    fight = fight_under({})
    fight.play(period.activate, 1, "Bolt", "ia", 305, "Special", Dice({"power": 1}))
    assert labels(fight) == [Label.RULING, Label.RULING]
    fight.play(period.attack, 1, 2, Dice({"attack": 100}))
    assert labels(fight) == [Label.RULING]


def test_a_changed_price_is_a_house_rule():
    fight = fight_under({"aeious.chions.ia": 6})
    fight.play(period.activate, 1, "Bolt", "ia", 300, "Special", Dice({"power": 1}))
    assert labels(fight) == [Label.RULE, Label.HOUSE_RULE]


def test_an_action_that_only_a_house_rule_allows_says_so():
    fight = fight_under({"aeious.reflex_rounds_up": True})
    fight.play(period.act, 1, Action("Glance", "Reflex"))
    assert labels(fight) == [Label.HOUSE_RULE]


def test_the_chapter_the_tracker_and_the_lab_subtract_before_the_combat_divisor():
    fight = fight_under({"aeious.divisors.combat": 2})
    rules, (ana, bor) = fight.scene.rules, fight.scene.combatants
    assert exchange(130, 50, rules=rules).attack.target == 40
    assert matchups([ana], [bor], rules=rules)[0][0].attack.target == 40
    fight.play(period.attack, 1, 2, Dice({"attack": 41}))
    assert str(fight.latest.working[0]) == "Attack: 41 against a target of 40 fails. [House rule]"
