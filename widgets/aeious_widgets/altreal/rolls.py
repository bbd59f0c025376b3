"""The AltReal character sheet."""

from collections.abc import Iterator
from functools import partial

import ipywidgets as widgets

from aeious import AS_WRITTEN, Ruleset
from aeious.altreal import ChartRow, Condition, Grade, free_dodge, success_chart
from aeious.core.dice import show_rolls
from aeious.core.working import number
from aeious.fights import combat
from aeious.fights.altreal.fighters import Fighter
from aeious.fights.altreal.monitors import MONITORS, losing
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.printed import Printed
from aeious_widgets.live.markup import tag
from aeious_widgets.tools.sheet.game_part import Line, Part, Rolled
from aeious_widgets.tools.sheet.paper import blank
from aeious_widgets.tools.sheet.sheet import Sheet


@calculator
def altreal_sheet(rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    """A character to roll from, edit and send."""
    return Sheet(_AltReal(rules))


def altreal_blank_sheet(rules: Ruleset = AS_WRITTEN) -> Printed:
    """A sheet to fill in with a pencil."""
    return blank(_AltReal(rules))


class _AltReal(Part[Fighter]):
    game = combat.GAME
    pools = MONITORS
    facts = ("iv", "agility", "armor", "db")
    blank_tables = (
        ("Weapons", ("Weapon", "Base", "Quality", "SC", *Grade), 5),
        ("Defences, skills and spells", ("Name", "SC", *Grade), 16),
    )

    def lines(self, who: Fighter, modifier: int = 0, luck: int = 0) -> list[Line[Fighter]]:
        return [
            Line(group, name, f"SC {number(row.sc)}{about}", _bands(row), partial(_roll, row))
            for group, name, about, row in self._rows(who, modifier)
        ]

    def losing(self, who: Fighter, pool: str, amount: int) -> Fighter:
        return losing(who, pool, amount, self.rules)

    def condition(self, who: Fighter) -> str:
        return "" if who.condition is Condition.STANDING else f"{who.condition.capitalize()}."

    def _rows(self, who: Fighter, modifier: int) -> Iterator[tuple[str, str, str, ChartRow]]:
        chart = partial(success_chart, rules=self.rules)
        for arm in who.weapons:
            about = f" · base {number(arm.weapon)}"
            about += f" · Quality {number(arm.quality)}" if arm.quality else ""
            yield "Weapons", arm.name or "Weapon", about, chart(arm.sc, modifier)
        if who.evasion_sc is not None:
            yield "Defence", "Evasion", "", chart(who.evasion_sc, modifier)
        free = " · takes no modifier"
        if who.agility is not None:
            yield "Defence", "Free Dodge", free, free_dodge(who.agility, rules=self.rules)
        for name, sc in (("FP", who.fp_sc), ("FS", who.fs_sc)):
            if sc is not None:
                yield "Defence", name, free, chart(sc)
        for skill in who.skills:
            yield "Skills", skill.name or "Skill", "", chart(skill.sc, modifier)


def _bands(row: ChartRow) -> str:
    bands = [
        tag("span", tag("b", grade), " ", show_rolls(rolls), " ", cls=f"band-{grade.lower()}")
        for grade, rolls in row.bands.items()
    ]
    return tag("span", bands, cls="sheet-bands")


def _roll(row: ChartRow, who: Fighter, roll: int) -> Rolled[Fighter]:
    against = f"SC {number(row.sc)}"
    if grade := row.grade(roll):
        return Rolled(who, "A, critical" if grade is Grade.A else f"Grade {grade}", True, against)
    if row.is_fumble(roll):
        return Rolled(who, "Fumble", False, f"{against}, by the starter table")
    return Rolled(who, "Failure", False, against)
