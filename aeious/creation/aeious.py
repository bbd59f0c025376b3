"""A first character for AEIOUS. The spread of a Skill is the source's, and the rest is ours."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from aeious.checks import Check, Kind
from aeious.combat import exchange
from aeious.core.dice import show_roll
from aeious.core.errors import one_of
from aeious.core.working import count, number
from aeious.creation.guide import Guide, Option, Question, Start, Swing
from aeious.creation.plain_chances import how_much_oftener, how_often
from aeious.fights.aeious.attempts import activating, in_combat
from aeious.fights.aeious.characters import Character
from aeious.fights.engine.abilities import KnownPower, Skill
from aeious.period import Speed
from aeious.powers import POWERS
from aeious.settings.archetypes import Archetype, Signature
from aeious.settings.ruleset import Ruleset
from aeious.skills import skill_spread

MORE_OFFENCE, MORE_DODGE, MORE_HITS, MORE_SLOTS = 20, 20, 2, 1
_MIGHT = {Kind.SEQURA: "a minor", Kind.IA: "a strong", Kind.OMEGA: "a mighty"}

_archetype = partial(Archetype, game="aeious")
ARCHETYPES = (
    _archetype(
        name="Blade",
        text="You strike first and often, and trust your speed to keep you alive.",
        stats="A# 4, Offence 95, Defence 45, Dodge 75, Attack minuses 25, Hits 4, "
        "Chions 9000, Luck 10",
        skills=("ATHLETICS 480: Climbing, Leaping, Swimming",),
        signatures=("Gale step: Sequra 350, Reflex, cost 200", "Sun lance: Omega 450"),
    ),
    _archetype(
        name="Guardian",
        text="You stand in front, and take the blows that were meant for your friends.",
        stats="A# 4, Offence 90, Defence 55, Dodge 50, Attack minuses 20, Hits 5, "
        "Chions 6000, Luck 5",
        skills=("CRAFTS 480: Smithing, Masonry, Woodwork",),
        signatures=("Shield wall: Sequra 400, Reflex, cost 300", "Stone skin: IA 600"),
    ),
    _archetype(
        name="Mystic",
        text="You are frail in a brawl, but you can call on far more power than anyone else.",
        stats="A# 4, Offence 90, Defence 40, Dodge 80, Attack minuses 20, Hits 3, "
        "Chions 27000, Luck 10",
        skills=("LORE 600: Runes, History, Beasts",),
        signatures=("Ward: Sequra 450, Reflex, cost 500", "Starfall: Omega 900"),
    ),
    _archetype(
        name="Trickster",
        text="You live by your wits and your luck, and you are rarely where the blow falls.",
        stats="A# 4, Offence 90, Defence 45, Dodge 80, Attack minuses 20, Hits 4, "
        "Chions 7500, Luck 25",
        skills=("GUILE 540: Hiding, Haggling, Picking locks",),
        signatures=("Smoke veil: Sequra 400, Reflex, cost 250", "Second sight: IA 500, Special"),
    ),
)


def _powers(who: Character, start: Start[Character]) -> list[Option[Character]]:
    return [
        Option(
            power.name, _power_told(power, who, start.rules), replace(who, known_powers=(power,))
        )
        for power in map(_known, start.archetype.offered)
    ]


def _known(signature: Signature) -> KnownPower:
    name, numbers, speed = signature
    kind: Kind = next(kind for kind in POWERS if kind in numbers)
    cost = numbers.get("cost", 0)
    return KnownPower(name, kind, numbers[kind], one_of(Speed, speed, "Speed"), sequra_cost=cost)


def _power_told(power: KnownPower, who: Character, rules: Ruleset) -> str:
    attempt = activating(power, 0, 0, rules)
    told = f"It is {_MIGHT[power.kind]} power that works {how_often(attempt.check.chance)}."
    if power.speed is not Speed.FULL:
        told += " It does not use up an action."
    if who.chions is None or not attempt.chions:
        return told
    if uses := who.chions // attempt.chions:
        return f"{told} You have the energy for {count(uses, 'use')}."
    return f"{told} You do not yet have the energy to use it."


def _strengths(who: Character, start: Start[Character]) -> list[Option[Character]]:
    accurate = replace(who, offence=who.offence + MORE_OFFENCE)
    nimble = replace(who, dodge=who.dodge + MORE_DODGE)
    quick = replace(who, slots=who.slots + MORE_SLOTS)
    hitting = how_much_oftener(_attack(who, start).chance, _attack(accurate, start).chance)
    dodging = how_much_oftener(_dodging(who, start), _dodging(nimble, start))
    options = [
        Option("A sure hand", f"You hit {start.a_foe} {hitting}.", accurate),
        Option("Light feet", f"You dodge {start.a_foe} {dodging}.", nimble),
        Option("Speed", f"{_actions(quick, start.rules)}, up from {who.slots}.", quick),
    ]
    if who.hits is not None:
        tough = replace(who, hits=who.hits + MORE_HITS)
        options.append(Option("Grit", f"{_lasting(tough)}, up from {who.hits}.", tough))
    return options


def _spreads(who: Character, start: Start[Character]) -> list[Option[Character]]:
    """The archetype's first Skill is the one to spread. Any others stay even."""
    room = start.rules.aeious.skills.aptitudes
    skills = [Skill(name, level, named[:room]) for name, level, named in start.archetype.training]
    if not skills:
        return []
    even, *others = skills
    specialised = [
        replace(even, specialisation=best, aptitudes=tuple(a for a in even.aptitudes if a != best))
        for best in even.aptitudes
    ]
    return [
        Option(
            skill.specialisation or "A little of everything",
            _skill_told(skill, start.rules),
            replace(who, skills=(skill, *others)),
        )
        for skill in (*specialised, even)
    ]


