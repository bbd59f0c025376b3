"""One rule says who is on whose side, in both games' fights and in the forecast."""

from dataclasses import replace

import pytest

from aeious import RulesError
from aeious.fights import Fight, combat, forecast, period
from aeious.fights.engine.sides import is_decided

SPELLINGS = ["party", " PARTY ", "Par ty", "Party\N{NO-BREAK SPACE}"]
SOMEONE = {
    combat: combat.Fighter(name="Someone", iv=25, sc=70, weapon=12, ph=20),
    period: period.Character(name="Someone", slots=3, offence=80, hits=2),
}
pytestmark = pytest.mark.parametrize("engine", SOMEONE, ids=["AltReal", "AEIOUS"])


def on(engine, *sides):
    return [replace(SOMEONE[engine], side=side) for side in sides]


def joined(engine, *rosters):
    fight = Fight(engine.GAME)
    for sides in rosters:
        fight.play(engine.add, on(engine, *sides))
    return fight.scene


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_case_and_spaces_change_neither_the_target_nor_the_forecast(engine, spelling):
    sides = ["Party", spelling, "Rats", "rats"]
    assert engine.likely_target(joined(engine, sides), 1).id == 3
    found = forecast(on(engine, *sides), fights=50)
    assert list(found.wins) == ["Party", "Rats"]
    assert found == forecast(on(engine, "Party", "Party", "Rats", "Rats"), fights=50)


def test_two_spellings_are_not_the_two_sides_of_a_forecast(engine):
    with pytest.raises(RulesError, match="everyone is on 'Party'"):
        forecast(on(engine, "Party", "party"))
    assert list(forecast(on(engine, "Party", "", " "), fights=1).wins) == ["Party", "No side"]


@pytest.mark.parametrize(("ours", "theirs"), [(["Party", "party"], ["Rats"]), (["", " "], [""])])
def test_an_ally_is_never_the_likely_target(engine, ours, theirs):
    assert engine.likely_target(joined(engine, ours), 1) is None
    scene = joined(engine, ours, theirs).changing(1, target=2)
    assert engine.likely_target(scene, 1).id == 3
    assert engine.likely_target(engine.remove(scene, 3).scene, 1) is None


@pytest.mark.parametrize(("ours", "theirs"), [(["Party", "party"], ["Rats"]), (["", ""], [""])])
def test_a_fight_is_decided_when_its_other_side_falls(engine, ours, theirs):
    scene = joined(engine, ours, theirs)
    fallen = {"ph": 0} if engine is combat else {"hits_taken": 2}
    assert not is_decided(scene)
    assert is_decided(scene.changing(3, **fallen))
