"""House rules of format 3, and the braces of the formats before it."""

import json
import re
from pathlib import Path

import pytest

from aeious import AS_WRITTEN, RulesError, load_rules
from aeious.fights import Fight, combat
from aeious.settings.effects import spelt
from aeious.settings.house_rules import read_rules, write_rules
from aeious.settings.starters import starter_conditions, with_starters
from aeious.table.ledger.changes import Change
from aeious.table.rule_sets import RULE_SET, rule_fields, rule_set_in
from aeious.table.table import Table
from support.editions import SAMPLES

RULES = load_rules(SAMPLES / "house-rules-3.toml")
WORDS = ["A cut {bleed 2}", "See {p. 4} or {{this}} }{"]
TABLE = f'[[d100_tables]]\nuse = "critical"\nRows = """\n01-60 {WORDS[0]}\n61-00 {WORDS[1]}"""\n'
DAZED = {"game": "altreal", "name": "Dazed"}


def read(text):
    return read_rules(text.encode(), "ours.toml")


def as_a_file(rules):
    return read(write_rules(rules))


def as_a_rule_set(rules):
    fields = json.loads(json.dumps(rule_fields(rules.differences())))
    return rule_set_in("r1", {"name": "Ours", **fields}).rules


def as_a_saved_fight(rules):
    (fight := Fight(combat.GAME)).open(Fight(combat.GAME, rules=rules).save().encode())
    return fight.scene.rules


JOURNEYS = [as_a_file, as_a_rule_set, as_a_saved_fight]


def test_the_sample_says_what_it_means():
    [criticals] = RULES.tables("altreal", "critical")
    assert criticals.band(100).in_words() == (
        "Through the gap {see the map} (damage +1d6, SC +10 for 1 instant on the attacker)"
    )
    assert RULES.tables("aeious")[0].band(6).in_words() == "A backlash (loses 200 Chions)"
    skull = RULES.condition("altreal", "crackedSKULL")
    assert str(skull.duration) == "until removed"
    assert spelt(RULES.unfolded("altreal", skull.effects * 2)).count("{checks -20}") == 1
    assert (RULES.weapons[0].damage.highest, RULES.weapons[0].points) == (17, 10)


@pytest.mark.parametrize("journey", JOURNEYS)
def test_effects_come_through_whole(journey):
    assert journey(RULES) == RULES


@pytest.mark.parametrize("journey", JOURNEYS)
@pytest.mark.parametrize("top", ["format = 1\n", "format = 2\n", ""])
@pytest.mark.parametrize("added", [{}, {"conditions": [DAZED]}], ids=["as 2", "as 3"])
def test_older_rows_stay_words(journey, top, added):
    rules = journey(journey(read(top + TABLE).changed(added)))
    assert [band[1:] for band in rules.d100_tables[0].bands] == [(text, ()) for text in WORDS]
    assert write_rules(rules).startswith(f"format = {3 if added else 2}")


def test_rows_in_a_fight_that_an_earlier_version_saved_stay_words():
    saved = json.loads((SAMPLES / "altreal-fight-2.json").read_text())
    saved["log"][0]["rules"]["d100_tables"] = [{"use": "critical", "rows": [f"01-00 {WORDS[0]}"]}]
    fight = Fight(combat.GAME)
    fight.open(json.dumps(saved).encode())
    fight.open(fight.save().encode())
    assert fight.scene.rules.d100_tables[0].band(1)[1:] == (WORDS[0], ())


def test_a_file_with_no_format_has_effects_only_if_it_could_not_be_older():
    table = '[[d100_tables]]\nuse = "critical"\nrows = "01-00 A cut {bleed 2}"\n'
    assert not read(table).d100_tables[0].effects
    assert read(table + 'name = "Cuts"').d100_tables[0].effects


def test_a_long_row_of_braces_reads_back():
    rules = read(f'format = 2\n[[d100_tables]]\nuse = "critical"\nrows = "01-00 a{"{" * 29_000}"')
    assert as_a_file(rules.changed({"conditions": [DAZED]})).d100_tables == rules.d100_tables


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"conditions": [DAZED, DAZED | {"name": "dazed"}]}, "the same name"),
        ({"conditions": [DAZED | {"name": "Out for 2 turns"}]}, "leave out braces, a time"),
        ({"conditions": [DAZED | {"effects": "sc -5 for 1 turn"}]}, "as long as the condition"),
        ({"conditions": [DAZED | {"lasts": "2 periods"}]}, "AltReal has no periods"),
        ({"conditions": [DAZED | {"effects": "condition Dazd"}]}, "Did you mean Dazed?"),
        (
            {
                "conditions": [
                    DAZED | {"effects": "condition sick"},
                    DAZED | {"name": "Sick", "effects": "condition Dazed"},
                ]
            },
            "lead back to itself: Dazed gives Sick gives Dazed",
        ),
        ({"weapons": [{"name": "Axe", "base": "1d4-2"}]}, "less than 0"),
        ({"weapons": [{"name": "Axe", "base": 1, "effects": "condition Cut"}]}, "name none yet"),
        ({"d100_tables": [{"use": "fumble", "rows": "01-00 {damage x2}"}]}, "{drain 2 ph}"),
        ({"d100_tables": [{"use": "hit", "die": 7, "rows": "1-7 A"}]}, "one of d2, d3"),
        ({"d100_tables": [{"use": "hit", "die": "D6", "rows": "1-6 {bled 1}"}]}, "row for 1–6"),
    ],
)
def test_content_that_cannot_be_played_is_refused(changes, message):
    with pytest.raises(RulesError, match=re.escape(message)):
        AS_WRITTEN.changed(changes)


@pytest.mark.parametrize("game", ["aeious", "altreal"])
def test_the_starters_are_off_until_chosen_and_replace_nothing(game):
    assert not AS_WRITTEN.content(game)
    rules = with_starters(AS_WRITTEN, game)
    assert rules.conditions == starter_conditions(game)
    assert all(band.effects for band in rules.tables(game, "critical")[0].bands)
    assert with_starters(rules, game) == rules
    assert set(RULES.content(game)) < set(with_starters(RULES, game).content(game))


def test_the_manuals_example_loads():
    manual = (Path(__file__).parents[2] / "docs/effects.md").read_text(encoding="utf-8")
    rules = read(re.search(r"(?s)```toml\n(.*?)```", manual)[1])
    assert spelt(rules.d100_tables[0].band(91).effects) == "{damage +1d6}"


def test_a_condition_that_a_row_names_cannot_be_dropped_from_its_rule_set():
    table = Table()
    cuts = {"use": "critical", "rows": "01-00 {condition Dazed}"}
    first = {"kind": RULE_SET, "name": "Ours", **rule_fields({"conditions": [DAZED]})}
    table.apply(Change("Added Dazed.", {"r1": first}))
    both = rule_fields({"conditions": [DAZED], "d100_tables": [cuts]})
    with pytest.raises(RulesError, match="no condition 'Dazed'"):
        table.apply(Change("Swapped.", {"r1": both | {"conditions/altreal/dazed": None}}))
    assert table.thing("r1").rules.conditions[0].name == "Dazed"
