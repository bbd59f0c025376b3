"""The AEIOUS GM screen."""

from aeious import Kind, Ruleset, Speed, functional_level, notes
from aeious.checks import divisor
from aeious.core.working import count, number
from aeious.period import COMMON_ACTIONS
from aeious_widgets.aeious.expertise import thresholds_table
from aeious_widgets.kit.changes import Rows, marked_rows
from aeious_widgets.kit.html_pieces import table
from aeious_widgets.kit.printed import Printed, fight_tables
from aeious_widgets.live.markup import Content, tag
from aeious_widgets.tools.reference.screen import Sheet


def aeious_screen(rules: Ruleset) -> Printed:
    blocks = screen_blocks(Sheet(rules))
    return Printed("The AEIOUS GM screen", tag("div", blocks, cls="screen"))


def screen_blocks(sheet: Sheet) -> list[Content]:
    rules = sheet.rules
    kinds = marked_rows(_kinds, rules)
    actions = [
        [speed, ", ".join(action.name for action in COMMON_ACTIONS if action.speed is speed)]
        for speed in Speed
    ]
    return [
        sheet.chapter(
            "check",
            "The check",
            sheet.rule("Roll the target or lower. 00 always fails."),
            sheet.rule(lambda r: f"The target is level ÷ divisor, up to {r.aeious.ceiling}."),
            *sheet.notes(notes.LEVEL_ROUNDING, notes.MODIFIERS, notes.LUCK, notes.LOWEST_TARGET),
            below=table("Kinds", ["Kind", "Divisor", "Functional level"], kinds, cls="tight"),
        ),
        sheet.chapter(
            "expertise",
            "Expertise",
            sheet.rule(
                lambda r: (
                    f"Add 1 for each {count(r.aeious.expertise_step, 'level')} above the "
                    f"functional level, up to {r.aeious.expertise_cap}."
                )
            ),
            sheet.note(notes.BONUS_ROUNDING),
            below=thresholds_table(rules),
        ),
        sheet.chapter(
            "combat",
            "Combat",
            *sheet.notes(notes.COMBAT_VALUES, notes.LANDING, notes.STARTER_WOUNDS),
        ),
        sheet.chapter(
            "periods",
            "Periods and actions",
            sheet.rule(lambda r: f"A period is about {count(r.aeious.period_seconds, 'second')}."),
            sheet.note(notes.WHO_ACTS),
            sheet.rule("A Full action spends one slot. With none, you cannot attack or defend."),
            sheet.rule(
                lambda r: (
                    f"Up to A# ÷ {r.aeious.reflex_divisor} Reflex actions a turn, all different: "
                    "before the Full action on offence, and after it on defence."
                )
            ),
            *sheet.notes(notes.REFLEX_ROUNDING, notes.TURN, notes.REFLEX_KINDS),
            sheet.rule("Special actions are free, and may come at any time."),
            sheet.note(notes.NO_SLOTS),
            below=table("Actions", ["Speed", "Examples"], actions, cls="wordy"),
        ),
        sheet.chapter(
            "powers",
            "Powers",
            sheet.rule(
                lambda r: (
                    f"Chions per level: IA {r.aeious.chions.ia}, Omega {r.aeious.chions.omega}. "
                    f"A racial power costs {r.aeious.chions.racial_percent}%."
                )
            ),
            *sheet.notes(notes.RACIAL_ROUNDING, notes.NO_SEQURA_COST),
            *sheet.notes(notes.COST_PER_ATTEMPT, notes.FAILED_SLOT),
            sheet.rule("A failed power cannot be tried again in that turn."),
            sheet.rule(
                lambda r: (
                    "Turning an IA or an Omega off is a Reflex action. An Omega needs a check at "
                    f"level ÷ {r.aeious.turn_off_divisor}, or a drop to Normal Mode."
                )
            ),
            sheet.note(notes.TURNING_OFF),
            sheet.rule("An Omega beats an IA or a Sequra. An IA usually beats a Sequra."),
            sheet.rule("An IA cannot be used with a Sequra or another IA."),
        ),
        sheet.chapter(
            "skills",
            "Skills",
            sheet.rule(
                lambda r: (
                    f"A Skill spreads evenly over {r.aeious.skills.aptitudes} aptitudes, "
                    "unless you specialise."
                )
            ),
            sheet.note(notes.SPECIALISATION),
            sheet.rule(
                lambda r: (
                    f"Of {r.aeious.skills.fortes} fortes, the chosen one is "
                    f"{r.aeious.skills.forte_percent}% of the specialisation and the others are "
                    f"{r.aeious.skills.other_forte_percent}%."
                )
            ),
        ),
        sheet.changed_notes(notes.ALL),
        sheet.own_rules("aeious"),
        sheet.effects("aeious", notes.CRITICALS, notes.EFFECTS_END, notes.EFFECTS_STACK),
        sheet.own_tables("combat", fight_tables(rules, "aeious")),
    ]


def _kinds(rules: Ruleset) -> Rows:
    return [
        [kind.term, divisor(kind, rules=rules), number(functional_level(kind, rules=rules))]
        for kind in Kind
    ]