def _skill_told(skill: Skill, rules: Ruleset) -> str:
    spread = skill_spread(skill.level, specialised=bool(skill.specialisation), rules=rules)
    best, rest = (how_often(spread.aptitudes[place].check.chance) for place in (0, -1))
    field = skill.name.lower()
    if not skill.specialisation:
        return f"You succeed at any part of {field} {rest}."
    return (
        f"You succeed at {skill.specialisation.lower()} {best}, and at the rest of {field} {rest}."
    )


def _attack(who: Character, start: Start[Character]) -> Check:
    return in_combat(who.offence, -start.foe.defence, 0, start.rules).check


def _dodging(who: Character, start: Start[Character]) -> Fraction:
    return exchange(who.dodge, start.foe.minuses, rules=start.rules).attack.chance


def _actions(who: Character, rules: Ruleset) -> str:
    seconds = number(rules.aeious.period_seconds)
    return f"Every {seconds} seconds you can attack or dodge {count(who.slots, 'time')}"


def _lasting(who: Character) -> str:
    return f"It takes {count(who.hits or 0, 'hit')} to put you out of a fight"


def _in_words(who: Character, start: Start[Character]) -> list[str]:
    rules = start.rules
    return [
        f"You hit {start.a_foe} {how_often(_attack(who, start).chance)}, unless they dodge.",
        f"You dodge their attack {how_often(_dodging(who, start))}.",
        f"{_actions(who, rules)}.",
        *([f"{_lasting(who)}."] if who.hits else []),
        *(f"Your power is {one.name}. {_power_told(one, who, rules)}" for one in who.known_powers),
        *(_skill_told(skill, rules) for skill in who.skills),
    ]


def _swing(who: Character, start: Start[Character], roll: int) -> Swing:
    attack = _attack(who, start)
    told = f"You rolled {show_roll(roll)}, and needed {attack.target} or lower."
    return Swing(attack.succeeds(roll), told)


GUIDE = Guide(
    Character,
    ARCHETYPES,
    (
        Question(
            "signature",
            "Which power do you have?",
            "The dice say whether it works. You and your game master say what it does.",
            _powers,
        ),
        Question("strength", "What is your edge in a fight?", "", _strengths),
        Question(
            "skill",
            "What have you practised?",
            "You can specialise in one part of your Skill, or spread it evenly.",
            _spreads,
        ),
    ),
    _in_words,
    _swing,
)
