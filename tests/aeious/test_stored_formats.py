"""What each stored format holds, so that no rename or new field changes one by accident.

A change to `stored_formats.json` needs a new version of that format, a sample and a migration.
"""

import json
import re
import tomllib
from dataclasses import fields, is_dataclass
from enum import StrEnum
from pathlib import Path
from typing import get_args

import pytest

from aeious import AS_WRITTEN, Label, load_rules
from aeious.core.stats import stats_of
from aeious.fights import Dice, Fight, combat, period, read_roster
from aeious.fights.engine.columns import columns_of
from aeious.settings.content import LISTS, notes_of
from aeious.settings.effects import POOLS, STATS, Does, Unit
from aeious.settings.fight_content import TABLE_TITLES
from aeious.settings.house_rules import write_rules
from aeious.settings.ruleset import SETTINGS
from aeious.settings.starters import with_starters
from aeious.table import load_table
from aeious.table.backup_file import write_backup
from aeious.table.characters import Shelf
from aeious.table.encounters import Encounter
from aeious.table.fights import keeping_fight
from aeious.table.ledger.changes import Change
from aeious.table.moves import adding_character
from aeious.table.night import write_night
from aeious.table.posted_rules import PostedRules
from aeious.table.shared_character import write_character
from aeious.table.table import Table
from support.editions import SAMPLES
from support.fights import saved_fights
from support.links import character_link, rules_link

PINNED = Path(__file__).with_name("stored_formats.json")
GAMES = [period.GAME, combat.GAME]


def words(names):
    return " ".join(sorted(names))


def outline(document):
    return f"{document['format']}: {words(document)}"


def records_in(kind):
    """The fields of a record and of those inside it, and the values of their choices."""
    if is_dataclass(kind):
        yield words(stats_of(kind))
        for stat in stats_of(kind).values():
            yield from records_in(stat.kind)
    elif isinstance(kind, type) and issubclass(kind, StrEnum):
        yield " | ".join(sorted(kind))
    for inner in get_args(kind):
        yield from records_in(inner)


def house_rules():
    samples = [load_rules(SAMPLES / f"house-rules-{number}.toml") for number in (1, 2, 3)]
    return {
        "formats": [tomllib.loads(write_rules(rules))["format"] for rules in samples],
        "effects": {
            "does": words(Does),
            "times": words(Unit),
            "tables": words(TABLE_TITLES),
            **{game: words(STATS[game] | POOLS[game]) for game in STATS},
        },
        "settings": sorted(SETTINGS),
        "lists": {key: words(one.name for one in fields(kind)) for key, kind in LISTS.items()},
        "notes": {game.name: words(notes_of(game.name)) for game in GAMES},
    }


def opened_fight():
    fight = Fight(combat.GAME)
    fight.open((SAMPLES / "altreal-fight-2.json").read_bytes())
    return fight


def kept_fight():
    table = Table()
    table.apply(Change("Added.", edits := keeping_fight(table, opened_fight())))
    [(key, line)] = [pair for pair in table.unsaved().add.items() if pair[0].startswith("fights-")]
    return {
        "record": words(table.fields(next(iter(edits)))),
        "key": re.sub("[0-9a-f]{12,}", "ID", key),
        "line": outline(json.loads(line)),
        "file": outline(json.loads(saved_fights(table)[0])),
    }


def saved_fight():
    fight = opened_fight()
    fight.play(combat.add, [combat.Fighter(name="Late")])
    saved = json.loads(fight.save())
    # A line leaves out what it does not need, so this one has every part that a line may have.
    fullest = Fight(combat.GAME, rules=with_starters(AS_WRITTEN, "altreal"))
    fullest.play(combat.add, [combat.Fighter(name=name, iv=30, sc=60) for name in "AB"])
    fullest.play(combat.attack, 2, Dice({"attack": 30}))
    saved["log"] += json.loads(fullest.save())["log"]
    return {
        "document": outline(saved),
        "line": words({name for line in saved["log"] for name in line}),
        "labels": sorted(Label),
        **{it.name: sorted({*records_in(it.combatant), *records_in(it.clock)}) for it in GAMES},
    }


def library():
    return {"shelves": words(Shelf), "encounter": sorted(records_in(Encounter))}


def rules_in_force():
    table = Table()
    (posted := PostedRules(table)).take_in([(SAMPLES / "played-rules-1.json").read_text(), None])
    return outline(posted.wish())


def backup():
    document = json.loads(write_backup(load_table(SAMPLES / "table-backup-2.json")))
    return outline(document)


def end_of_the_night():
    (table := Table()).apply(Change("", adding_character(table, combat.GAME, "party", ANA)))
    return outline(json.loads(write_night(table, combat.GAME)))


ANA = combat.Fighter(name="Ana", record="a1")
FORMATS = {
    "house rules": house_rules,
    "saved fight": saved_fight,
    "kept fight": kept_fight,
    "library": library,
    "backup": backup,
    "shared character": lambda: outline(json.loads(write_character(Table(), combat.GAME, ANA))),
    "end of the night": end_of_the_night,
    "rules in force": rules_in_force,
    "links": lambda: [
        link.removeprefix("/").rsplit(".", 2)[0]
        for link in (rules_link(AS_WRITTEN, "/"), character_link(Table(), combat.GAME, ANA, "/"))
    ],
    "roster with no header": lambda: {game.name: " ".join(columns_of(game)) for game in GAMES},
}


@pytest.mark.parametrize("name", FORMATS)
def test_a_stored_format_keeps_its_fields(name):
    assert FORMATS[name]() == json.loads(PINNED.read_text())[name]


def test_a_roster_with_no_header_is_read_in_that_order():
    [ana] = read_roster("Ana,5,130,45,85,20,9000,10,Party,Limps,4,2", period.GAME).combatants
    found = [getattr(ana, name) for name in columns_of(period.GAME)]
    assert found == ["Ana", 5, 130, 45, 85, 20, 9000, 10, "Party", "Limps", 4, 2]
