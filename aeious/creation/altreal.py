"""A first character for AltReal. The Background roll is the source's, and the rest is ours."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from aeious.altreal.background import ATTRIBUTES, D20, extraordinary_attribute
from aeious.altreal.chart import ChartRow, Grade, success_chart
from aeious.altreal.defence import free_dodge
from aeious.core.dice import show_roll
from aeious.core.working import count, number
from aeious.creation.guide import Guide, Option, Question, Start, Swing, noting
from aeious.creation.plain_chances import how_much_oftener, how_often
from aeious.fights.altreal.fighters import Fighter
from aeious.fights.engine.abilities import Knack
from aeious.fights.engine.roster_gear import with_named_gear
from aeious.settings.archetypes import Archetype
from aeious.settings.ruleset import Ruleset

MORE_SC, MORE_PH, MORE_IV, MORE_SKILL = 20, 20, 10, 20
MORE_AGL, MORE_FROM_INT, MORE_PR, PSI_SC = 20, 10, 10, 40

_PHYSICAL, _INT, _WPR, _INS, _KIN, *_ = ATTRIBUTES.values()
_SPELT_OUT = {
    _PHYSICAL: "Agility",
    _INT: "Intelligence",
    _WPR: "Willpower",
    _INS: "Insight",
    _KIN: "Kinesis",
}
"""Our readings, as in the glossary. Agility is the one physical attribute that a sheet has."""

_archetype = partial(Archetype, game="altreal")
ARCHETYPES = (
    _archetype(
        name="Soldier",
        text="You are drilled, steady and good with a blade.",
        stats="IV 35, PH 50, MH 30, PR 10, AGL 50, Armor 3, Evasion SC 55",
        skills=("Blocking 55", "Riding 50", "Tactics 45"),
        signatures=("Sword: SC 70, base 14", "Halberd: SC 55, base 18"),
    ),
    _archetype(
        name="Brute",
        text="You are slow to start and hard to stop, and whatever you hit stays down.",
        stats="IV 27, PH 65, MH 25, PR 15, AGL 30, Armor 4, Evasion SC 40",
        skills=("Intimidation 60", "Smithing 50", "Climbing 40"),
        signatures=("Mace: SC 70, base 17", "Great axe: SC 55, base 22"),
    ),
    _archetype(
        name="Scout",
        text="You move first and travel light, and you would rather dodge than bleed.",
        stats="IV 45, PH 40, MH 35, PR 8, AGL 70, Armor 1, Evasion SC 70",
        skills=("Tracking 60", "Hiding 55", "Tumbling 55"),
        signatures=("Short bow: SC 70, base 12", "Long bow: SC 55, base 15"),
    ),
    _archetype(
        name="Healer",
        text="You keep your friends alive, and you know things that they do not.",
        stats="IV 32, PH 50, MH 45, PR 12, AGL 50, Armor 2, Evasion SC 50",
        skills=("First aid 70", "Herb lore 60", "Persuasion 60"),
        signatures=("Staff: SC 70, base 12", "Crossbow: SC 55, base 15"),
    ),
)


def _weapons(who: Fighter, start: Start[Fighter]) -> list[Option[Fighter]]:
    rules, options = start.rules, []
    for name, numbers, _ in start.archetype.offered:
        stats = with_named_gear({"weapon_name": name, **numbers}, {"weapon": rules.weapons})
        armed = replace(who, **stats)
        options.append(Option(name, _blows(armed, rules), armed))
    return options


def _strengths(who: Fighter, start: Start[Fighter]) -> list[Option[Fighter]]:
    rules = start.rules
    accurate = replace(who, sc=who.sc + MORE_SC)
    quick = replace(who, iv=who.iv + MORE_IV)
    tough = replace(who, ph=who.ph + MORE_PH)
    hitting = how_much_oftener(_attack(who, rules).chance, _attack(accurate, rules).chance)
    turns = who.turns_a_round(rules)
    gain = f"up from {turns}" if quick.turns_a_round(rules) > turns else "as before"
    return [
        Option("A sure hand", f"You hit {hitting}.", accurate),
        Option("Speed", f"{_turns(quick, rules)}, {gain}.", quick),
        Option("Grit", f"{_lasting(tough)}, up from {number(who.ph)}.", tough),
    ]


def _best_skills(who: Fighter, start: Start[Fighter]) -> list[Option[Fighter]]:
    skills = [Knack(name, sc) for name, sc, _ in start.archetype.training]
    options = []
    for skill in skills:
        best = replace(skill, sc=skill.sc + MORE_SKILL)
        often = how_much_oftener(*(_chance(one.sc, start.rules) for one in (skill, best)))
        trained = replace(who, skills=tuple(best if one is skill else one for one in skills))
        options.append(Option(skill.name, f"It works {often}.", trained))
    return options


def _backgrounds(who: Fighter, start: Start[Fighter]) -> list[Option[Fighter]]:
    options = {}
    for attribute in ATTRIBUTES.values():
        title = _SPELT_OUT.get(attribute, "Psychic gift")
        gifted, effect = _gift(attribute, title, who, start.rules)
        noted = noting(gifted, f"Extraordinary attribute: {title}.")
        options[attribute] = Option(title, effect, noted)
    return [options[extraordinary_attribute(face)] for face in D20]


def _gift(attribute: str, title: str, who: Fighter, rules: Ruleset) -> tuple[Fighter, str]:
    """What an extraordinary attribute does, which the source leaves to a table that is lost."""
    if attribute == _PHYSICAL:
        agile = replace(who, agility=(who.agility or 0) + MORE_AGL)
        often = how_much_oftener(_dodging(who, rules), _dodging(agile, rules))
        return agile, f"You dodge by reflex {often}."
    if attribute == _WPR:
        stoic = replace(who, pr=who.pr + MORE_PR)
        return stoic, f"You shrug off {number(stoic.pr)} points of pain, up from {number(who.pr)}."
    if attribute == _INT and who.skills:
        skills = tuple(replace(one, sc=one.sc + MORE_FROM_INT) for one in who.skills)
        often = how_much_oftener(_chance(who.skills[0].sc, rules), _chance(skills[0].sc, rules))
        told = f"All your skills improve. {skills[0].name} works {often}."
        return replace(who, skills=skills), told
    talent = Knack(title, PSI_SC)
    often = how_often(_chance(talent.sc, rules))
    told = f"This gift of the mind works {often}. You and your game master say what it does."
    return replace(who, skills=(*who.skills, talent)), told


def _chance(sc: int, rules: Ruleset) -> Fraction:
    return success_chart(sc, rules=rules).chance


def _attack(who: Fighter, rules: Ruleset) -> ChartRow:
    return who.striking(rules=rules).row(rules)


def _dodging(who: Fighter, rules: Ruleset) -> Fraction:
    return Fraction() if who.agility is None else free_dodge(who.agility, rules=rules).chance


def _blows(who: Fighter, rules: Ruleset) -> str:
    attack = who.striking(rules=rules)
    usual = replace(attack, weapon=attack.weapon + int(attack.dice.mean if attack.dice else 0))
    damage = replace(usual, dice=None).damage(Grade.C, Grade.C.read_from(rules.altreal.damage), 0)
    often = how_often(attack.row(rules).chance)
    return f"You hit {often}, and a middling hit does {number(damage)} damage."


def _turns(who: Fighter, rules: Ruleset) -> str:
    return f"You get {count(who.turns_a_round(rules), 'turn')} in each round of a fight"


def _lasting(who: Fighter) -> str:
    return f"It takes {number(who.ph)} damage to bring you down"


def _in_words(who: Fighter, start: Start[Fighter]) -> list[str]:
    rules = start.rules
    armor = f", and your armor stops {number(who.armor)} of each blow" if who.armor else ""
    dodging = _dodging(who, rules)
    return [
        f"Your weapon is the {who.weapons[0].name.lower()}. {_blows(who, rules)}",
        f"{_turns(who, rules)}.",
        f"{_lasting(who)}{armor}.",
        *([f"You dodge by reflex {how_often(dodging)}."] if dodging else []),
        *(f"{one.name} works {how_often(_chance(one.sc, rules))}." for one in who.skills),
    ]


def _swing(who: Fighter, start: Start[Fighter], roll: int) -> Swing:
    row = _attack(who, start.rules)
    told = f"You rolled {show_roll(roll)}, and needed {row.tops[-1]} or lower."
    if grade := row.grade(roll):
        told += f" That is grade {grade}, where A is the best hit and E the weakest."
    return Swing(grade is not None, told)


GUIDE = Guide(
    Fighter,
    ARCHETYPES,
    (
        Question("signature", "What do you fight with?", "", _weapons),
        Question("strength", "What is your edge in a fight?", "", _strengths),
        Question("skill", "Which skill have you practised most?", "", _best_skills),
        Question(
            "background",
            "What were you born with?",
            "This is the game's Background roll. A twenty-sided die picks the one attribute in "
            "which you are extraordinary. What that does for you is a House rule.",
            _backgrounds,
            die=len(D20),
        ),
    ),
    _in_words,
    _swing,
)
