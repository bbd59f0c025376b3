"""Archetypes in the house rules, and the characters that the guides make of them."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from aeious import AS_WRITTEN, Kind, RulesError, Speed
from aeious.core.errors import LARGEST
from aeious.core.stats import decoded
from aeious.creation import aeious, altreal
from aeious.creation.guide import Start
from aeious.creation.plain_chances import how_much_oftener, how_often
from aeious.fights import combat, forecast, period
from aeious.fights.engine.abilities import KnownPower
from aeious.settings.effects import POOLS, STATS, TITLES
from aeious.settings.house_rules import read_rules, write_rules
from aeious.table import samples

BANDIT = next(one for one in samples.foes(period.GAME) if one.name == "Bandit")
ORC = next(one for one in samples.foes(combat.GAME) if one.name == "Orc")
GUIDES = {"aeious": (aeious.GUIDE, BANDIT), "altreal": (altreal.GUIDE, ORC)}
SOUND = {"aeious": "A# 3", "altreal": "IV 30, SC 50"}


def with_archetype(game, lists=None, **fields):
    entry = {"game": game, "name": "Own", "stats": SOUND[game], **fields}
    return AS_WRITTEN.changed({"archetypes": [entry], **(lists or {})})


def made(game, rules=AS_WRITTEN, **answers):
    guide, foe = GUIDES[game]
    return guide.answered(Start(guide.archetypes(rules)[0], foe, rules), answers)


@pytest.mark.parametrize(
    ("hundredths", "words"),
    [
        (70, "7 times in 10"),
        (66, "about 7 times in 10"),
        (10, "1 time in 10"),
        (95, "95 times in 100"),
        (4, "4 times in 100"),
    ],
)
def test_a_chance_is_never_rounded_to_a_certainty(hundredths, words):
    assert how_often(Fraction(hundredths, 100)) == words


def test_a_gain_is_always_visible_or_denied():
    told = [how_much_oftener(Fraction(n, 100), Fraction(90, 100)) for n in (70, 88, 90)]
    assert told == [
        "9 times in 10, up from 7",
        "90 times in 100, up from 88",
        "9 times in 10, which is no better than before",
    ]


def test_effects_follow_the_rules_in_force():
    # Offence 95 against Defence 25 is 70, and 20 more is 90, or the ceiling.
    gritty = AS_WRITTEN.changed({"aeious.ceiling": 80})
    assert made("aeious")[1]["strength"][0].effect == "You hit a bandit 9 times in 10, up from 7."
    assert "8 times in 10, up from 7" in made("aeious", gritty)[1]["strength"][0].effect
    # 35% of 480 is 168, over the ceiling. The other nine get 34, and an even spread is 48.
    first, *_, even = (one.effect for one in made("aeious")[1]["skill"])
    assert "climbing 9 times in 10, and at the rest of athletics about 3 times in 10" in first
    assert "about 5 times in 10" in even
    # IV 35 acts on 35, 25 and 15, or with a drop of 20 on 35 and 15. IV 45 then has two as well.
    slow = AS_WRITTEN.changed({"altreal.iv_drop": 20})
    assert "4 turns in each round of a fight, up from 3" in made("altreal")[1]["strength"][1].effect
    assert "2 turns in each round of a fight, as before" in (
        made("altreal", slow)[1]["strength"][1].effect
    )


def test_the_background_roll_goes_by_the_sources_faces():
    plain = made("altreal")[0]
    gifted = {face: made("altreal", background=face)[0] for face in range(1, 21)}
    assert [face for face, who in gifted.items() if who.agility > plain.agility] == [*range(1, 7)]
    assert [face for face, who in gifted.items() if who.skills[0] != plain.skills[0]] == [7, 8, 9]
    assert [face for face, who in gifted.items() if who.pr > plain.pr] == [10, 11, 12]
    names = [gifted[face].skills[-1].name for face in range(13, 21, 2)]
    assert names == ["Insight", "Kinesis", "Psychic gift", "Psychic gift"]


@pytest.mark.parametrize(("game", "foes"), [("aeious", 10), ("altreal", 7)])
def test_a_party_of_our_archetypes_has_a_fair_fight_with_the_sample_foes(game, foes):
    guide, foe = GUIDES[game]
    for strength in (1, 2, 3):
        built = (
            guide.answered(Start(one, foe, AS_WRITTEN), {"strength": strength})
            for one in guide.ours
        )
        party = [replace(who, name="Hero", side="Party") for who, _ in built]
        assert 0.35 < forecast([*party, *[foe] * foes], fights=100).wins["Party"] < 0.85


def test_a_file_with_archetypes_is_format_3_and_reads_back():
    rules = with_archetype(
        "aeious",
        name="blade",
        stats="actions: 3; Chions 9,000\noffense = 80",
        signatures=["Gust: sequra 300, REFLEX, cost 20", "Bolt: Omega 600"],
    )
    text = write_rules(rules)
    assert text.startswith("format = 3")
    assert read_rules(text.encode(), "rules.toml") == rules
    names = [one.name for one in aeious.GUIDE.archetypes(rules)]
    assert names == ["blade", "Guardian", "Mystic", "Trickster"]
    who, offered = made("aeious", rules)
    assert (who.slots, who.chions, who.offence) == (3, 9000, 100)
    assert who.known_powers == (KnownPower("Gust", Kind.SEQURA, 300, Speed.REFLEX, sequra_cost=20),)
    assert offered["skill"] == []


def test_an_archetype_takes_the_tables_weapon_by_name():
    flail = {"weapons": [{"name": "Flail", "base": "2d8"}]}
    who, offered = made("altreal", with_archetype("altreal", flail, signatures="flail: SC 60"))
    assert (who.weapon, who.weapon_dice) == (0, "2d8")
    assert (
        offered["signature"][0].effect == "You hit 6 times in 10, and a middling hit does 9 damage."
    )


@pytest.mark.parametrize(
    ("game", "fields", "message"),
    [
        ("aeious", {"stats": "Offence 80"}, "The stats need A#"),
        ("aeious", {"stats": "A# 3, Ofence 80"}, "no stat 'Ofence'. Did you mean Offence"),
        ("aeious", {"stats": "A# 3, Dodge"}, "'Dodge' needs a name and then a number"),
        ("aeious", {"stats": "A# 3, actions 4"}, "A# is given twice"),
        ("aeious", {"stats": "A# 3, Hits 0"}, "Hits must be from 1 to"),
        ("aeious", {"stats": {"slots": 3}}, "stats must be text"),
        ("aeious", {"skills": ["LORE: Runes"]}, "'LORE' needs a name and then a number"),
        ("aeious", {"skills": ["LORE 5", "LORE 6"]}, "'LORE' is listed twice"),
        ("aeious", {"signatures": ["Bolt"]}, "needs a name, one kind and a level"),
        ("aeious", {"signatures": ["Bolt: Omega 5, cost 5"]}, "cannot have a cost"),
        ("altreal", {"stats": "IV 30"}, "It needs a weapon"),
        ("altreal", {"signatures": ["Axe: base 5"]}, "needs a name and an SC"),
        ("altreal", {"signatures": ["Axe: SC 5"]}, "'Axe' needs a base"),
        ("altreal", {"skills": ["x" * 81 + " 5"]}, "the most is 80"),
        ("altreal", {"skills": [f"S{n} 5" for n in range(13)]}, "the most is 12"),
    ],
)
def test_a_bad_archetype_is_refused_with_its_cause(game, fields, message):
    with pytest.raises(RulesError, match=message):
        with_archetype(game, **fields)


@pytest.mark.parametrize("game", GUIDES)
def test_whatever_numbers_are_accepted_make_a_character_that_can_be_kept(game):
    accepted = 0
    for name, value in product(STATS[game] | POOLS[game], (-1, 0, 100, 1000, 10**8, LARGEST)):
        given = dict(one.split() for one in SOUND[game].split(", ")) | {TITLES[name]: value}
        try:
            rules = with_archetype(game, stats=", ".join(f"{k} {v}" for k, v in given.items()))
        except RulesError:
            continue
        accepted += 1
        for option in (one for some in made(game, rules)[1].values() for one in some):
            decoded(type(option.who), {stat: getattr(option.who, stat) for stat in STATS[game]})
    assert accepted > 30
