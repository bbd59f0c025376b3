"""A library's characters in a fight and in a roster."""

import pytest

from aeious.fights import Fight, combat, period, read_roster
from aeious.table import samples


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
