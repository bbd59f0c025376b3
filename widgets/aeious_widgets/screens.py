"""A GM screen for each game: its rules on one sheet of paper."""

from markupsafe import Markup

from aeious import Kind, Label, Ruleset, Speed, functional_level, notes
from aeious.altreal import Grade
from aeious.altreal import notes as altreal_notes
from aeious.altreal.sequence import Stage
from aeious.checks import divisor
from aeious.period import COMMON_ACTIONS
from aeious.working import Note, count, number
from aeious_widgets.aeious.expertise import thresholds_table
from aeious_widgets.altreal.background import attributes_table
from aeious_widgets.altreal.key_number import chart_table
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.printed import Printed, note_text
from aeious_widgets.views import badge, table


class _Sheet:
    """Writes a screen's lines, each under the label that it has in this edition."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules

    def rule(self, text: str, *keys: str) -> Markup:
        return tag("li", text, badge(self.rules.step(text, *keys).label))

    def note(self, note: Note) -> Markup:
        return tag("li", note_text(note, self.rules), badge(self.rules.step("", note=note).label))

    def block(self, title: str, *lines: Markup, below: Content = None) -> Markup:
        return tag("div", tag("h2", title), tag("ul", lines) if lines else None, below)


def aeious_screen(rules: Ruleset) -> Printed:
    game, sheet = rules.aeious, _Sheet(rules)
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
    ]
    return Printed("The AEIOUS GM screen", tag("div", blocks, cls="screen"))


def altreal_screen(rules: Ruleset) -> Printed:
    game, sheet = rules.altreal, _Sheet(rules)
    blocks = [
        tag("div", chart_table(rules)),
        sheet.block(
            "The combat loop",
            sheet.rule(
                f"Count down from the highest IV ({game.highest_iv} at most). Each turn drops that "
                f"IV by {game.iv_drop}. After IV {game.lowest_iv}, apply per-instant damage, but "
                "not from this instant's criticals.",
                *(f"altreal.{key}" for key in ("highest_iv", "iv_drop", "lowest_iv")),
            ),
            sheet.note(altreal_notes.HOLDING),
        ),
        sheet.block("One action", below=tag("ol", [tag("li", stage.value) for stage in Stage])),
        sheet.block(
            "Defence",
            sheet.rule("To evade: declared earlier, a held action, or a turn on this IV."),
            sheet.rule(
                f"At least {count(game.free_dodges, 'Free Dodge')} an instant, at "
                f"{game.free_dodge_percent}% of AGL. One FD, FP and FS per IV, best first.",
                "altreal.free_dodges",
                "altreal.free_dodge_percent",
            ),
            sheet.note(altreal_notes.FUMBLED_EVASION),
        ),
        sheet.block(
            "Damage",
            sheet.note(altreal_notes.DAMAGE_SUM),
            sheet.rule(
                f"Pain goes to PR first. 0 PH is a coma, and less is death in d{game.death_die} "
                "instants.",
                "altreal.death_die",
            ),
            *map(sheet.note, (altreal_notes.CALL_TABLE, altreal_notes.FUMBLES)),
            below=starter_table(rules),
        ),
        tag("div", attributes_table()),
    ]
    return Printed("The AltReal GM screen", tag("div", blocks, cls="screen"))


def starter_table(rules: Ruleset) -> Markup:
    game = rules.altreal
    tables = {"Damage": game.damage, "Evasion takes off": game.evasion, "Aid adds": game.aid}
    rows: list[list[Content]] = [
        [name, *(grade.read_from(values) for grade in Grade)] for name, values in tables.items()
    ]
    caption = join("Starter tables, in points of damage percentage", badge(Label.HOUSE_RULE))
    return table(caption, ["Grade", *Grade], rows, cls="tight")
