import pytest
from hypothesis import given
from hypothesis import strategies as st

from aeious import RulesError, altreal
from aeious.fights import Dice, Fight, combat
from aeious.fights.combat import Fighter

NO_DICE = Dice()
C_HIT = {"attack": 25}  # at SC 50, for exactly the weapon's base


def fight_of(*ivs, **stats):
    fight = Fight(combat.GAME)
    stats = {"sc": 50, "weapon": 20} | stats
    fight.play(combat.add, [Fighter(name=f"F{n}", iv=iv, **stats) for n, iv in enumerate(ivs, 1)])
    return fight


def turn(fight):
    actor = combat.acting(fight.scene)
    return actor and (actor.next_iv, actor.name)


def finish_instant(fight, dice=NO_DICE):
    instant, turns = fight.scene.clock.instant, []
    while fight.scene.clock.instant == instant:
        turns.append(turn(fight))
        fight.play(combat.next_turn, dice)
    return list(filter(None, turns))


ivs = st.sampled_from([5, 17, 27, 28, 37, 47, 72])


@given(st.lists(ivs, min_size=2, max_size=5), st.data())
def test_joining_and_leaving_never_skip_or_repeat_anothers_turn(starts, data):
    fight, taken, gone = fight_of(*starts), [], set()
    while fight.scene.clock.instant == 1:
        present, choice = turn(fight), data.draw(st.sampled_from([*"nnnn", "add", "remove"]))
        if choice == "add":
            fight.play(combat.add, [Fighter(name="New", iv=data.draw(ivs))])
            assert turn(fight) == present or not taken or turn(fight) == (present[0], "New")
        elif choice == "remove" and fight.scene.combatants:
            leaver = data.draw(st.sampled_from(fight.scene.combatants))
            gone.add(leaver.name)
            fight.play(combat.remove, leaver.id)
        else:
            taken += [present] if present else []
            fight.play(combat.next_turn, NO_DICE)
    stayed = {f"F{n}": iv for n, iv in enumerate(starts, 1) if f"F{n}" not in gone}
    assert [one for one in taken if one[1] in stayed] == altreal.turn_order(stayed)


def test_evading_needs_an_action_and_spends_it():
    fight = fight_of(27, 27, 18, evasion_sc=50)
    dice = Dice(C_HIT | {"evasion": 45})
    with pytest.raises(RulesError, match="F3 cannot evade"):
        fight.play(combat.attack, 3, dice, evade=True)
    fight.play(combat.attack, 2, dice, evade=True)
    assert (fight.scene[2].ph, turn(fight)) == (40, (18, "F3"))
    fight.play(combat.hold, NO_DICE)
    fight.play(combat.attack, 3, dice, evade=True)
    assert (fight.scene[3].ph, fight.scene[3].held) == (40, 0)


def test_a_declared_evasion_meets_the_next_attack():
    fight = fight_of(19, 18, 17, evasion_sc=50)
    fight.play(combat.declare_evasion, NO_DICE)
    fight.play(combat.attack, 1, Dice(C_HIT | {"evasion": 1}))
    fight.play(combat.attack, 1, Dice(C_HIT))
    assert fight.scene[1].ph == 30


def test_a_held_action_strikes_out_of_turn_and_lapses_with_the_instant():
    fight = fight_of(27, 18)
    fight.play(combat.hold, NO_DICE)
    fight.play(combat.attack, 2, Dice(C_HIT), held_by=1)
    assert (fight.scene[2].ph, turn(fight)) == (30, (18, "F2"))
    fight.play(combat.hold, NO_DICE)
    assert finish_instant(fight) == [(17, "F1")]
    assert fight.scene[2].held == 0


def test_free_actions_are_limited_per_iv_and_per_instant():
    fight = fight_of(37, 37, 10, agility=40, fd_uses=2, ph=500)
    dodged = []
    for _ in range(6):  # two attacks on each of 37, 27 and 17
        fight.play(combat.attack, 3, Dice(C_HIT | {"FD": 1}))
        dodged.append(" 0 damage" in fight.latest.text)
    assert dodged == [True, False, True, False, False, False]
    finish_instant(fight)
    fight.play(combat.attack, 3, Dice(C_HIT | {"FD": 1}))
    assert " 0 damage" in fight.latest.text


def test_a_bow_must_be_strung_first():
    fight = fight_of(37, 5)
    fight.play(combat.set_weapon, 1, "unstrung")
    for left in ("2 actions", "1 action"):
        with pytest.raises(RulesError, match=left):
            fight.play(combat.attack, 2, Dice(C_HIT))
        fight.play(combat.ready_weapon, NO_DICE)
    fight.play(combat.attack, 2, Dice(C_HIT), pain=15)
    assert fight.scene[2].monitors == altreal.Monitors(30, 25, 0)


def test_bleeding_skips_its_own_instant_and_keeps_combat_time_going():
    fight = fight_of(27, 18)
    fight.play(combat.attack, 2, Dice({"attack": 1}), bleeding=4)
    fight.play(combat.end_fight)
    for ph in (20, 16):
        finish_instant(fight)
        assert fight.scene[2].ph == ph
    fight.play(combat.first_aid, 2, stop_bleeding=True)
    with pytest.raises(RulesError, match="Combat time is over"):
        fight.play(combat.next_turn, NO_DICE)


def test_the_fallen_keep_only_a_simultaneous_turn():
    fight = fight_of(27, 27, 26, ph=20)
    fight.play(combat.attack, 2, Dice(C_HIT))
    fight.play(combat.attack, 3, Dice(C_HIT))
    assert [one.condition for one in fight.scene.combatants] == ["standing", *["in a coma"] * 2]
    assert finish_instant(fight) == [(17, "F1")]


def test_a_countdown_runs_to_death_and_first_aid_lengthens_it():
    fight = fight_of(17, 10, ph=19)
    fight.play(combat.attack, 2, Dice(C_HIT | {"death": 1}))
    assert (fight.scene.clock.instant, fight.scene[2].countdown) == (2, 1)
    fight.play(combat.first_aid, 2, 1)
    for condition in ("dying", "dead"):
        finish_instant(fight)
        assert fight.scene[2].condition == condition
    fight.play(combat.override, 2, NO_DICE, ph=5)
    assert finish_instant(fight) == [(17, "F1"), (10, "F2")]


def test_instant_death_takes_one_instant():
    fight = fight_of(17, 10)
    fight.play(combat.hurt, 2, NO_DICE, instant_death=True)
    assert (fight.scene[2].condition, fight.scene[2].countdown) == ("dying", 1)
