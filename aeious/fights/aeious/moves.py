"""The moves of an AEIOUS fight, apart from attacks, harm and powers."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from aeious.checks import Kind
from aeious.core.errors import whole
from aeious.core.working import Step, count
from aeious.fights.aeious.actions import able, must_be_fighting, permission, rolled, taking
from aeious.fights.aeious.attempts import SkillLine, parts_of
from aeious.fights.aeious.characters import Character, Period, Played
from aeious.fights.aeious.effects import period_over, who_is_out
from aeious.fights.engine.abilities import picked
from aeious.fights.engine.ambush import time_moved_on
from aeious.fights.engine.chosen_options import chosen
from aeious.fights.engine.condition_moves import with_endings
from aeious.fights.engine.conditions import check_modifier, influences
from aeious.fights.engine.deeds import Act, Deed, checked_deed
from aeious.fights.engine.moves import adding, ending, overriding
from aeious.fights.engine.scene import Dice, Move
from aeious.period import Action, Speed
from aeious.settings import aeious_notes as notes
from aeious.settings.ruleset import Ruleset


def add(scene: Period, characters: Iterable[Character]) -> Played:
    return adding(scene, characters)


def override(scene: Period, who: int, /, **stats: Any) -> Played:
    return overriding(scene, who, stats)


def act(scene: Period, who: int, action: Action) -> Played:
    """Any action that needs no roll."""
    after = taking(scene, who, action)
    move = Move(
        after,
        f"{scene[who].label}: {action.name}, a {action.speed} action.",
        permission(scene, who, action),
        Deed(Act.TURN, who),
    )
    return with_endings(scene, move)


def skill_lines(character: Character, rules: Ruleset) -> list[SkillLine]:
    """Every aptitude and forte that the character can roll, each with a `label` and a `level`."""
    return [
        SkillLine(part.name, part.kind, part.level, skill.name or "Skill")
        for skill in character.skills
        for part in parts_of(skill, rules)[0]
    ]


def use_skill(
    scene: Period, who: int, index: int, dice: Dice, *, modifier: int = 0, luck: int = 0
) -> Played:
    """A Full action on one of `skill_lines`, with the roll "skill"."""
    label, rules = scene[who].label, scene.rules
    line = picked(skill_lines(scene[who], rules), index, label, "Skill")
    attempt = line.attempt(modifier + check_modifier(scene[who], rules), luck, rules)
    after = taking(scene, who, Action(line.skill, Speed.FULL))
    attempt.must_be_affordable(after[who])
    roll = dice.of(scene[who]).roll("skill")
    works = attempt.check.succeeds(roll)
    result = "it succeeds" if works else "it fails"
    options = chosen({"modifier": modifier, "Luck": luck})
    move = Move(
        after.having(attempt.made(after[who], roll, rules)),
        f"{label} uses {line.skill} ({line.name or line.kind}): {result}.",
        (*options, *influences(scene[who], rules), rolled("Skill", attempt.check, roll)),
        checked_deed(Act.SKILL, who, roll, line.skill, works=works),
    )
    return with_endings(scene, move)


def change_form(scene: Period, who: int, slots: int, *, to_normal_mode: bool = False) -> Played:
    before = scene[who]
    ended = [on for on in before.powers if to_normal_mode and on.kind is Kind.OMEGA]
    powers = tuple(on for on in before.powers if on not in ended)
    after = replace(before, slots=whole(slots, "A#", 0), powers=powers)
    left = scene.rules.step(f"{count(after.slots_left, 'slot')} left.", note=notes.FORM_CHANGE)
    steps = (left, *(Step(f"The Omega {on.name} ends.") for on in ended))
    change = "drops to Normal Mode" if to_normal_mode else "changes form"
    text = f"{before.label} {change}, with A# {slots}."
    return Move(scene.having(after), text, steps, Deed(Act.FORM, who))


def give_turn(scene: Period, who: int) -> Played:
    """The game has no turn order, so the GM says who acts."""
    return Move(scene.at(acting=who), f"It is {able(scene, who).label}'s turn.")


def end_turn(scene: Period, who: int) -> Played:
    label = able(scene, who).label
    afresh = scene.rules.step("The limits of a turn start afresh.", note=notes.TURN_SPAN)
    return Move(scene.changing(who, turn=()), f"{label}'s turn ends.", (afresh,))


def end_fight(scene: Period, *, resume: bool = False) -> Played:
    return ending(scene, resume=resume)


def next_period(scene: Period, dice: Dice | None = None) -> Played:
    """`dice` are needed only if a condition rolls for what it drains."""
    must_be_fighting(scene)
    present = (one for one in scene.combatants if not one.due)
    results = [period_over(one, dice or Dice(), scene.rules) for one in present]
    rested = scene.having(*(one for one, _ in results))
    period = scene.clock.period + 1
    text = f"Period {period} begins, and all slots return.{who_is_out(scene, rested)}"
    tolls = tuple(step for _, steps in results for step in steps)
    return time_moved_on(with_endings(scene, Move(rested.at(period=period), text, tolls)))
