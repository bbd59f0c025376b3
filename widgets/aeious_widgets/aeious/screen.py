"""The AEIOUS GM screen."""

from aeious import Kind, Ruleset, Speed, functional_level, notes
from aeious.checks import divisor
from aeious.period import COMMON_ACTIONS
from aeious.working import count, number
from aeious_widgets.aeious.expertise import thresholds_table
from aeious_widgets.frames.screen import Sheet
from aeious_widgets.kit.html_pieces import table
from aeious_widgets.kit.printed import Printed
from aeious_widgets.live.markup import Content, tag


def aeious_screen(rules: Ruleset) -> Printed:
    game, sheet = rules.aeious, Sheet(rules)
    skills, chions = game.skills, game.chions
    kinds: list[list[Content]] = [
        [kind.term, divisor(kind, rules=rules), number(functional_level(kind, rules=rules))]
        for kind in Kind
    ]
    actions = [
        [speed, ", ".join(action.name for action in COMMON_ACTIONS if action.speed is speed)]
        for speed in Speed
    ]
    blocks = [
        sheet.block(
            "The check",
            sheet.rule("Roll the target or lower. 00 always fails."),
            sheet.rule(f"Target: level ÷ divisor, up to {game.ceiling}.", "aeious.ceiling"),
            *map(
                sheet.note, (notes.LEVEL_ROUNDING, notes.MODIFIERS, notes.LUCK, notes.LOWEST_TARGET)
            ),
            below=table("Kinds", ["Kind", "Divisor", "Functional level"], kinds, cls="tight"),
        ),
        sheet.block(
            "Expertise",
            sheet.rule(
                f"+1 for each {count(game.expertise_step, 'level')} above the functional level, "
                f"up to {game.expertise_cap}.",
                "aeious.expertise_step",
                "aeious.expertise_cap",
            ),
            sheet.note(notes.BONUS_ROUNDING),
            below=thresholds_table(rules),
        ),
        sheet.block("Combat", *map(sheet.note, (notes.COMBAT_VALUES, notes.LANDING))),
        sheet.block(
            "Periods and actions",
            sheet.rule("A Full action spends one slot. With none left, no attack and no defence."),
            sheet.rule(
                f"Up to A# ÷ {game.reflex_divisor} Reflex actions a turn, all different: before "
                "the Full action on offence, and after it on defence.",
                "aeious.reflex_divisor",
            ),
            sheet.rule("Special actions are free, at any time."),
            sheet.note(notes.NO_SLOTS),
            below=table("Actions", ["Speed", "Examples"], actions, cls="wordy"),
        ),
        sheet.block(
            "Powers",
            sheet.rule(
                f"Chions per level: IA {chions.ia}, Omega {chions.omega}. A racial power costs "
                f"{chions.racial_percent}%.",
                *(f"aeious.chions.{key}" for key in ("ia", "omega", "racial_percent")),
            ),
            sheet.rule("A failed power cannot be tried again in that turn."),
            sheet.rule(
                f"To turn an Omega off: a Reflex action, at level ÷ {game.turn_off_divisor}.",
                "aeious.turn_off_divisor",
            ),
            sheet.rule("An Omega beats an IA or a Sequra. An IA usually beats a Sequra."),
            sheet.rule("No IA together with a Sequra or another IA."),
        ),
        sheet.block(
            "Skills",
            sheet.rule(
                f"Spread evenly over {skills.aptitudes} aptitudes.", "aeious.skills.aptitudes"
            ),
            sheet.note(notes.SPECIALISATION),
            sheet.rule(
                f"Chosen forte: {skills.forte_percent}% of the specialisation. Other fortes: "
                f"{skills.other_forte_percent}%.",
                "aeious.skills.forte_percent",
                "aeious.skills.other_forte_percent",
            ),
        ),
        sheet.own_rules("aeious"),
    ]
    return Printed("The AEIOUS GM screen", tag("div", blocks, cls="screen"))
