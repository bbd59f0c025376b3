from dataclasses import replace

from aeious import AS_WRITTEN
from aeious.fights.altreal.fighters import CombatClock, Fighter
from aeious.fights.combat import likely_target
from aeious.fights.engine.scene import Scene


def test_the_likely_target_passes_from_the_fallen_to_a_standing_foe():
    foe = Fighter(name="Bandit", side="Foes")
    friends = [Fighter(name="Ana", side="Us", target=4), Fighter(name="Bor", side="Us")]
    scene = Scene(AS_WRITTEN, CombatClock()).joined_by([*friends, foe, replace(foe, name="Hound")])
    assert likely_target(scene, 1).name == "Hound"
    assert likely_target(scene.changing(4, ph=0), 1).name == "Bandit"
    assert likely_target(scene.changing(4, ph=0).changing(3, ph=0), 1).name == "Hound"
