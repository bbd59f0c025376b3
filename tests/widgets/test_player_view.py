"""What the players are shown, and what they are not."""

import json
from contextlib import suppress
from dataclasses import replace
from html import unescape
from random import Random

import pytest

from aeious import RulesError
from aeious.fights import Dice, Fight, combat, period
from aeious.fights.engine.abilities import Arm, Knack, KnownPower, Skill
from aeious.period import Action, Speed
from aeious_widgets.aeious.game import GAME as AEIOUS
from aeious_widgets.aeious.tracker import period_tracker
from aeious_widgets.altreal.game import GAME as ALTREAL
from aeious_widgets.altreal.tracker import combat_tracker
from aeious_widgets.live.markup import plain_text
from aeious_widgets.tools.tracker.players_screen import drawn
from support.devices import Device
from support.driving import Driver
from support.editions import SAMPLES

ROLLED = Dice(random=Random(1))
TRACKERS = pytest.mark.parametrize("tracker", [period_tracker, combat_tracker], ids=["A#", "IV"])
ANA = combat.Fighter(name="Ana", side="party", iv=27, sc=60, weapon=10, ph=44)
BANDIT = combat.Fighter(name="Bandit", side="Foes", iv=22, sc=50, weapon=5)


def sent(fight):
    return str(drawn(AEIOUS if fight.game is period.GAME else ALTREAL, fight))


def seen(fight):
    return plain_text(sent(fight).replace("<", " <"))


def carried(tab):
    return plain_text(
        unescape(tab.html.split('data-players="')[1].split('"')[0]).replace("<", " <")
    )


def fight_of(*everyone):
    game = period if isinstance(everyone[0], period.Character) else combat
    fight = Fight(game.GAME)
    fight.play(game.add, everyone)
    return fight


def test_an_attack_shows_who_on_whom_the_dice_and_the_result():
    fight = fight_of(replace(ANA, weapon_name="Axe"), replace(BANDIT, public_name="A stranger"))
    fight.play(combat.attack, 2, Dice({"attack": 30}))
    damage = 50 - fight.scene[2].ph
    assert seen(fight) == (
        "Instant 1 A stranger acts A stranger hurt Ana PH 44 of 44 · MH 30 · PR 10 "
        f"In instant 1 Ana attacks A stranger with Axe: a hit, {damage} damage. 30 attack."
    )


def test_aeious_hides_targets_and_keeps_names_as_text():
    foe = period.Character(name="<i>Orc", slots=77, defence=7, chions=777, hits=77)
    fight = fight_of(foe, period.Character(name="Ana", side="Party", slots=3, offence=84))
    fight.play(period.attack, 2, 1, Dice({"attack": 30, "dodge": 99}))
    assert seen(fight) == (
        "Period 1 Ana 2 slots <i>Orc hurt "
        "In period 1 Ana attacks <i>Orc: a hit. 30 attack 99 dodge."
    )


@pytest.mark.parametrize("names", [["Bandit"] * 3, ["Bandit 1", "Bandit #2", "Bandit (3)"]])
def test_numbers_leave_no_gap_and_a_revealed_foe_takes_the_next(names):
    first, *others = (replace(BANDIT, name=name) for name in names)
    fight = fight_of(replace(first, hidden=True), *others)
    fight.play(combat.hurt, 2, ROLLED, ph=1)
    assert "Bandit hurt Bandit (2) In" in seen(fight)
    fight.play(combat.stage, 1, hidden=False)
    assert "Bandit (3) Bandit hurt Bandit (2) In" in seen(fight)


def test_a_surprised_party_is_not_told_until_it_sees_a_foe():
    fight = fight_of(replace(ANA, surprised=True), replace(BANDIT, hidden=True))
    assert sent(fight) == sent(fight_of(ANA))
    fight.play(combat.attack, 1, Dice({"attack": 90}))
    assert "Ana surprised" in seen(fight)
    assert "Bandit attacks Ana: a miss." in seen(fight)


def test_nobody_acts_once_the_fight_has_ended_and_an_old_result_goes():
    fight = fight_of(ANA, BANDIT)
    fight.play(combat.attack, 2, Dice({"attack": 90}))
    fight.play(combat.end_fight)
    assert sent(fight).startswith("<h1>The fight is over</h1>")
    assert "Ana attacks" in seen(fight)
    fight.play(combat.set_clock, instant=3)
    assert "Ana attacks" not in seen(fight)


def test_conditions_show_on_the_players_side_and_name_no_foes_spell():
    curse = Knack("Xyzzy", 90, effects="{sc -10 for 2 turns}")
    fight = fight_of(ANA, replace(BANDIT, iv=30, skills=(curse,)))
    fight.play(combat.put_on, 1, "Dazed", effects="")
    fight.play(combat.put_on, 2, "Plugh", effects="")
    fight.play(combat.use_skill, 0, Dice({"skill": 30}), target=1)
    assert "Xyzzy" in fight.scene[1].conditions[1].name
    assert "Ana Dazed (until the fight ends) · SC −10 (2 turns left) · PH 44" in seen(fight)
    assert "Bandit uses a skill on Ana: it works. 30 skill" in seen(fight)
    assert not any(word in sent(fight) for word in ("Xyzzy", "Plugh"))


