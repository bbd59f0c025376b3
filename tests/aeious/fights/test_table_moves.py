"""What a tracker does in one tap, and harm that the GM enters by hand."""

from dataclasses import replace

import pytest

from aeious import RulesError
from aeious.fights import Dice, Fight, combat, period
from aeious.fights.combat import Fighter
from aeious.fights.engine.abilities import Arm, Knack, KnownPower, Skill
from aeious.fights.period import Character

ANA, ORC = 1, 2
CRITICAL, DYING = Dice({"attack": 1}), Dice({"death": 2})
SHE = Fighter(
    name="Ana",
    iv=27,
    sc=50,
    weapon=10,
    other_weapons=(Arm("Bow", 80, 20, 2),),
    skills=(Knack("Climb", 40),),
)
MAGE = Character(
    name="Ana",
    slots=4,
    chions=5000,
    luck=10,
    hits=3,
    skills=(Skill("Lore", 400, specialisation="Runes"),),
    known_powers=(KnownPower("Wings", "ia", 500, stays_on=True),),
)


def begun(engine, *batches):
    fight = Fight(engine.GAME)
    for batch in batches:
        fight.play(engine.add, batch)
    return fight


def duel(ana_iv=27, orc_iv=22):
    return begun(combat, [replace(SHE, iv=ana_iv), Fighter(name="Orc", iv=orc_iv, ph=20)])


def pass_to(fight, instant):
    while fight.scene.clock.instant < instant:
        fight.play(combat.next_turn, DYING)


def told(fight):
    return [step.text for step in fight.latest.working]


def test_a_criticals_extra_by_hand_fells_him_on_the_attackers_iv():
    fight = duel()
    fight.play(combat.attack, ORC, CRITICAL)
    assert (fight.scene[ORC].ph, combat.awaiting_effects(fight.scene)) == (5, ORC)
    fight.play(combat.hurt, ORC, DYING, ph=10)
    assert [(iv, one.name) for iv, one in combat.turns_to_come(fight.scene)] == [(17, "Ana")]
    assert combat.awaiting_effects(fight.scene) is None


def test_a_critical_stops_awaiting_its_effects_when_play_moves_on():
    fight = duel()
    fight.play(combat.attack, ORC, CRITICAL)
    assert combat.awaiting_effects(combat.remove(fight.scene, ORC).scene) is None
    fight.play(combat.hold, Dice())
    assert combat.awaiting_effects(fight.scene) is None


def test_in_a_true_tie_the_fallen_strike_once_and_keep_nothing_for_later():
    fight = duel(27, 27)
    fight.play(combat.attack, ORC, CRITICAL)
    fight.play(combat.hurt, ORC, DYING, ph=10)
    for move in (combat.hold, combat.declare_evasion):
        with pytest.raises(RulesError, match="Orc is dying, and must act now"):
            fight.play(move, Dice())
    fight.play(combat.attack, ANA, Dice({"attack": 90}))
    assert fight.latest.text == "Orc attacks Ana: a miss."
    assert fight.scene[ORC].next_iv is None


def test_the_fallen_cannot_use_a_turn_outside_a_tie():
    fight = duel()
    fight.play(combat.next_turn, Dice())
    scene = fight.scene.changing(ORC, ph=0)
    for move, more in ((combat.attack, [ANA]), (combat.hold, []), (combat.declare_evasion, [])):
        with pytest.raises(RulesError, match="Orc is in a coma, and cannot act"):
            move(scene, *more, CRITICAL)


@pytest.mark.parametrize("ivs", [(15, 18), (18, 15)], ids=["last turn", "earlier turn"])
def test_a_critical_of_instant_1_first_bleeds_at_the_end_of_instant_2(ivs):
    fight = duel(*ivs)
    if ivs[0] < ivs[1]:
        fight.play(combat.next_turn, Dice())
    fight.play(combat.attack, ORC, CRITICAL)
    assert combat.awaiting_effects(fight.scene) == ORC
    fight.play(combat.hurt, ORC, Dice(), bleeding=2)
    pass_to(fight, 2)
    assert fight.scene[ORC].ph == 5
    pass_to(fight, 3)
    assert fight.scene[ORC].ph == 3


@pytest.mark.parametrize("ivs", [(15, 18), (18, 15)], ids=["last turn", "earlier turn"])
@pytest.mark.parametrize(("harm", "last"), [({"ph": 10}, 3), ({"instant_death": True}, 2)])
def test_a_countdown_by_hand_runs_from_that_actions_instant_to_an_announced_death(ivs, harm, last):
    fight = duel(*ivs)
    if ivs[0] < ivs[1]:
        fight.play(combat.next_turn, Dice())
    fight.play(combat.attack, ORC, CRITICAL)
    fight.play(combat.hurt, ORC, DYING, **harm)
    assert (fight.scene.clock.instant, fight.scene[ORC].next_iv) == (2, None)
    pass_to(fight, last + 1)
    assert fight.latest.text.endswith(f"Orc dies. Instant {last + 1} begins.")


def test_no_turn_is_taken_once_combat_time_is_over():
    fight = duel()
    fight.play(combat.hold, Dice())
    fight.play(combat.end_fight)
    plain = (combat.hold, combat.next_turn, combat.declare_evasion, combat.ready_weapon)
    aimed = [(combat.attack, [ANA]), (combat.use_held, [ANA]), (combat.use_skill, [0])]
    for move, more in [*((move, []) for move in plain), *aimed]:
        with pytest.raises(RulesError, match="Combat time is over"):
            fight.play(move, *more, CRITICAL)
    fight.play(combat.end_fight, resume=True)
    fight.play(combat.hold, Dice())
    assert fight.scene[ORC].held == 1


