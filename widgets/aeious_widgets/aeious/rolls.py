"""What an AEIOUS character rolls from their sheet."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from aeious import Label, Ruleset
from aeious.core.stats import Stat
from aeious.core.working import count, number
from aeious.fights.aeious.attempts import Attempt, activating, in_combat, parts_of
from aeious.fights.engine.active_conditions import effects_in
from aeious.fights.engine.conditions import affected, check_modifier
from aeious.fights.period import Character
from aeious.settings.effects import in_words
from aeious.settings.labelling import strongest
from aeious_widgets.kit.changes import changed
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.tools.conditions import beside_base
from aeious_widgets.tools.game_parts import Rollable, Rolled

_ADJUSTING = "check#modifiers-and-luck"
ROLL_TERMS = (
    Stat(
        int,
        "Target",
        means="You succeed if you roll this number or lower.",
        rule="check#finding-the-target",
    ),
    Stat(
        int,
        "Modifier",
        means="Points for or against you, such as −25 for a foe's Defence.",
        rule=_ADJUSTING,
    ),
    Stat(int, "Add Luck", means="The Luck to spend on your next roll.", rule=_ADJUSTING),
)


def rollables(
    who: Character, modifier: int, luck: int, rules: Ruleset
) -> list[Rollable[Character]]:
    now = usual = list(attempts(who, modifier, luck, rules))
    if who.conditions:
        usual = list(attempts(replace(who, conditions=()), modifier, luck, rules))
    return [
        Rollable(group, name, about, _target(attempt, base), partial(_roll, attempt, rules))
        for (group, name, about, attempt), (*_, base) in zip(now, usual, strict=True)
    ]


def caution(who: Character, rules: Ruleset) -> str:
    return " ".join(
        f"{skill.name or 'A Skill'} has no room for {', '.join(names)}: it has only so many "
        "aptitudes and fortes, and fortes need a specialisation and a chosen forte."
        for skill in who.skills
        if (names := parts_of(skill, rules)[1])
    )


def condition(who: Character) -> str:
    return " ".join([_wounds(who), *(f"{one}." for one in who.conditions)]).strip()


def _wounds(who: Character) -> str:
    if not who.hits_taken:
        return ""
    if who.hits is None:
        return f"{count(who.hits_taken, 'Hit')} taken."
    taken = f"{number(who.hits_taken)} of {count(who.hits, 'Hit')} taken."
    return taken if who.standing else f"Out. {taken}"


def attempts(
    who: Character, modifier: int, luck: int, rules: Ruleset
) -> Iterator[tuple[str, str, Content, Attempt]]:
    terms, now = (modifier + check_modifier(who, rules), luck, rules), affected(who, rules)
    for name, value, base, foe in (
        ("Attack", now.offence, who.offence, "defence"),
        ("Dodge", now.dodge, who.dodge, "minuses"),
    ):
        yield (
            "Combat",
            name,
            join(beside_base(value, base), f", less their {foe}"),
            in_combat(value, *terms),
        )
    for power in who.known_powers:
        attempt = activating(power, *terms)
        kind = f"{'Racial ' * power.racial}{power.kind.term} {number(power.level)}"
        about = f"{kind} · {power.speed} · {count(attempt.chions, 'Chion')}"
        if does := in_words(effects_in(power.effects, who.game)):
            about += f" · {does}"
        yield "Powers", power.name or "Power", about, attempt
    for skill in who.skills:
        group = f"{skill.name or 'Skill'} {number(skill.level)}"
        for one in parts_of(skill, rules)[0]:
            about = f"{one.kind.capitalize()} {number(one.level)}"
            yield group, one.name or f"Any other {one.kind}", about, one.attempt(*terms)


def _roll(attempt: Attempt, rules: Ruleset, who: Character, roll: int) -> Rolled[Character]:
    good = attempt.check.succeeds(roll)
    after, against = attempt.made(who, roll, rules), f"target {attempt.check.target}"
    return Rolled(after, "Success" if good else "Failure", good, against)


def _target(attempt: Attempt, base: Attempt) -> str:
    target, own = attempt.check.target, strongest(attempt.check.working) is Label.HOUSE_RULE
    shown: Content = changed(target) if own else target
    if target != base.check.target:
        shown = beside_base(target, base.check.target)
    return tag("span", tag("small", "Target "), shown, cls="target")
