"""Effects in both engines. Each expected number is worked out in its comment or its sum."""

import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aeious import AS_WRITTEN, Label, RulesError
from aeious.fights import Dice, Fight, combat, period, read_roster
from aeious.fights.altreal.attacking import free_defence
from aeious.fights.engine.abilities import Arm, Knack, KnownPower
from aeious.fights.engine.roster_export import write_roster
from aeious.outcomes import RollNeededError
from aeious.period import ATTACK
from aeious.settings.starters import with_starters
from aeious.table.characters import unharmed
from support.editions import SAMPLES

NO_DICE = Dice()
STARTERS = with_starters(with_starters(AS_WRITTEN, "altreal"), "aeious")
GEAR = STARTERS.changed(
    {
        "weapons": [
            {"name": "Maul", "base": "2d8+1", "effects": "{pain 2}"},
            {"name": "Longsword", "base": 14},
        ],
        "armor": [{"name": "Plate", "stops": 6, "effects": "{agl -10} {iv -10}"}],
    }
)
ANA = combat.Fighter(name="Ana", iv=40, sc=60, weapon=10, ph=200)
BOR = combat.Fighter(name="Bor", iv=30, sc=60, weapon=10, ph=200, armor=3, evasion_sc=50)
KAI = period.Character(name="Kai", slots=4, offence=120, dodge=80, hits=9, chions=900)
OGRE = period.Character(name="Ogre", slots=3, offence=100, dodge=60, hits=9, chions=300)


def fight_of(engine, *everyone, rules=STARTERS):
    fight = Fight(engine.GAME, rules=rules)
    fight.play(engine.add, everyone)
    return fight


def with_table(use, row, game="altreal"):
    table = {"game": game, "use": use, "die": 6, "rows": [f"1-6 {row}"]}
    return STARTERS.changed({"d100_tables": [table]})


def held_by(fight, who):
    return [str(one) for one in fight.scene[who].conditions]


def house_rules(fight):
    return " ".join(s.text for s in fight.latest.working if s.label is Label.HOUSE_RULE)


def reopened(fight):
    again = Fight(fight.game)
    again.open(fight.save().encode())
    return again


def turns_until_it_ends(fight, who):
    """Who had each turn."""
    had = []
    while fight.scene[who].conditions:
        had.append(combat.acting(fight.scene).name)
        fight.play(combat.next_turn, NO_DICE)
    return had


