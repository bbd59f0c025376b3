"""A long stored log opens without its old entries being read, and is still the same fight."""

import json
from contextlib import suppress
from functools import cache
from random import Random

import pytest

from aeious import RulesError
from aeious.fights import Fight, combat, period
from aeious.fights.engine import fight as fights
from aeious.fights.engine.entries import Reader
from support.editions import SAMPLES
from support.fights import ENGINES, example_fight, random_move


@cache
def played(engine):
    fight, random = example_fight(engine), Random(5)
    while fight.latest.place < 430:
        with suppress(RulesError):
            random_move(fight, random)
    return fight


def restored(game, *lines):
    (fight := Fight(game)).restore(lines)
    return fight


def states(fight):
    return [(entry.place, entry.size, entry.json, entry.scene) for entry in fight.log()]


@pytest.fixture
def read(monkeypatch):
    """The records that are checked one by one."""
    records, check = [], Reader.read
    monkeypatch.setattr(Reader, "read", lambda self, it: records.append(it) or check(self, it))
    return records


@pytest.mark.parametrize("engine", ENGINES)
def test_only_the_first_entry_and_the_newest_are_read_and_nothing_differs(engine, read):
    line, fight = played(engine).line_from(0), Fight(engine.GAME)
    read.clear()
    fight.restore([line])
    assert len(read) == 1 + 30
    assert states(fight) == states(played(engine))
    assert (fight.save(), fight.line_from(0)) == (played(engine).save(), line)


def test_a_file_is_checked_in_full_though_it_is_such_a_line(read):
    line, fight = played(period).line_from(0), Fight(period.GAME)
    read.clear()
    fight.open(line.encode())
    assert len(read) == 431


def test_play_goes_on_from_among_the_old_entries():
    line = played(period).line_from(0)
    fight = restored(period.GAME, line)
    for _ in range(300):
        fight.undo()
    assert restored(period.GAME, fight.line_from(0)).scene == played(period).log()[130].scene
    fight.play(period.add, [period.Character(name="Late")])
    assert states(restored(period.GAME, line, fight.changes())) == states(fight)


def test_a_pool_keeps_its_size_when_both_shrink_within_a_stretch():
    fight = Fight(combat.GAME)
    document = json.loads(example_fight(combat).save())
    shrunk = {"text": "Weakened.", "combatants": {"1": {"ph": 3, "most_ph": None}}}
    document["log"] += [*[{"text": "Nothing."}] * 250, shrunk, *[{"text": "Nothing."}] * 150]
    fight.open(json.dumps(document | {"position": 402}).encode())
    assert restored(combat.GAME, fight.line_from(0)).scene[1].full("ph") == 3


def test_damage_to_an_old_entry_is_named_and_what_came_before_opens():
    pieces = played(period).line_from(0).split("\t")
    pieces[100] = pieces[100].replace('"text"', '"test"')
    with pytest.raises(RulesError, match="Line 100 of its log is damaged: It has no text"):
        (fight := Fight(period.GAME)).restore(["\t".join(pieces)])
    assert fight.scene == played(period).log()[98].scene


def test_damage_to_a_stretch_loses_nothing():
    line = played(period).line_from(0).replace('"stretches":[[200,', '"stretches":[[199,')
    assert "[[199," in line
    assert states(restored(period.GAME, line)) == states(played(period))


def test_a_sound_line_of_another_game_or_a_newer_edition_is_refused(monkeypatch):
    with pytest.raises(RulesError, match="It is a fight of AEIOUS, not of AltReal"):
        restored(combat.GAME, played(period).line_from(0))
    with monkeypatch.context() as newer:
        newer.setattr(fights, "FORMAT", fights.FORMAT + 1)
        line = played(period).line_from(0)
    with pytest.raises(RulesError, match="newer version of the book"):
        restored(period.GAME, line)


def test_the_sample_of_a_long_line_is_skimmed_to_what_a_full_reading_gives(read):
    line = (SAMPLES / "long-fight-line-3.json").read_text().rstrip("\n")
    skimmed, in_full = Fight(period.GAME), Fight(period.GAME)
    read.clear()
    skimmed.restore([line])
    assert len(read) == 1 + 2
    in_full.open(line.encode())
    assert states(skimmed) == states(in_full)
    assert skimmed.scene.clock.period == 202
