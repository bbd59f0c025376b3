"""What an AltReal character rolls from their sheet."""

from collections.abc import Iterator
from functools import partial

from aeious import Ruleset
from aeious.altreal import ChartRow, Condition, Grade, free_dodge, success_chart
from aeious.core.dice import show_rolls
from aeious.core.working import count, number
from aeious.fights.altreal.fighters import Fighter
from aeious_widgets.live.markup import tag
from aeious_widgets.tools.game_parts import Rollable, Rolled


def rollables(who: Fighter, modifier: int, luck: int, rules: Ruleset) -> list[Rollable[Fighter]]:
    return [
        Rollable(group, name, f"SC {number(row.sc)}{about}", _bands(row), partial(_roll, row))
        for group, name, about, row in _rows(who, modifier, rules)
    ]


def condition(who: Fighter) -> str:
    told = [] if who.condition is Condition.STANDING else [f"{who.condition.capitalize()}."]
    if who.countdown:
        told.append(f"{count(who.countdown, 'instant')} to live.")
    if who.bleeds:
        told.append(f"Bleeding {number(who.total_bleeding)}.")
    return " ".join(told)


def _rows(who: Fighter, modifier: int, rules: Ruleset) -> Iterator[tuple[str, str, str, ChartRow]]:
    chart = partial(success_chart, rules=rules)
    for arm in who.weapons:
        about = f" · base {number(arm.weapon)}"
        about += f" · Quality {number(arm.quality)}" if arm.quality else ""
        yield "Weapons", arm.name or "Weapon", about, chart(arm.sc, modifier)
    if who.evasion_sc is not None:
        yield "Defence", "Evasion", "", chart(who.evasion_sc, modifier)
    free = " · takes no modifier"
    if who.agility is not None:
        yield "Defence", "Free Dodge", free, free_dodge(who.agility, rules=rules)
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