def test_sums_come_before_multipliers_and_armor_comes_last():
    rules = with_table("critical", "Crushed {damage x1.5} {damage +1d6} {bleed 2}")
    fight = fight_of(combat, ANA, BOR, rules=rules)
    fight.play(combat.attack, 2, Dice({"attack": 1, "critical": 4, "critical damage": 5}))
    blow = 10 * rules.altreal.damage.a // 100
    assert fight.scene[2].ph == 200 - ((blow + 5) * 3 // 2 - 3)
    assert fight.scene[2].fresh_bleeding == 2
    assert "damage +1d6, which comes to 5" in house_rules(fight)
    assert "all × 1.5" in house_rules(fight)


def test_every_die_is_asked_for_by_name():
    [ana] = read_roster("Name,IV,SC,Weapon name\nAna,40,60,maul", combat.equipped(GEAR)).combatants
    fight, typed, asked = fight_of(combat, ana, BOR, rules=GEAR), {}, []
    for _ in range(4):
        with pytest.raises(RollNeededError) as needed:
            fight.play(combat.attack, 2, Dice(typed))
        asked.append((needed.value.name, str(needed.value.dice)))
        typed[needed.value.name] = needed.value.dice.lowest
    assert asked == [
        ("attack", "1d100"),
        ("critical", "1d100"),
        ("weapon", "2d8"),
        ("critical damage", "1d6"),
    ]
    fight.play(combat.attack, 2, Dice(typed | {"weapon": 9}))
    assert fight.scene[2].ph == 200 - ((9 + 1) * GEAR.altreal.damage.a // 100 + 1 - 3)
    assert fight.scene[2].pr == 10 - 2
    with pytest.raises(RulesError, match="weapon roll"):
        combat.attack(fight.log()[1].scene, 2, Dice(typed | {"weapon": 17}))


def test_a_free_dodge_is_rolled_against_dice_that_armor_might_not_stop():
    ana, bor = replace(ANA, weapon=0, weapon_dice="2d8"), replace(BOR, agility=60)
    with pytest.raises(RulesError, match="FD roll"):
        fight_of(combat, ana, bor).play(combat.attack, 2, Dice({"attack": 30}))


def test_stats_and_checks_change_every_weapon_and_defence_and_no_base_number():
    ana = replace(ANA, other_weapons=(Arm("Knife", 45, 4),), agility=60, fp_sc=50)
    fight = fight_of(combat, ana, BOR)
    fight.play(combat.put_on, 1, "Dazed")
    fight.play(combat.put_on, 1, "Muddy", effects="sc -5, armor +2, agl -10")
    ana = fight.scene[1]
    assert [ana.striking(at, rules=STARTERS).sc for at in (0, 1)] == [35, 20]
    defence = free_defence(ana, 40, STARTERS)
    scs = {str(name): row.sc for name, row in defence.free_actions(STARTERS).items()}
    assert (scs, defence.armor) == ({"FP": 30, "FD": 50 // 2 - 20}, 2)
    fight.play(combat.attack, 2, Dice({"attack": 50}))
    assert "a miss" in fight.latest.text
    assert "Ana has Dazed: every check −20." in house_rules(fight)
    assert (fight.scene[1].sc, fight.scene[1].armor) == (60, 0)


def test_a_held_turn_counts_and_using_the_held_action_does_not():
    fight = fight_of(combat, ANA, BOR)
    fight.play(combat.put_on, 1, "Dazed")
    fight.play(combat.hold, NO_DICE)
    fight.play(combat.use_held, 1, NO_DICE)
    assert held_by(fight, 1) == ["Dazed (1 turn left)"]


def test_on_a_tie_the_turn_spent_evading_is_affected_and_counts():
    fight = fight_of(combat, ANA, replace(BOR, iv=40))
    fight.play(combat.put_on, 2, "Prone")
    fight.play(combat.attack, 2, Dice({"attack": 30, "evasion": 40}), evade=True)
    assert "Evasion is at SC 30" in " ".join(step.text for step in fight.latest.working)
    assert "Prone ends for Bor." in house_rules(fight)
    assert held_by(fight, 2) == []


def test_a_fumble_falls_on_the_actor_and_the_turn_under_way_does_not_count():
    fight = fight_of(combat, ANA, BOR, rules=with_table("fumble", "Trips {lose 1 turn}"))
    fight.play(combat.attack, 2, Dice({"attack": 100, "fumble": 2}))
    assert held_by(fight, 1) == ["Trips: lost turns (1 turn left)"]
    while combat.acting(fight.scene).id != 1:
        fight.play(combat.next_turn, NO_DICE)
    with pytest.raises(RulesError, match="Ana loses this turn"):
        fight.play(combat.attack, 2, Dice({"attack": 30}))
    fight.play(combat.next_turn, NO_DICE)
    assert fight.latest.text.startswith("Ana loses a turn")
    assert held_by(fight, 1) == []


@pytest.mark.parametrize("upset", ["nothing", "source leaves", "new IV", "undo", "reload"])
def test_an_effect_lasts_for_its_bearers_turns_whatever_happens(upset):
    ana = replace(ANA, weapon_effects="{sc -10 for 3 turns}")
    fight = fight_of(combat, ana, BOR, replace(ANA, name="Cy", iv=35))
    fight.play(combat.attack, 2, Dice({"attack": 30}))
    if upset == "source leaves":
        fight.play(combat.remove, 1)
    if upset == "new IV":
        fight.play(combat.override, 2, NO_DICE, iv=70)
    if upset == "undo":
        for _ in turns_until_it_ends(fight, 2):
            fight.undo()
    had = turns_until_it_ends(reopened(fight) if upset == "reload" else fight, 2)
    assert (had.count("Bor"), had[-1]) == (3, "Bor")


@pytest.mark.parametrize(("begun", "last_instant"), [(False, 3), (True, 4)])
def test_poison_drains_three_times_and_spares_an_instant_under_way(begun, last_instant):
    fight, dice = fight_of(combat, ANA, BOR), Dice({"Bor's Poisoned drain": 4})
    if begun:
        fight.play(combat.next_turn, dice)
    fight.play(combat.put_on, 2, "poisoned")
    while fight.scene[2].conditions:
        fight.play(combat.next_turn, dice)
    assert (fight.scene[2].ph, fight.scene.clock.instant) == (200 - 3 * 4, last_instant + 1)


def test_renewing_a_poison_does_not_spare_the_instant():
    fight, dice = fight_of(combat, ANA, BOR), Dice({"Bor's Poisoned drain": 4})
    fight.play(combat.put_on, 2, "Poisoned")
    fight.play(combat.next_turn, dice)
    fight.play(combat.put_on, 2, "Poisoned")
    while fight.scene[2].conditions:
        fight.play(combat.next_turn, dice)
    assert fight.scene[2].ph == 200 - 4 * 4


def test_a_condition_on_iv_reorders_an_instant_only_before_it_begins():
    fight = fight_of(combat, ANA, BOR)
    fight.play(combat.put_on, 2, "Hasted", effects="iv +20")
    assert combat.acting(fight.scene).name == "Bor"
    fight.play(combat.next_turn, NO_DICE)
    next_iv = fight.scene[2].next_iv
    fight.play(combat.take_off, 2, "Hasted")
    assert fight.scene[2].next_iv == next_iv


@pytest.mark.parametrize(("engine", "who"), [(combat, ANA), (period, KAI)])
def test_stacking_new_times_and_the_end_of_the_fight(engine, who):
    fight = fight_of(engine, who)
    for name, lasts in (("Dazed", "2 turns"), ("Injured", ""), ("dazed", "5 turns")):
        fight.play(engine.put_on, 1, name, lasts=lasts)
    assert held_by(fight, 1) == ["Dazed (5 turns left)", "Injured (until removed)"]
    with pytest.raises(RulesError, match="does not stack"):
        fight.play(engine.put_on, 1, "Dazed", lasts="3 turns")
    with pytest.raises(RulesError, match="Did you mean Dazed"):
        fight.play(engine.take_off, 1, "Dazd")
    fight.play(engine.set_time, 1, "Dazed", "1 turn")
    assert held_by(fight, 1)[0] == "Dazed (1 turn left)"
    fight.play(engine.end_fight)
    assert held_by(fight, 1) == ["Injured (until removed)"]


def test_a_spell_needs_a_target_and_works_only_on_a_success():
    bolt = Knack("Bolt", 60, "{damage +2d6} {condition Dazed} {drain 2 mh on self}")
    fight = fight_of(combat, replace(ANA, skills=(bolt,)), BOR)
    with pytest.raises(RulesError, match="Choose whom"):
        fight.play(combat.use_skill, 0, Dice({"skill": 20}))
    failed = combat.use_skill(fight.scene, 0, Dice({"skill": 80}), target=2).scene
    assert (failed[2].ph, failed[1].mh) == (200, 30)
    fight.play(combat.use_skill, 0, Dice({"skill": 20, "skill damage": 9}), target=2)
    assert (fight.scene[2].ph, fight.scene[1].mh) == (200 - (9 - 3), 28)
    assert held_by(fight, 2) == ["Dazed (2 turns left)"]


def test_a_condition_that_the_rules_lack_is_refused_before_any_roll():
    fight = fight_of(combat, replace(ANA, weapon_effects="{condition Dazd}"), BOR)
    with pytest.raises(RulesError, match="Did you mean Dazed"):
        fight.play(combat.attack, 2, NO_DICE)


@pytest.mark.parametrize(("engine", "who", "pool"), [(combat, ANA, "ph"), (period, KAI, "hits")])
def test_a_table_rolled_by_hand_falls_on_someone_and_takes_no_turn(engine, who, pool):
    rules = with_table("by hand", f"Rocks {{drain 1d4 {pool}}}", engine.GAME.name)
    fight = fight_of(engine, who, rules=rules)
    before = fight.scene[1]
    fight.play(engine.roll_table, 1, "rolled by hand", Dice({"table": 6, "table drain": 3}))
    harm = {"ph": 197, "most_ph": 200} if engine is combat else {"hits_taken": 3}
    assert fight.scene[1] == replace(before, **harm)


def test_an_aeious_critical_is_01_and_a_fumble_is_00():
    def after(roll, use, row):
        fight = fight_of(period, KAI, OGRE, rules=with_table(use, row, "aeious"))
        fight.play(period.attack, 1, 2, Dice({"attack": roll, use: 3}), defended=False)
        return fight.scene

    row = "Smash {damage +1} {damage x2}"
    assert [after(roll, "critical", row)[2].hits_taken for roll in (1, 2)] == [(1 + 1) * 2, 1]
    assert [after(roll, "fumble", "{lose 2 slots}")[1].slots_left for roll in (100, 99)] == [1, 3]


def test_aeious_checks_slots_and_periods():
    fight = fight_of(period, KAI, OGRE)
    plain = fight_of(period, replace(KAI, offence=100), OGRE)
    fight.play(period.put_on, 1, "Dazed", lasts="2 turns")
    for each in (fight, plain):
        each.play(period.attack, 1, 2, Dice({"attack": 99}), defended=False)
    assert fight.latest.working[-1] == plain.latest.working[-1]
    fight.play(period.put_on, 2, "Stunned")
    fight.play(period.act, 1, ATTACK)
    assert held_by(fight, 1) == []
    slots = []
    for _ in range(2):
        fight.play(period.next_period)
        slots.append(fight.scene[2].slots_left)
    assert slots == [3 - 2, 3]


def test_an_aeious_power_bleeds_its_target_each_period():
    lash = KnownPower("Lash", level=200, effects="{bleed 2} {drain 500 chions}")
    fight = fight_of(period, replace(KAI, known_powers=(lash,)), OGRE)
    fight.play(period.use_power, 1, 0, Dice({"power": 1}), target=2)
    taken = []
    for _ in range(3):
        fight.play(period.next_period)
        taken.append(fight.scene[2].hits_taken)
    assert (taken, fight.scene[2].chions) == ([0, 2, 4], 0)


@pytest.mark.parametrize(
    ("header", "cells", "base", "dice"),
    [
        ("Weapon name", "longsword", 14, ""),
        ("Weapon name", "Maul", 0, "2d8+1"),
        ("Weapon name,Weapon base", "Longsword,9", 9, ""),
        ("Weapon name", "Old stick", 0, ""),
        ("Weapon base", "Maul", 0, "2d8+1"),
        ("Damage", "2D6 + 3", 0, "2d6+3"),
    ],
)
def test_a_rosters_weapon(header, cells, base, dice):
    game = combat.equipped(GEAR)
    [ana] = read_roster(f"Name,IV,{header}\nAna,40,{cells}", game).combatants
    assert (ana.weapon, ana.weapon_dice) == (base, dice)
    assert read_roster(write_roster([ana], game), game).combatants == (ana,)


@pytest.mark.parametrize("column", ["Armor", "Armor name"])
def test_named_armor_brings_its_effects(column):
    roster = read_roster(f"Name,IV,AGL,{column}\nAna,40,50,plate", combat.equipped(GEAR))
    ana = fight_of(combat, *roster.combatants, rules=GEAR).scene[1]
    assert (ana.armor, ana.agility, ana.affected(GEAR).agility, ana.next_iv) == (6, 50, 40, 30)


@pytest.mark.parametrize("engine", [combat, period])
def test_the_sample_of_format_3_opens(engine):
    fight = Fight(engine.GAME)
    fight.open(content := (SAMPLES / f"{engine.GAME.name}-fight-3.json").read_bytes())
    assert json.loads(content)["format"] == 3
    assert "Injured (until removed)" in held_by(fight, 2)
    assert held_by(fight, 1) == ["Muddy (3 turns left)"]
    assert sorted(one.names_its_source for one in fight.scene[2].conditions) == [False, True]
    _, _, lurker, rider = fight.scene.combatants
    assert (lurker.entrance, lurker.public_name, rider.due, rider.surprised) == (
        1,
        "A shape",
        3,
        True,
    )
    assert fight.scene.clock.players_side == "heroes"
    assert next(entry.deed for entry in fight.log(20) if entry.deed).whom == 2
    assert json.loads(fight.save())["log"] == json.loads(content)["log"]


@pytest.mark.parametrize("damage", [{"spelt": ["{sc -}"]}, {"left": 0}, {"unit": "period"}])
def test_a_damaged_condition_is_refused_on_opening(damage):
    fight = fight_of(combat, ANA)
    fight.play(combat.put_on, 1, "Dazed")
    saved = json.loads(fight.save())
    saved["log"][-1]["combatants"]["1"]["conditions"][0] |= damage
    with pytest.raises(RulesError, match="Line 3 of its log is damaged"):
        fight.open(json.dumps(saved).encode())


BORNE = {
    "altreal": "iv -25, iv +30, sc -70, weapon base -20, armor -9, agl +9, lose 1 turn, pain 1d6, "
    "drain 2d8 ph, drain 30 pr, drain 3 mh",
    "aeious": "a# -2, a# +1, offence -200, dodge +30, hits dealt -3, lose 2 slots, "
    "drain 1d4 hits, drain 400 chions, drain 1 luck",
}
SHARED = "checks -150, checks +20, bleed 1d4, damage x0.5, damage -1d6, damage +2d6"


def random_fight(engine, random):
    game = engine.GAME.name
    borne = f"{BORNE[game]}, {SHARED}".split(", ")
    timed = ["condition Odd for 1 turn", "condition Stunned on self", "checks -5 until removed"]

    def some(choices):
        return " ".join(f"{{{one}}}" for one in random.sample(choices, 3))

    def table(use):
        choices = [one for one in borne + timed if use != "fumble" or "damage" not in one]
        return {"game": game, "use": use, "die": 2, "rows": [f"{n} {some(choices)}" for n in "12"]}

    odd = {"game": game, "name": "Odd", "effects": some(borne)}
    tables = [table(use) for use in ("hit", "location", "critical", "fumble")]
    rules = STARTERS.changed({"conditions": [*STARTERS.conditions, odd], "d100_tables": tables})
    if engine is combat:
        own = {"skills": (Knack("Hex", 60, some(borne + timed)),), "weapon_dice": "2d8", "ph": 60}
        everyone = [replace(one, agility=40, **own) for one in (ANA, BOR, BOR)]
    else:
        hex_ = KnownPower("Hex", level=200, effects=some(borne + timed))
        everyone = [replace(one, known_powers=(hex_,)) for one in (KAI, OGRE, OGRE)]
    return fight_of(engine, *everyone, rules=rules)


def random_move(engine, random):
    who, other = random.sample((1, 2, 3), 2)
    dice = Dice(random.choice([{}, {}, {"attack": 1}, {"attack": 100, "skill": 100}]), random)
    shared = [
        lambda scene: engine.put_on(scene, who, "Odd", lasts="2 turns"),
        lambda scene: engine.take_off(scene, who, "Odd"),
        lambda scene: engine.roll_table(scene, who, "Every hit", dice),
    ]
    held = random.choice([None, None, who])
    altreal = [
        lambda scene: combat.attack(scene, other, dice, held_by=held),
        lambda scene: combat.attack(scene, other, dice, evade=True),
        lambda scene: combat.use_skill(scene, 0, dice, held, target=other),
        lambda scene: combat.hold(scene, dice),
        lambda scene: combat.next_turn(scene, dice),
    ]
    aeious = [
        lambda scene: period.attack(scene, who, other, dice),
        lambda scene: period.use_power(scene, who, 0, dice, target=other),
        lambda scene: period.next_period(scene, dice),
    ]
    return random.choice(shared + 3 * (altreal if engine is combat else aeious))


@pytest.mark.parametrize("engine", [combat, period])
@settings(max_examples=12)
@given(st.integers(0, 10**6))
def test_random_fights_keep_their_base_numbers_and_reopen_equal(engine, seed):
    random = Random(seed)
    fight = random_fight(engine, random)
    builds = [unharmed(one) for one in fight.scene.combatants]
    for _ in range(50):
        try:
            move = random_move(engine, random)(fight.scene)
        except RulesError as refusal:
            if "must be" in str(refusal):  # a number that an effect put out of its range
                raise
        else:
            fight.play(lambda _, move=move: move)
            assert fight.scene == move.scene
    assert len(fight.log()) > 5
    assert [unharmed(one) for one in fight.scene.combatants] == builds
    assert reopened(fight).scene == fight.scene