def test_a_held_action_takes_no_turn_and_keeps_the_instant_open():
    fight = duel(18, 15)
    fight.play(combat.hold, Dice())
    with pytest.raises(RulesError, match="Orc has no held action"):
        fight.play(combat.use_held, ORC, Dice())
    assert combat.acting(combat.use_held(fight.scene, ANA, Dice()).scene).id == ORC
    fight.play(combat.next_turn, Dice())
    assert fight.scene.clock.instant == 1
    fight.play(combat.use_held, ANA, Dice())
    assert fight.latest.text == "Ana uses a held action. Instant 2 begins."


@pytest.mark.parametrize(("engine", "unit"), [(combat, "instant"), (period, "period")])
def test_the_gm_sets_the_clock(engine, unit):
    fight = Fight(engine.GAME)
    fight.play(engine.set_clock, **{unit: 7})
    assert getattr(fight.scene.clock, unit) == 7
    assert fight.latest.text == f"The GM changes the clock: {unit.title()} is 7."
    for change, cause in (
        ({unit: 0}, "1 or more"),
        ({unit: 7}, "Nothing"),
        ({"joined": 1}, "one of"),
    ):
        with pytest.raises(RulesError, match=cause):
            fight.play(engine.set_clock, **change)


def test_a_fighter_uses_their_own_weapons_and_skills():
    scene = duel().scene
    shot = combat.attack(scene, ORC, Dice({"attack": 70}), weapon=1)
    assert shot.text == "Ana attacks Orc with Bow: grade E, 11 damage."
    climb = combat.use_skill(scene, 0, Dice({"skill": 41}), modifier=10)
    assert (climb.text, climb.scene[ANA].next_iv) == ("Ana uses Climb: grade E.", 17)
    assert climb.working[0].text == "For this action: modifier 10."
    with pytest.raises(RulesError, match="Ana has no weapon number -1"):
        combat.attack(scene, ORC, CRITICAL, weapon=-1)


def test_healing_stops_at_the_full_size_and_ends_a_countdown():
    fight = duel()
    fight.play(combat.hurt, ORC, DYING, ph=25, pain=4)
    assert (fight.scene[ORC].full("ph"), fight.scene[ORC].full("pr")) == (20, 10)
    with pytest.raises(RulesError, match="is dead"):
        combat.heal(fight.scene.changing(ORC, countdown=0), ORC, ph=9)
    fight.play(combat.heal, ORC, ph=99, pr=1)
    assert fight.latest.text == "Orc regains 25 PH, 1 PR. Orc is standing."
    assert (fight.scene[ORC].ph, fight.scene[ORC].next_iv) == (20, 22)
    with pytest.raises(RulesError, match="lost none"):
        fight.play(combat.heal, ORC, ph=1)


def test_a_character_uses_their_own_powers_and_skills():
    fight = begun(period, [MAGE])
    fight.play(period.use_power, ANA, 0, Dice({"power": 57}), modifier=5, luck=2)
    ana = fight.scene[ANA]
    assert (ana.powers[0].name, ana.chions, ana.full("chions"), ana.luck) == (
        "Wings",
        2500,
        5000,
        8,
    )
    assert told(fight)[0] == "For this action: modifier 5, Luck 2."
    lines = period.skill_lines(ana, fight.scene.rules)
    assert [(line.label, line.level) for line in lines] == [
        ("Lore: Runes", 140),
        ("Lore: any other aptitude", 28),
    ]
    fight.play(period.use_skill, ANA, 1, Dice({"skill": 29}), luck=1)
    assert fight.latest.text == "Ana uses Lore (aptitude): it succeeds."
    assert (fight.scene[ANA].slots_left, fight.scene[ANA].luck) == (2, 7)


def test_an_attacks_options_are_logged_for_that_attack_alone():
    fight, miss = duel(), Dice({"attack": 90})
    fight.play(combat.attack, ORC, miss, call="spot", penalty=5, free_actions=False, pain=3)
    assert told(fight)[0] == "For this action: a called spot, penalty 5, no free actions, pain 3."
    fight.play(combat.attack, ANA, miss)
    assert "For this action" not in " ".join(told(fight))
    fight = begun(period, [MAGE, MAGE])
    fight.play(period.attack, 1, 2, miss, defended=False, attack_luck=2, dodge_luck=1)
    assert told(fight)[0] == "For this action: no defence, Luck on the attack 2."


@pytest.mark.parametrize(
    ("engine", "one", "fallen"), [(combat, SHE, {"ph": 0}), (period, MAGE, {"hits_taken": 3})]
)
@pytest.mark.parametrize("sides", [("", ""), ("Party", "Foes"), ("Party", "")])
def test_the_likely_target_is_a_standing_foe(engine, one, fallen, sides):
    scene = begun(engine, *([replace(one, side=side)] * 3 for side in sides)).scene
    assert (engine.likely_target(scene, 2).id, engine.likely_target(scene, 5).id) == (4, 1)
    scene = scene.changing(1, target=6)
    assert engine.likely_target(scene, 1).id == 6
    scene = engine.remove(scene, 6).scene
    assert engine.likely_target(scene, 1).id == 4
    assert engine.likely_target(scene.changing(4, **fallen), 1).id == 5
