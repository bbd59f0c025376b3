"""The chapters' calculators and the labs, under house rules that have effects."""

from aeious import AS_WRITTEN, odds
from aeious.altreal import Attack, Defence
from aeious.core.dice import Amount
from aeious.core.working import decimal
from aeious.fights import combat
from aeious.fights.engine.active_conditions import ActiveCondition
from aeious.settings.effects import Unit
from aeious.table import moves
from aeious.table.characters import Shelf
from aeious_widgets import aeious, altreal
from support.devices import Device
from support.driving import Driver

RULES = AS_WRITTEN.changed(
    {
        "conditions": [
            {"game": game, "name": "Dazed", "effects": "{checks -20}"}
            for game in ("aeious", "altreal")
        ],
        "weapons": [{"name": "Maul", "base": "2d8", "effects": "{bleed 1}"}],
        "armor": [{"name": "Plate", "stops": 3, "effects": "{agl -10}"}],
        "d100_tables": [
            {"use": "critical", "die": 6, "rows": ["1-6 Deep {damage +1d4}"]},
            {"use": "fumble", "die": 4, "rows": ["1-4 Trip {condition Dazed}"]},
            {"game": "aeious", "use": "hit", "die": 4, "rows": ["1-4 Hard {damage +2} {dodge -5}"]},
        ],
    }
)


def test_an_action_asks_for_each_die_in_turn_and_counts_them():
    action = Driver(altreal.action_calculator, rules=RULES)
    action.set(weapon="Maul", armor="Plate", attack_roll="01")
    for title, roll in [
        ("critical roll (d6)", 3),
        ("weapon roll (2d8)", 10),
        ("damage roll (d4)", 4),
    ]:
        assert title in action.text
        action.set(asked_roll=roll).click("asked-go")
    assert f"{(10 + 2) * AS_WRITTEN.altreal.damage.a // 100 + 4 - 3} damage" in action.answer
    assert "The defender has Plate: AGL −10. House rule" in action.text


def test_a_link_holds_the_rolls_and_one_of_other_dice_is_asked_for_again():
    action = Driver(altreal.action_calculator, rules=RULES)
    link = {"weapon": "Maul", "attack_roll": "01", "own_roll_1": "3", "own_roll_3": "4"}
    assert action.session.follow_link(link | {"own_roll_4": "17"})
    assert "Make the weapon roll" in action.answer
    action.set(asked_roll=10).click("asked-go")
    assert "critical 3, weapon 10, critical damage 4" in action.text
    assert action.session.link() == link | {"own_roll_4": "10"}
    assert "Make the critical roll" in action.click("own-dice-clear").answer


def test_rolling_all_the_dice_leaves_none_to_ask_for():
    action = Driver(altreal.action_calculator, rules=RULES).set(weapon="Maul", attack_roll="01")
    assert "Make the" not in action.click("dice").answer
    action.click("own-dice-clear").set(attack_roll="00")
    assert "Fumble: Trip" in action.click("asked-auto").answer


def test_a_condition_can_be_tried_in_both_chapters():
    action = Driver(altreal.action_calculator, rules=RULES).set(attacker_condition="Dazed")
    assert "The attack is at SC 45" in action.text
    attack = Driver(aeious.attack_calculator, rules=RULES).set(attacker_condition="Dazed")
    assert "Attack on 01–50" in attack.answer
    assert "Now make the hit roll." in attack.set(attack_roll="10", dodge_roll="99").answer
    assert "3 Hits" in attack.click("asked-auto").answer


def test_an_example_and_a_question_with_no_box_for_a_tables_roll_still_give_the_damage():
    rules = AS_WRITTEN.changed({"d100_tables": [{"use": "hit", "rows": ["01-00 {damage +9}"]}]})
    usual = Driver(altreal.damage_figure).answer
    assert Driver(altreal.damage_figure, rules=rules).answer == (
        f"{usual} That is before any roll on your own tables."
    )
    assert "Leave out any roll" in Driver(altreal.altreal_quiz, "action", rules=rules).text


def test_rules_with_no_effects_add_no_controls():
    for calculator in (altreal.action_calculator, aeious.attack_calculator):
        keys = Driver(calculator).session.controls
        assert not [key for key in keys if "own" in key or "condition" in key]


def test_the_labs_count_dice_and_name_the_rest():
    exact = odds.damage(
        Attack(65, 0, 2, dice=Amount(0, 2, 8)), Defence(agility=38, armor=3), rules=RULES
    )
    lab = Driver(altreal.damage_odds, rules=RULES).set(weapon="Maul")
    assert f"Expect {decimal(exact.mean())} damage" in lab.answer
    assert "Not counted: Maul (bleeds 1); Fumbles (Dazed)." in lab.answer
    for calculator in (altreal.called_shot_odds, altreal.duel_odds):
        assert "Not counted: Fumbles (Dazed)." in Driver(calculator, rules=RULES).answer
    period = Driver(aeious.period_odds, rules=RULES).answer
    assert "With your tables' damage" in period
    assert "Not counted: Every hit (Dodge −5)." in period


def test_a_lab_counts_the_conditions_and_dice_of_a_hero_from_the_library():
    poisoned = ActiveCondition("Ill", "altreal", ("{checks -20}", "{drain 1 ph}"), Unit.REMOVED)
    hero = combat.Fighter(name="Ana", sc=85, weapon_dice="2d8", db=2, conditions=(poisoned,))
    device = Device()
    record = device.edit(moves.adding_character, combat.GAME, Shelf.PARTY, hero)
    exact = odds.damage(Attack(65, 0, 2, dice=Amount(0, 2, 8)), Defence(agility=38, armor=3))
    lab = device.open(altreal.damage_odds).set(attacker=record)
    assert f"Expect {decimal(exact.mean())} damage" in lab.answer
    duel = device.open(altreal.duel_odds).set(first_record=record)
    assert "Not counted: Ana's Ill (loses 1 PH each instant)." in duel.answer
