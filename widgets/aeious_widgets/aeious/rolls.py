"""The AEIOUS character sheet."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

import ipywidgets as widgets

from aeious import AS_WRITTEN, Label, Ruleset, Speed
from aeious.core.working import count, number
from aeious.fights import period
from aeious.fights.aeious.attempts import Attempt, activating, in_combat, parts_of
from aeious.fights.engine.pools import spending
from aeious.fights.period import Character
from aeious.powers import POWERS
from aeious.settings.labelling import strongest
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.changes import changed
from aeious_widgets.kit.printed import Printed
from aeious_widgets.live.markup import tag
from aeious_widgets.tools.sheet.game_part import Line, Part, Rolled
from aeious_widgets.tools.sheet.paper import blank
from aeious_widgets.tools.sheet.sheet import Sheet


@calculator
def aeious_sheet(rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    """A character to roll from, edit and send."""
    return Sheet(_Aeious(rules))


def aeious_blank_sheet(rules: Ruleset = AS_WRITTEN) -> Printed:
    """A sheet to fill in with a pencil."""
    return blank(_Aeious(rules))


class _Aeious(Part[Character]):
    game = period.GAME
    pools = ("chions", "luck")
    facts = ("slots", "offence", "defence", "dodge", "minuses", "hits")
    has_luck = True
    choices: ClassVar[dict[str, list[tuple[str, Any]]]] = {
        "kind": [(kind.term, kind) for kind in POWERS],
        "speed": [(str(speed), speed) for speed in Speed],
    }
    blank_tables = (
        ("Skills", ("Skill", "Level", "Aptitude or forte", "Its level", "Target"), 14),
        ("Powers", ("Power", "Kind", "Level", "Speed", "Cost", "Target"), 7),
    )

    def lines(self, who: Character, modifier: int = 0, luck: int = 0) -> list[Line[Character]]:
        return [
            Line(group, name, about, _target(attempt), partial(self._roll, attempt))
            for group, name, about, attempt in self._attempts(who, modifier, luck)
        ]

    def losing(self, who: Character, pool: str, amount: int) -> Character:
        return spending(who, pool, amount)

    def caution(self, who: Character) -> str:
        return " ".join(
            f"{skill.name or 'A Skill'} has no room for {', '.join(names)}: it has only so many "
            "aptitudes and fortes, and fortes need a specialisation and a chosen forte."
            for skill in who.skills
            if (names := parts_of(skill, self.rules)[1])
        )

    def _attempts(
        self, who: Character, modifier: int, luck: int
    ) -> Iterator[tuple[str, str, str, Attempt]]:
        terms = (modifier, luck, self.rules)
        for name, value, foe in (
            ("Attack", who.offence, "defence"),
            ("Dodge", who.dodge, "minuses"),
        ):
            yield "Combat", name, f"{number(value)}, less their {foe}", in_combat(value, *terms)
        for power in who.known_powers:
            attempt = activating(power, *terms)
            kind = f"{'Racial ' * power.racial}{power.kind.term} {number(power.level)}"
            about = f"{kind} · {power.speed} · {count(attempt.chions, 'Chion')}"
            yield "Powers", power.name or "Power", about, attempt
        for skill in who.skills:
            group = f"{skill.name or 'Skill'} {number(skill.level)}"
            for one in parts_of(skill, self.rules)[0]:
                about = f"{one.kind.capitalize()} {number(one.level)}"
                yield group, one.name or f"Unnamed {one.kind}", about, one.attempt(*terms)

    def _roll(self, attempt: Attempt, who: Character, roll: int) -> Rolled[Character]:
        good = attempt.check.succeeds(roll)
        after, against = attempt.made(who, roll, self.rules), f"target {attempt.check.target}"
        return Rolled(after, "Success" if good else "Failure", good, against)


def _target(attempt: Attempt) -> str:
    target, own = attempt.check.target, strongest(attempt.check.working) is Label.HOUSE_RULE
    return tag("span", tag("small", "Target "), changed(target) if own else target, cls="target")
