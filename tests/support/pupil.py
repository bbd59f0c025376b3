"""Answers each quiz from the words of its question, by the rules as written. It imports no rule."""

import re

DIVISORS = {"sequra": 5, "innate ability": 10, "omega": 15}
REFLEXES = {"Glance", "Half move", "Say a phrase", "Flip an object", "REFLEX power"}
ATTRIBUTES = [
    *["A physical attribute"] * 6,
    *["INT"] * 3,
    *["WPR"] * 3,
    *sorted(["INS", "KIN"] * 2),
    *["A third psi attribute"] * 2,
    *["A fourth psi attribute"] * 2,
]


def numbers(prompt):
    plain = prompt.replace(",", "").replace("−", "-")
    return [int(found) for found in re.findall(r"-?\b\d+", plain)]


def target(level, divisor=1):
    spare = level - 90 * divisor
    return max(1, min(99, level // divisor if spare <= 0 else 90 + (spare + 500) // 1000))


def check(prompt):
    divisor = next((d for kind, d in DIVISORS.items() if kind in prompt.lower()), 1)
    level, *modifier = numbers(prompt)
    return [target(level + sum(modifier) * divisor, divisor)]


def power(prompt):
    if "Chions" not in prompt:
        return check(prompt)
    cost = numbers(prompt)[0] * (10 if "Omega" in prompt else 5)
    return [(cost + 1) // 2 if "racial" in prompt else cost]


def skill(prompt):
    [level], asked = numbers(prompt), prompt.split("What level")[1]
    special = level * 35 // 100
    if "evenly" in prompt:
        return [level // 10]
    if "forte" in asked:
        return [special // 2 if "other" in asked else special * 2]
    return [(level - special) // 9 if "other" in asked else special]


def combat(prompt):
    offence, defence = numbers(prompt)
    return [target(offence - defence)]


def turn(prompt):
    actions = re.search(r"turn: (.*)\. Is", prompt)[1].split(", then ")
    reflexes = [action for action in actions if action in REFLEXES]
    timed = [action for action in actions if action in {*REFLEXES, "Attack", "Defend"}]
    in_order = timed[0] == "Defend" or timed[-1] == "Attack"
    allowed = len(set(reflexes)) == len(reflexes) <= numbers(prompt)[0] // 2
    return "yes" if in_order and allowed else "no"


def tops(sc):
    key, ends = 95 + (sc >= 140) + (sc >= 180) + (sc >= 200), [0]
    for place in range(1, 6):
        ends.append(max(min(place * (max(sc, 5) // 5), key), ends[-1] + 1))
    return ends[1:]


def chart_row(prompt):
    return tops(*numbers(prompt))


def grade(prompt):
    sc, roll = numbers(prompt)
    missed = sum(top < (roll or 100) for top in tops(sc))
    return [*"ABCDE", "a failure"][missed]


def damage(prompt):
    base, db, armor = numbers(prompt)
    share = {"A": 150, "B": 125, "C": 100, "D": 75, "E": 50}[re.search(r"grade (.)", prompt)[1]]
    return [max(0, (base + db) * share // 100 - armor)]


def fate(prompt):
    had, lost = numbers(prompt)
    return "standing" if had > lost else "in a coma" if had == lost else "dying"


def attribute(prompt):
    first, second = numbers(prompt)
    return ATTRIBUTES[first + 10 * (second >= 6) - 1]


AEIOUS = {
    "check": check,
    "expertise": check,
    "powers": power,
    "skills": skill,
    "combat": combat,
    "periods": turn,
}
ALTREAL = {
    "chart": grade,
    "loop": lambda prompt: [min(*numbers(prompt), 59) // 10],
    "action": damage,
    "defence": lambda prompt: [tops(numbers(prompt)[0] // 2)[-1]],
    "health": fate,
    "background": attribute,
}
