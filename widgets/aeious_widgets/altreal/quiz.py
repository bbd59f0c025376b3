"""Questions on each AltReal chapter, and the drill for the Success Chart."""

from dataclasses import replace
from random import Random

import ipywidgets as widgets

from aeious import AS_WRITTEN, Ruleset, Step, altreal
from aeious.altreal import Attack, Condition, Defence, Grade, Monitors
from aeious.altreal.background import ATTRIBUTES, D10, background_working
from aeious.altreal.loop import iv_caution, loop_working
from aeious.altreal.telling import Stage
from aeious.core.dice import show_roll
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.tools.reference.quiz import Question, Quiz, asker_for

_FAILURE = "a failure"


def _grade(random: Random, rules: Ruleset) -> Question:
    sc = random.randint(10, 99)
    row, roll = altreal.success_chart(sc, rules=rules), random.randint(1, min(100, sc + 5))
    prompt = f"Your SC is {sc} and you roll {show_roll(roll)}. Which grade is that, if any?"
    return Question(prompt, row.grade(roll) or _FAILURE, row.working, [*Grade, _FAILURE])


def _row(sc: int, rules: Ruleset) -> Question:
    row = altreal.success_chart(sc, rules=rules)
    return Question(
        f"Your SC is {sc}. What is the highest roll that earns each grade?", row.tops, row.working
    )


def _plain_row(random: Random, rules: Ruleset) -> Question:
    return _row(random.randint(1, 99), rules)


def _high_row(random: Random, rules: Ruleset) -> Question:
    return _row(random.randint(100, max(100, rules.altreal.chart.top_sc)), rules)


def _turns(random: Random, rules: Ruleset) -> Question:
    iv = random.randint(1, rules.altreal.highest_iv + 10)
    turns = altreal.turn_ivs(iv, rules=rules)
    steps = [*filter(None, [iv_caution("You", iv, rules)]), loop_working(iv, rules)]
    prompt = f"Your IV is {iv}. How many turns do you get in an instant?"
    return Question(prompt, (len(turns),), steps)


def _damage(random: Random, rules: Ruleset) -> Question:
    attack = Attack(sc=75, weapon=random.randrange(8, 24, 4), db=random.choice([0, 4]))
    armor, row = random.randint(0, 5), attack.row(rules)
    roll = random.randint(1, row.tops[-1])
    plain = replace(rules, d100_tables=())  # the question gives no roll on a table
    result = altreal.resolve_attack(attack, Defence(armor=armor), {"attack": roll}, rules=plain)
    prompt = (
        f"You hit with grade {result.grade}, and your foe does not defend. Your weapon's base "
        f"damage is {attack.weapon}, your DB is {attack.db} and their armor is {armor}. "
        "Using the damage table, how much damage do you do?"
    )
    if any(table.effects for table in rules.tables("altreal")):
        prompt += " Leave out any roll on your own tables."
    stages = dict(result.stages)
    return Question(prompt, (result.damage,), stages[Stage.SUCCESS] + stages[Stage.DAMAGE])


def _free_dodge(random: Random, rules: Ruleset) -> Question:
    agility = random.randint(20, 99)
    row = altreal.free_dodge(agility, rules=rules)
    prompt = f"Your AGL is {agility}. What is the highest roll on which your Free Dodge succeeds?"
    return Question(prompt, (row.tops[-1],), row.working)


def _fate(random: Random, rules: Ruleset) -> Question:
    ph = random.randint(10, 60)
    damage = ph + random.choice([-random.randint(1, 9), 0, random.randint(1, 9)])
    hit = altreal.wound(Monitors(ph, 1, 0), damage, rules=rules)
    steps = [*hit.working, Step(f"You are {hit.after.condition}.")]
    prompt = f"You have {ph} PH and take {damage} damage. What state does that leave you in?"
    return Question(prompt, hit.after.condition, steps, list(Condition))


def _attribute(random: Random, _: Ruleset) -> Question:
    first, second = random.choice(D10), random.choice(D10)
    attribute = altreal.extraordinary_attribute(altreal.d20_from(first, second))
    prompt = (
        f"You roll for your Background. The first d10 shows {first} and the second shows "
        f"{second}. Which of your attributes is extraordinary?"
    )
    return Question(prompt, attribute, background_working(first, second), [*ATTRIBUTES.values()])


TOPICS = {
    "chart": _grade,
    "loop": _turns,
    "action": _damage,
    "defence": _free_dodge,
    "health": _fate,
    "background": _attribute,
}


@calculator
def altreal_quiz(topic: str, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    return Quiz(asker_for(TOPICS, topic), rules)


@calculator
def chart_drill(*, above_100: bool = False, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    return Quiz(_high_row if above_100 else _plain_row, rules, list(Grade))
