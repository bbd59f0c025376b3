"""Conditions and critical tables of our own. Neither game has any, so they are off until chosen."""

from aeious.settings.fight_content import CRITICAL, D100Table, NamedCondition
from aeious.settings.ruleset import Ruleset

_CONDITIONS = {
    "aeious": (
        ("Dazed", "{checks -20}", "for 1 period"),
        ("Stunned", "{lose 2 slots} {dodge -20}", "for 1 period"),
        ("Exposed", "{defence -20} {dodge -20}", "for 1 period"),
        ("Sapped", "{drain 50 chions}", "for 3 periods"),
        ("Inspired", "{checks +10}", "until the fight ends"),
        ("Injured", "{checks -10}", "until removed"),
    ),
    "altreal": (
        ("Dazed", "{checks -20}", "for 2 turns"),
        ("Stunned", "{lose 1 turn} {agl -20}", "for 1 turn"),
        ("Prone", "{sc -20} {evasion sc -20}", "for 1 turn"),
        ("Poisoned", "{drain 1d4 ph}", "for 3 instants"),
        ("Inspired", "{checks +10}", "until the fight ends"),
        ("Injured", "{checks -10}", "until removed"),
    ),
}
_CRITICALS = {
    "aeious": (
        "01-35 A telling blow {damage +1}",
        "36-55 Their guard breaks {condition Exposed}",
        "56-75 They reel {condition Dazed}",
        "76-90 Knocked off their feet {condition Stunned}",
        "91-00 A blow to remember {damage x2} {condition Injured}",
    ),
    "altreal": (
        "01-25 A solid blow {damage +1d6}",
        "26-45 An open wound {bleed 2}",
        "46-60 It strikes a nerve {pain 2d6}",
        "61-72 Swept off their feet {condition Prone}",
        "73-84 Their head rings {condition Dazed}",
        "85-94 The wind goes out of them {condition Stunned}",
        "95-00 Something breaks {damage x2} {condition Injured}",
    ),
}


def starter_conditions(game: str) -> tuple[NamedCondition, ...]:
    return tuple(
        NamedCondition(game=game, name=name, effects=effects, lasts=lasts)  # type: ignore[arg-type]
        for name, effects, lasts in _CONDITIONS[game]
    )


def starter_criticals(game: str) -> D100Table:
    """Its rows name starter conditions."""
    return D100Table(game=game, use=CRITICAL, name="Starter criticals", rows=_CRITICALS[game])


def with_starters(rules: Ruleset, game: str, *, criticals: bool = True) -> Ruleset:
    """Adds the conditions and the table. A condition or a critical table of one's own stays."""
    had = {own.identity for own in rules.conditions}
    conditions = [own for own in starter_conditions(game) if own.identity not in had]
    tables = [starter_criticals(game)] if criticals and not rules.tables(game, CRITICAL) else []
    return rules.changed(
        {
            "conditions": [*rules.conditions, *conditions],
            "d100_tables": [*rules.d100_tables, *tables],
        }
    )
