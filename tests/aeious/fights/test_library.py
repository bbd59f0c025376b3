"""The library: every change can be stored, read back and undone, and a refusal changes nothing."""

from dataclasses import replace

import pytest

from aeious import RulesError
from aeious.fights import Fight, combat, period, read_roster
from aeious.table import samples
from aeious.table.library import MOST_RECORDS, Encounter, Group, Library, Shelf

GAMES = [period.GAME, combat.GAME]


def journal_of(library, lines):
    line, restart = library.changes()
    return [line] if restart else [*lines, line]


@pytest.mark.parametrize("game", GAMES)
def test_the_journal_gives_back_every_change_and_undo(game):
    library, lines = Library(), []
    ana, *_ = library.put(game, Shelf.PARTY, *samples.heroes(game))
    library.put(game, Shelf.ENCOUNTERS, Encounter(name="Twins", groups=(Group(ana, 2),)))
    for revision in range(250):
        library.put(game, Shelf.PARTY, replace(library.items[ana].thing, revision=revision))
        lines = journal_of(library, lines)
    library.delete(ana)
    lines = journal_of(library, lines)
    library.undo()
    (again := Library()).restore(journal_of(library, lines))
    assert again.items == library.items
    assert again.items[ana].thing == replace(samples.heroes(game)[0], revision=249)
    assert len(lines) < 100


def test_past_the_limit_or_with_a_bad_stat_nothing_changes():
    library, orc = Library(), combat.Fighter(name="Orc")
    library.put(combat.GAME, Shelf.BESTIARY, *[orc] * (MOST_RECORDS - 1))
    for foes, cause in (([orc] * 2, "1,000 characters"), ([replace(orc, iv=-1)], "IV must be")):
        with pytest.raises(RulesError, match=cause):
            library.put(combat.GAME, Shelf.BESTIARY, *foes)
    assert len(library.items) == MOST_RECORDS - 1


@pytest.mark.parametrize("engine", [period, combat])
def test_a_record_joins_a_fight_whole_and_is_saved_with_it(engine):
    fight, again = Fight(engine.GAME), Fight(engine.GAME)
    fight.play(engine.add, samples.heroes(engine.GAME))
    again.open(fight.save().encode())
    assert again.scene[1].skills == samples.heroes(engine.GAME)[0].skills != ()
    assert (len(again.scene.combatants), len(samples.foes(engine.GAME))) == (4, 8)


def test_a_roster_with_no_header_keeps_its_released_order():
    [ana] = read_roster(
        "Ana, 5, 130, 45, 85, 20, 9000, 10, Heroes, a scar, 4", period.GAME
    ).combatants
    assert (ana.side, ana.notes, ana.hits) == ("Heroes", "a scar", 4)
