"""Heroes and foes to start with. They are our own: neither source has any characters."""

from dataclasses import replace
from functools import cache
from typing import Any

from aeious.checks import Kind
from aeious.fights import combat, period
from aeious.fights.engine.abilities import Arm, Knack, KnownPower, Skill
from aeious.fights.engine.roster import read_roster
from aeious.fights.engine.scene import Game, When, Who
from aeious.fights.engine.sides import is_on
from aeious.period import Speed

PARTY, FOES = "Party", "Foes"
SAMPLE = "sample-"
"""How a sample's `record` begins."""

_ROSTERS = {
    period.GAME.name: """
        Name, A#, Offence, Defence, Dodge, Attack minuses, Chions, Luck, Hits, Hits dealt, Side
        Ana, 5, 130, 45, 85, 20, 9000, 10, 4, 1, Party
        Bor, 4, 115, 55, 60, 30, 4000, 5, 6, 1, Party
        Cyra, 4, 100, 35, 95, 15, 15000, 10, 3, 1, Party
        Dov, 3, 90, 40, 70, 10, 6000, 20, 4, 1, Party
        Goblin, 2, 75, 20, 50, 5, , , 1, 1, Foes
        Bandit, 2, 85, 25, 55, 10, , , 2, 1, Foes
        Archer, 2, 100, 20, 50, 20, , , 2, 1, Foes
        Hound, 2, 80, 30, 65, 5, , , 1, 1, Foes
        Captain, 5, 125, 50, 75, 25, 5000, 0, 4, 1, Foes
        Duellist, 6, 120, 45, 105, 30, 2000, 5, 3, 1, Foes
        Ogre, 3, 120, 60, 25, 15, , , 8, 2, Foes
        Storm drake, 7, 160, 70, 70, 35, 20000, 0, 10, 2, Foes
    """,
    combat.GAME.name: """
        Name, IV, SC, Weapon base, PH, MH, PR, AGL, Armor, Evasion SC, Weapon name, Side
        Ana, 47, 75, 14, 50, 30, 10, 60, 2, 65, Sword, Party
        Bor, 38, 65, 20, 65, 25, 15, 38, 5, 45, Great axe, Party
        Cyra, 37, 70, 10, 40, 45, 8, 72, 1, 70, Short bow, Party
        Dov, 28, 55, 16, 55, 35, 12, 44, 3, 50, Mace, Party
        Goblin, 25, 45, 9, 18, 12, 4, 50, 0, 30, Knife, Foes
        Bandit, 27, 50, 12, 30, 20, 6, 40, 1, 35, Club, Foes
        Archer, 28, 60, 12, 28, 20, 6, 48, 0, 30, Long bow, Foes
        Hound, 18, 45, 8, 20, 10, 4, 64, 0, , Bite, Foes
        Orc, 22, 55, 16, 40, 15, 10, 32, 2, 30, Cleaver, Foes
        Captain, 37, 70, 16, 55, 30, 12, 50, 4, 55, Sabre, Foes
        Ogre, 19, 55, 28, 110, 20, 25, 20, 3, , Tree trunk, Foes
        Wyvern, 44, 80, 22, 130, 35, 30, 54, 5, 45, Sting, Foes
    """,
}
_LISTS: dict[tuple[str, str], dict[str, Any]] = {
    ("aeious", "Ana"): {
        "skills": (
            Skill("ATHLETICS", 600, ("Swimming", "Leaping"), "Climbing", "Walls", ("Trees",)),
            Skill("STEALTH", 450, ("Hiding", "Shadowing")),
        ),
        "known_powers": (
            KnownPower("Gale step", Kind.SEQURA, 300, Speed.REFLEX, sequra_cost=200),
            KnownPower("Sun lance", Kind.OMEGA, 600),
        ),
    },
    ("aeious", "Bor"): {
        "skills": (Skill("CRAFTS", 500, ("Masonry",), "Smithing"),),
        "known_powers": (KnownPower("Stone skin", Kind.IA, 500, racial=True, stays_on=True),),
    },
    ("aeious", "Cyra"): {
        "skills": (Skill("LORE", 700, ("History", "Beasts"), "Runes"),),
        "known_powers": (
            KnownPower("Ward", Kind.SEQURA, 1500, Speed.REFLEX, sequra_cost=500, stays_on=True),
            KnownPower("Starfall", Kind.OMEGA, 900),
        ),
    },
    ("aeious", "Dov"): {
        "skills": (Skill("HEALING", 550, ("Herbs",), "Wounds"), Skill("GUILE", 400, ("Haggling",))),
        "known_powers": (KnownPower("Second sight", Kind.IA, 400, Speed.SPECIAL),),
    },
    ("altreal", "Ana"): {
        "skills": (Knack("Acrobatics", 65), Knack("Climbing", 70)),
        "other_weapons": (Arm("Dagger", 85, 7),),
    },
    ("altreal", "Bor"): {
        "skills": (Knack("Shield", 45), Knack("Smithing", 60)),
        "other_weapons": (Arm("Thrown hatchet", 50, 10),),
    },
    ("altreal", "Cyra"): {
        "skills": (Knack("Tumbling", 70), Knack("Tracking", 80)),
        "other_weapons": (Arm("Knife", 55, 6),),
    },
    ("altreal", "Dov"): {
        "skills": (Knack("First aid", 75), Knack("Ride", 50)),
        "other_weapons": (Arm("Sling", 45, 8),),
    },
}


def heroes(game: Game[Who, When]) -> list[Who]:
    return [one for one in _everyone(game) if is_on(one, PARTY)]


def foes(game: Game[Who, When]) -> list[Who]:
    return [one for one in _everyone(game) if is_on(one, FOES)]


def example(game: Game[Who, When]) -> list[Who]:
    """The heroes against a gang, for a first fight."""
    named = {one.name: one for one in foes(game)}
    gang = ("Captain", "Bandit", "Bandit", "Bandit", "Archer", "Hound")
    return [*heroes(game), *(named[name] for name in gang)]


def first_lines(game: Game[Who, When]) -> str:
    """A header and a row, to show how a roster looks."""
    return "\n".join(line.strip() for line in _ROSTERS[game.name].strip().splitlines()[:2])


@cache
def _everyone(game: Game[Any, Any]) -> list[Any]:
    return [
        replace(
            one,
            record=f"{SAMPLE}{game.name}-{one.name.lower().replace(' ', '-')}",
            **_LISTS.get((game.name, one.name), {}),
        )
        for one in read_roster(_ROSTERS[game.name], game).combatants
    ]
