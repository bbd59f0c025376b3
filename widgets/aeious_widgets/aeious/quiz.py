"""Questions on each AEIOUS chapter."""

from random import Random

import ipywidgets as widgets

import aeious
from aeious import AS_WRITTEN, Kind, Ruleset, Speed, Step, notes
from aeious.core.working import count, number, signed
from aeious.period import ATTACK, COMMON_ACTIONS, DEFEND, SAVE_CHECK
from aeious.powers import POWERS
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.tools.reference.quiz import Question, Quiz, asker_for


def _attempt(kind: Kind, level: int) -> str:
    if kind is Kind.COMBAT:
        return f"You make a combat check at level {number(level)}"
    article = "an" if kind in (Kind.IA, Kind.OMEGA) else "a"
    return f"You use {article} {kind.term} at level {number(level)}"


def _target(random: Random, rules: Ruleset) -> Question:
    kind = random.choice([Kind.SKILL, *POWERS])
    level = random.randint(1, aeious.functional_level(kind, rules=rules) * 5 // 4)
    modifier = random.choice([0, 0, -10, -20, 10])
    result = aeious.check(level, kind, modifier, rules=rules)
    extra = f", with a modifier of {signed(modifier).replace(' ', '')}" if modifier else ""
    prompt = f"{_attempt(kind, level)}{extra}. What is your target?"
    steps = result.working or (Step("Up to the ceiling, a Skill's level is its target."),)
    return Question(prompt, (result.target,), steps)


def _expertise(random: Random, rules: Ruleset) -> Question:
    kind = random.choice(list(Kind))
    excess = random.randint(2, 80) * rules.aeious.expertise_step // 10
    result = aeious.check(aeious.functional_level(kind, rules=rules) + excess, kind, rules=rules)
    prompt = f"{_attempt(kind, result.level)}. What is your target?"
    return Question(prompt, (result.target,), result.working)


def _power(random: Random, rules: Ruleset) -> Question:
    kind, level = random.choice([Kind.IA, Kind.OMEGA]), random.randrange(100, 2000, 50)
    racial = random.random() < 0.4
    power = aeious.activation(level, kind, racial=racial, rules=rules)
    described = f"You have {'a racial' if racial else 'an'} {kind.term} at level {number(level)}."
    if random.random() < 0.5:
        prompt = f"{described} How many Chions does it cost to activate?"
        return Question(prompt, (power.chions or 0,), power.cost_working)
    prompt = f"{described} What is your target when you activate it?"
    return Question(prompt, (power.check.target,), power.check.working)


def _skill(random: Random, rules: Ruleset) -> Question:
    level = random.randrange(200, 6000, 200)
    specialised, forte, told = random.choice(
        [
            (False, False, "is spread evenly"),
            (True, False, "has a specialisation"),
            (True, True, "has a specialisation and a forte"),
        ]
    )
    spread = aeious.skill_spread(level, specialised=specialised, forte=forte, rules=rules)
    share = random.choice(spread.fortes or spread.aptitudes)
    part = share.name.lower() if share.how_many > 1 else f"the {share.name.lower()}"
    prompt = f"Your Skill is at level {number(level)}, and {told}. What level is {part}?"
    return Question(prompt, (share.level,), spread.working)


def _combat(random: Random, rules: Ruleset) -> Question:
    offence, defence = random.randrange(60, 260, 5), random.randrange(20, 140, 5)
    result = aeious.exchange(offence, defence, rules=rules)
    prompt = f"Your offence is {offence} and your foe's defence is {defence}."
    prompt += " What is your target when you attack?"
    values = [step for step in result.working if step.note is notes.COMBAT_VALUES]
    return Question(prompt, (result.attack.target,), (*values, *result.attack.working))


def _turn(random: Random, rules: Ruleset) -> Question:
    slots = random.randint(2, 7)
    lesser = [*(action for action in COMMON_ACTIONS if action.speed is Speed.REFLEX), SAVE_CHECK]
    actions = random.choices(lesser, k=random.randint(1, 3))
    actions.insert(random.choice([0, len(actions)]), random.choice([ATTACK, DEFEND]))
    review = aeious.review_turn(actions, slots, rules=rules)
    allowance = count(aeious.reflex_allowance(slots, rules=rules), "Reflex action")
    fine = Step(
        f"The order is right, no kind of action comes twice, and {slots} slots allow {allowance}."
    )
    listed = ", then ".join(action.name for action in actions)
    prompt = f"You have {slots} Action Slots, and plan this turn: {listed}. Is that allowed?"
    steps = list(dict.fromkeys(filter(None, review.objections))) or [fine]
    return Question(prompt, "yes" if review.legal else "no", steps, ["yes", "no"])


TOPICS = {
    "check": _target,
    "expertise": _expertise,
    "powers": _power,
    "skills": _skill,
    "combat": _combat,
    "periods": _turn,
}


@calculator
def aeious_quiz(topic: str, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    return Quiz(asker_for(TOPICS, topic), rules)