def cast(game, word, number):
    """A hero and a foe, whose secrets are all made of this word and this number."""
    secrets = {"name": word, "public_name": "Orc", "side": word, "notes": word}
    if game is combat:
        arms = {"weapon_name": word, "other_weapons": (Arm(word, 50, 1),)}
        foe = replace(BANDIT, ph=number, mh=number, skills=(Knack(word, 50),), **arms, **secrets)
        return replace(ANA, ph=900, notes=word), foe
    knows = {"skills": (Skill(word, 50),), "known_powers": (KnownPower(word, level=50),)}
    foe = period.Character(slots=4, offence=90, hits=number, chions=number, **knows, **secrets)
    return period.Character(name="Ana", side="Party", slots=4, offence=90, notes=word), foe


def open_move(fight, game, random):
    """One that the players witness, if it is allowed."""
    hero, foe = (one.id for one in fight.scene.combatants if one.in_sight)
    dice = Dice(random=Random(random.random()))
    if game is combat:
        target = foe if combat.acting(fight.scene) is fight.scene[hero] else hero
        moves = [
            (combat.attack, target, dice),
            (combat.use_skill, 0, dice),
            (combat.next_turn, dice),
            (combat.declare_evasion, dice),
        ]
    else:
        moves = [
            (period.attack, hero, foe, dice),
            (period.attack, foe, hero, dice),
            (period.use_power, foe, 0, dice),
            (period.use_skill, foe, 0, dice),
            (period.hurt, foe),
            (period.next_period,),
        ]
    with suppress(RulesError):
        fight.play(*random.choice(moves))


def secret_moves(fight, game, random):
    """It gives the view after each."""
    one, dice = random.choice(fight.scene.combatants), [ROLLED] if game is combat else []
    fight.play(game.override, one.id, *dice, notes=f"Xyzzy {random.random()}")
    yield sent(fight)
    if game is combat:
        while (actor := combat.acting(fight.scene)).hidden:
            fight.play(combat.next_turn, ROLLED)
            yield sent(fight)
        assert actor.in_sight
    elif one.hidden:
        with suppress(RulesError):
            fight.play(period.act, one.id, Action("Xyzzy", Speed.SPECIAL))
        yield sent(fight)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("game", [combat, period], ids=["IV", "A#"])
def test_fights_that_differ_only_in_secrets_look_the_same(game, seed):
    plain = fight_of(*cast(game, "Plugh", 55555))
    hero, foe = cast(game, "Xyzzy", 77777)
    speeds = [{"iv": iv} if game is combat else {} for iv in (39, 22, 11)]
    lurkers = [replace(foe, hidden=True, **speed) for speed in speeds]
    secret = fight_of(lurkers[0], hero, lurkers[1], replace(foe, due=999), foe, lurkers[2])
    chance, views = Random(seed), set()
    for step in range(40):
        view = sent(plain)
        assert {sent(secret), *secret_moves(secret, game, chance)} == {view}
        assert not any(word in view for word in ("Plugh", "55,", "555", "?"))
        views.add(view)
        for fight in (plain, secret):
            open_move(fight, game, Random(f"{seed} {step}"))
    assert len(views) > 15


def test_what_was_done_in_hiding_stays_untold():
    fight = fight_of(ANA, replace(BANDIT, iv=30, hidden=True))
    fight.play(combat.hold, ROLLED)
    fight.play(combat.stage, 2, hidden=False)
    assert "holds an action" not in seen(fight)


def test_a_deed_is_saved_and_an_older_entry_tells_nothing():
    fight, opened = fight_of(ANA, BANDIT), Fight(combat.GAME)
    fight.play(combat.attack, 2, Dice({"attack": 30}))
    opened.open(fight.save().encode())
    assert sent(opened) == sent(fight)
    opened.open((SAMPLES / "altreal-fight-2.json").read_bytes())
    assert sent(opened).endswith('aria-label="The last result"></section>')


@pytest.mark.parametrize("deed", [{}, {"act": "gloat", "who": 1}, [], {"act": "turn", "who": "x"}])
def test_a_damaged_deed_is_refused(deed):
    saved = json.loads(fight_of(ANA).save())
    saved["log"][-1]["deed"] = deed
    with pytest.raises(RulesError, match="Line 2 of its log is damaged"):
        Fight(combat.GAME).open(json.dumps(saved).encode())


@TRACKERS
def test_the_view_is_drawn_only_while_it_is_watched(tracker):
    tab = Driver(tracker).click("example")
    assert not carried(tab)
    assert "Ana attacks" in carried(tab.set(players_watched="yes").click("attack-go"))
    assert not carried(tab.set(players_watched=""))


@TRACKERS
def test_a_pause_outlasts_undo_and_a_reload(tracker):
    device = Device()
    tab = device.open(tracker).click("example").set(players_watched="yes").click("attack-go")
    assert carried(tab.click("players-pause").click("undo")) == "The GM will be right back."
    tab = device.open(tracker).set(players_watched="yes")
    assert carried(tab) == "The GM will be right back."
    assert "Ana" in carried(tab.click("players-pause"))


def test_the_gm_chooses_the_players_side():
    roster = "Name,IV,PH,Side\nAna,30,41,Rebels\nOrc,20,77,Party"
    tab = Driver(combat_tracker).set(roster_text=roster).click("roster-add")
    view = carried(tab.set(players_watched="yes").set(players_side="rebels"))
    assert view == "Instant 1 Ana acts Ana PH 41 of 41 · MH 30 · PR 10 Orc."
