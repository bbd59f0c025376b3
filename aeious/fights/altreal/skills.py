"""A skill or a spell in an AltReal fight."""

from dataclasses import replace

from aeious.altreal.chart import success_chart
from aeious.core.dice import show_roll
from aeious.core.working import Step, number
from aeious.fights.altreal.effects import action_lands, fate_of, struck_by
from aeious.fights.altreal.fighters import Combat, Played, present_iv
from aeious.fights.altreal.turns import turn_over, who_acts
from aeious.fights.engine.abilities import aimed_at, picked
from aeious.fights.engine.active_conditions import usable
from aeious.fights.engine.ambush import must_be_here
from aeious.fights.engine.chosen_options import chosen
from aeious.fights.engine.conditions import check_modifier, influences
from aeious.fights.engine.deeds import Act, checked_deed
from aeious.fights.engine.scene import Dice
from aeious.outcomes import carrying, dealing, looked_up, lookup_step, tables_for
from aeious.settings import altreal_notes as notes
from aeious.settings.fight_content import FUMBLE
from aeious.settings.labelling import strongest


def use_skill(
    scene: Combat,
    index: int,
    dice: Dice,
    held_by: int | None = None,
    modifier: int = 0,
    *,
    target: int | None = None,
) -> Played:
    """The action goes on one of the actor's `skills`, with the roll "skill".

    If it works, its effects fall on `target`, who may be the actor.
    """
    actor, held, rules = who_acts(scene, held_by), held_by is not None, scene.rules
    skill = picked(actor.skills, index, actor.label, "skill")
    name, effects = skill.name or "a skill", usable(skill.effects, actor.game, rules)
    aim = scene[aimed_at(name, effects, actor.id, target)]
    must_be_here(scene, aim.id)
    dice = dice.of(actor)
    row = success_chart(skill.sc, modifier + check_modifier(actor, rules), rules=rules)
    grade = row.grade(roll := dice.roll("skill"))
    result = f"grade {grade}" if grade else "a failure"
    told = f"The skill roll is {show_roll(roll)} at SC {number(row.sc)}: {result}."
    steps = [*chosen({"a held action": held, "modifier": modifier}), *influences(actor, rules)]
    steps.append(Step(told, strongest(row.working)))

    carried = carrying(skill.name or "Skill", effects, "skill") if grade else ()
    if row.is_fumble(roll):
        lookups = looked_up(tables_for(rules, actor.game, FUMBLE), dice.throw)
        carried = tuple(one for lookup in lookups for one in lookup.carried)
        steps += [rules.step("It is a fumble.", note=notes.FUMBLES), *map(lookup_step, lookups)]
    dealt = dealing(carried, dice.throw)
    sufferer, blow = struck_by(aim if grade else actor, dealt, dice, rules)
    after, rest = action_lands(scene, actor.id, sufferer, dealt, dice, held=held)

    on = "" if aim is actor else f" on {aim.label}"
    fates = "".join(fate_of(one, after[one.id]) for one in scene.combatants)
    text = f"{actor.label} uses {name}{on}: {result}.{fates}"
    deed = checked_deed(Act.SKILL, actor.id, roll, skill.name, works=bool(grade))
    deed = replace(deed, whom=0 if aim is actor else aim.id)
    working, iv = (*steps, *blow, *rest), present_iv(scene)
    return turn_over(after, after[actor.id], dice, text, *working, held=held, iv=iv, deed=deed)
