"""What the players are shown, and what they are not."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from aeious.fights import Dice, Fight, combat, period
from aeious_widgets.aeious.game import GAME as AEIOUS
from aeious_widgets.aeious.tracker import period_tracker
from aeious_widgets.altreal.game import GAME as ALTREAL
from aeious_widgets.altreal.tracker import combat_tracker
from aeious_widgets.live.markup import plain_text
from aeious_widgets.tools.tracker.player_view import drawn
from support.driving import Driver

ROLLED = Dice(random=Random(1))


def seen(fight):
    game = AEIOUS if fight.game is period.GAME else ALTREAL
    return plain_text(str(drawn(game, fight)).replace("<", " <"))


def duel(side="Foes"):
    fight = Fight(combat.GAME)
    ana = combat.Fighter(name="Ana", side="party", iv=27, sc=60, weapon=10, ph=44)
    stats = {"iv": 22, "sc": 77, "ph": 777, "mh": 777, "pr": 777, "weapon": 7, "notes": "Secret"}
    fight.play(combat.add, [combat.Fighter(name="Orc 2", side=side, **stats), ana])
    return fight


@pytest.mark.parametrize("side", ["Foes", "", "Allies"])
def test_only_the_party_has_numbers(side):
    fight = duel(side)
    assert re.search("Instant 1 Ana acts Ana party · PH 44 of 44 .* Orc 2", seen(fight))
    moves = [
        lambda: fight.play(combat.attack, 1, Dice({"attack": 30}, Random(1))),
        lambda: fight.play(combat.attack, 2, Dice({"attack": 30}, Random(1))),
        lambda: fight.play(combat.override, 1, ROLLED, sc=177),
        lambda: fight.play(combat.override, 1, ROLLED, notes="Secret door"),
        lambda: fight.play(combat.hurt, 1, ROLLED, ph=77, bleeding=77),
        *[lambda: fight.play(combat.next_turn, ROLLED)] * 8,
    ]
    for move in moves:
        move()
        assert not re.search(r"77|\d\d\d|SC \d|Secret", seen(fight)), seen(fight)
    assert "hurt, bleeding" in seen(fight)


def test_an_attack_on_a_foe_shows_its_outcome_and_its_dice():
    fight = duel()
    fight.play(combat.attack, 1, Dice({"attack": 30}, Random(1)))
    assert f"{fight.latest.text} 30 attack" in seen(fight)


def test_aeious_hides_targets_and_keeps_names_as_text():
    fight = Fight(period.GAME)
    foe = period.Character(name="<i>Orc", slots=77, defence=7, chions=777, hits=77)
    fight.play(period.add, [foe, period.Character(name="Ana", side="Party", slots=3, offence=84)])
    fight.play(period.attack, 2, 1, Dice({"attack": 30, "dodge": 99}))
    assert "Ana Party · 2 slots <i>Orc hurt" in seen(fight)
    assert "it lands. 30 Attack 99 Dodge" in seen(fight)
    assert "7" not in seen(fight)
    fight.play(period.change_form, 1, 7)
    assert "7" not in seen(fight)
    fight.play(period.change_form, 2, 5)
    assert "with A# 5. 4 slots left." in seen(fight)


@pytest.mark.parametrize("tracker", [period_tracker, combat_tracker], ids=["A#", "IV"])
def test_the_view_is_drawn_only_while_it_is_watched(tracker):
    table = Driver(tracker).click("example")
    assert 'data-players=""' in table.html
    assert (
        "Ana attacks"
        in table.set(players_watched="yes")
        .click("attack-go")
        .html.split("data-players")[1]
        .split(">")[0]
    )
    assert 'data-players=""' in table.set(players_watched="").html


def test_the_dice_and_the_damage_are_shown_however_they_are_worded():
    def reworded(scene):
        move = combat.attack(scene, 1, Dice({"attack": 30}, Random(1)))
        steps = tuple(replace(step, text="Something else.") for step in move.working)
        return replace(move, text="Orc 2 is 5 down, of 777.", working=steps, public=("5 down",))

    fight, opened = duel(), Fight(combat.GAME)
    fight.play(reworded)
    opened.open(fight.save().encode(), "The save")
    assert "Orc 2 is 5 down, of ?. 30 attack" in seen(opened)


def test_an_entry_saved_without_its_public_parts_hides_its_numbers():
    fight, opened = duel(), Fight(combat.GAME)
    fight.play(combat.attack, 1, Dice({"attack": 30}, Random(1)))
    older = json.loads(
        fight.save(),
        object_hook=lambda part: {k: v for k, v in part.items() if k not in ("rolls", "public")},
    )
    opened.open(json.dumps(older).encode(), "The save")
    assert opened.scene == fight.scene
    assert "Ana attacks Orc 2: grade C, ? damage." in seen(opened)
