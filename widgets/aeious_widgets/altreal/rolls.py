"""What an AltReal character rolls from their sheet."""

from collections.abc import Iterator
from functools import partial

from markupsafe import Markup

from aeious import Ruleset
from aeious.altreal import ChartRow, Condition, Grade, success_chart
from aeious.altreal.defence import Defence, FreeAction
from aeious.core.dice import show_rolls
from aeious.core.stats import Stat
from aeious.core.working import count, number
from aeious.fights.altreal.fighters import Fighter
from aeious.fights.engine.abilities import CHART, DAMAGE
from aeious.fights.engine.active_conditions import effects_in
from aeious.fights.engine.conditions import check_modifier
from aeious.settings.effects import in_words
from aeious_widgets.live.markup import join, tag
from aeious_widgets.tools.conditions import beside_base
from aeious_widgets.tools.game_parts import Rollable, Rolled

ROLL_TERMS = (
    Stat(int, "SC", means="Success Chance. The higher it is, the more rolls succeed.", rule=CHART),
    Stat(
        int,
        "A to E",
        means="The rolls that succeed. A is the best, and higher rolls fail.",
        rule=CHART,
    ),
    Stat(int, "Base", means="The damage that a weapon starts from.", rule=DAMAGE),
    Stat(
        int,
        "Modifier",
        means="Points added to each SC or taken off it, such as −10 in poor light.",
        rule="action#aiming-and-rolling-steps-3-and-4",
    ),
)


def rollables(who: Fighter, modifier: int, luck: int, rules: Ruleset) -> list[Rollable[Fighter]]:
    return [
        Rollable(group, name, about, _bands(row), partial(_roll, row))
        for group, name, about, row in chart_rows(who, modifier, rules)
    ]


def condition(who: Fighter) -> str:
    told = [] if who.condition is Condition.STANDING else [f"{who.condition.capitalize()}."]
    if who.countdown:
        told.append(f"{count(who.countdown, 'instant')} to live.")
    if who.bleeds:
        told.append(f"Bleeding {number(who.total_bleeding)}.")
    return " ".join([*told, *(f"{one}." for one in who.conditions)])


def weapon_lines(
    who: Fighter, rules: Ruleset, modifier: int = 0
) -> Iterator[tuple[str, Markup, int]]:
    """Each one's name, its numbers in words, and its SC as conditions leave it."""
    for place, arm in enumerate(who.weapons):
        now = who.striking(place, rules=rules)
        base = beside_base(now.weapon, arm.weapon)
        if now.dice:
            base = join(base, f" + {now.dice}") if now.weapon else join(str(now.dice))
        quality = join(" · Quality ", beside_base(now.quality, arm.quality))
        does = in_words(one.effect for one in now.effects)
        about = join(
            _sc(now.sc, arm.sc, modifier),
            " · base ",
            base,
            quality if now.quality else None,
            does and f" · {does}",
        )
        yield arm.name or "Weapon", about, now.sc


def skill_lines(
    who: Fighter, rules: Ruleset, modifier: int = 0
) -> Iterator[tuple[str, Markup, int]]:
    for skill in who.skills:
        sc = skill.sc + check_modifier(who, rules)
        does = in_words(effects_in(skill.effects, who.game))
        yield skill.name or "Skill", join(_sc(sc, skill.sc, modifier), does and f" · {does}"), sc


def _sc(now: int, base: int, modifier: int = 0) -> Markup:
    return join("SC ", beside_base(now + modifier, base + modifier))


def chart_rows(
    who: Fighter, modifier: int, rules: Ruleset
) -> Iterator[tuple[str, str, Markup, ChartRow]]:
    chart, now = partial(success_chart, rules=rules), who.defending(rules)

    def modified(
        group: str, name: str, about: Markup, sc: int
    ) -> tuple[str, str, Markup, ChartRow]:
        return group, name, about, chart(sc, modifier)

    for line in weapon_lines(who, rules, modifier):
        yield modified("Weapons", *line)
    if now.evasion_sc is not None:
        yield modified(
            "Defence", "Evasion", _sc(now.evasion_sc, who.evasion_sc or 0, modifier), now.evasion_sc
        )
    free, usual = (
        now.free_actions(rules),
        Defence(None, 0, who.agility, who.fp_sc, who.fs_sc).free_actions(rules),
    )
    for action in filter(free.__contains__, FreeAction):
        name = "Free Dodge" if action is FreeAction.FD else str(action)
        about = join(_sc(free[action].sc, usual[action].sc), " · takes no modifier")
        yield "Defence", name, about, free[action]
    for line in skill_lines(who, rules, modifier):
        yield modified("Skills", *line)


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
