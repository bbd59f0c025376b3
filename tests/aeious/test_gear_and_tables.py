import json
import re

import pytest

from aeious import AS_WRITTEN, Label, RulesError, load_rules, odds
from aeious.altreal import Attack, Defence, resolve_attack
from aeious.fights import Dice, Fight, combat, read_roster
from aeious.settings.fight_content import D100Table
from aeious.settings.house_rules import write_rules
from support.editions import SAMPLES

SAMPLE = SAMPLES / "house-rules-2-attacks.toml"
RULES = load_rules(SAMPLE)


def test_the_sample_travels_through_the_file_and_through_json():
    assert write_rules(RULES) == SAMPLE.read_text(encoding="utf-8")
    assert AS_WRITTEN.changed(json.loads(json.dumps(RULES.differences()))) == RULES


@pytest.mark.parametrize(
    "rows",
    [
        "1-10 Head\r\n\r\n11-100 Body\r\n",
        "11–00\tBody\n01–10\tHead",
        "01 - 10: Head\n11 to 00 - Body",
        ["01..10, Head", " 11—00 = Body "],
    ],
)
def test_rows_read_the_same_however_they_are_typed(rows):
    assert D100Table(use="Location", rows=rows).rows == ("01-10 Head", "11-00 Body")


@pytest.mark.parametrize("text", ["-10 SC", "to 5 paces", "2 teeth", "- so", "(left) arm", ": x"])
def test_a_rows_words_are_kept_apart_from_its_rolls(text):
    table = D100Table(use="critical", rows=[f"01: {text}", f"02-00: {text}"])
    again = D100Table(**table.to_table())
    assert [again.result(1), again.result(100)] == [text, text]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("01-10 Head\n15-00 Body", "no row covers 11–14"),
        ("02-00 Body", "no row covers 01"),
        ("01-99 Body", "no row covers 00"),
        ("01-20 Head\n15-00 Body", "'01-20 Head' and '15-00 Body' overlap on 15–20"),
        ("01-00 Body\n07 Eye", "overlap on 07"),
        ("60-11 Body", "runs backwards"),
        ("01-101 Body", "not '101'"),
        ("01-00", "needs rolls and then words"),
        ("Head 01-10", "needs rolls and then words"),
    ],
)
def test_a_bad_table_is_refused_by_name(rows, message):
    with pytest.raises(RulesError, match=f"d100_tables, entry 1: .*{re.escape(message)}"):
        AS_WRITTEN.changed({"d100_tables": [{"use": "location", "rows": rows}]})


@pytest.mark.parametrize(
    ("attack", "rolls", "found"),
    [
        (Attack(65, 12), {"attack": 30}, ["Head"]),
        (Attack(65, 12), {"attack": 1}, ["Head", "Slain outright!"]),
        (Attack(65, 12), {"attack": 90}, []),
        (Attack(65, 12, call="spot"), {"attack": 10}, []),
        (Attack(65, 12, call="spot"), {"attack": 35}, ["Head"]),
        (Attack(65, 12, health_modifier=-150), {"attack": 1}, []),
    ],
)
def test_a_hit_rolls_on_the_tables_that_it_calls_for(attack, rolls, found):
    blow = resolve_attack(attack, Defence(), rolls | {"location": 10, "critical": 100}, rules=RULES)
    assert [one.result for one in blow.lookups] == found
    assert len(blow.rolls) == 1 + len(found)
    for words in found:
        assert [step.label for step in blow.working if words in step.text] == [Label.HOUSE_RULE]


def test_tables_change_no_number_and_the_damage_does_not_wait_for_them():
    sides = Attack(65, 12), Defence(armor=2)
    blow = resolve_attack(*sides, {"attack": 1}, rules=RULES)
    assert (blow.damage, blow.waiting_for) == (16, None)
    assert "Roll on this table's own critical table." in [step.text for step in blow.working]
    assert dict(odds.damage(*sides, rules=RULES)) == dict(odds.damage(*sides))


def test_a_fight_takes_gear_by_name_and_rolls_on_the_tables():
    text = "Name,IV,SC,Weapon,Armor\nAna,47,65, LONGSWORD ,none\n"
    text += "Bor,30,50,bor’s <b>axe</b>,chain  mail"
    ana, bor = read_roster(text, combat.equipped(RULES)).combatants
    assert (ana.weapon, ana.armor, ana.notes, bor.weapon, bor.armor) == (17, 0, "Longsword", 20, 5)
    fight = Fight(combat.GAME, rules=RULES)
    fight.play(combat.add, [ana, bor])
    with pytest.raises(RulesError, match="The location roll is needed"):
        fight.play(combat.attack, 2, Dice({"attack": 30}))
    fight.play(combat.attack, 2, Dice({"attack": 30, "location": 11}))
    assert fight.scene[2].ph == 50 - (17 - 5)
    assert "The location roll is 11: Body." in [step.text for step in fight.latest.working]


def test_a_slip_in_a_roster_is_offered_the_nearest_name():
    with pytest.raises(RulesError, match=r"column 3: .*'longswrd'\. Did you mean Longsword\?"):
        read_roster("Name,IV,Weapon\nAna,47,longswrd", combat.equipped(RULES))
