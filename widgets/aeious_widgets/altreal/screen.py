"""The AltReal GM screen."""

from markupsafe import Markup

from aeious import Label, Ruleset
from aeious.altreal import Grade, notes
from aeious.altreal.telling import Stage
from aeious.core.working import count
from aeious_widgets.altreal.background import attributes_table
from aeious_widgets.altreal.key_number import chart_table
from aeious_widgets.kit.changes import Rows, marked_rows
from aeious_widgets.kit.html_pieces import badge, table
from aeious_widgets.kit.printed import Printed, fight_tables
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.tools.reference.screen import Sheet


def altreal_screen(rules: Ruleset) -> Printed:
    blocks = screen_blocks(Sheet(rules))
    return Printed("The AltReal GM screen", tag("div", blocks, cls="screen"))


def screen_blocks(sheet: Sheet) -> list[Content]:
    rules = sheet.rules
    return [
        tag("div", chart_table(rules)),
        sheet.chapter(
            "loop",
            "The combat loop",
            sheet.rule(
                lambda r: (
                    f"Count down from the highest IV ({r.altreal.highest_iv} at most). Each turn "
                    f"drops that IV by {r.altreal.iv_drop}. After IV {r.altreal.lowest_iv}, apply "
                    "per-instant damage, but not from this instant's criticals."
                )
            ),
            *sheet.notes(notes.LOWEST_IV, notes.IV_RESET, notes.TIES, notes.HOLDING),
        ),
        sheet.chapter(
            "action",
            "One action",
            sheet.rule("Grades run from A, the best, to E. An A is a critical."),
            sheet.rule(
                lambda r: (
                    f"The lowest SC is {r.altreal.chart.lowest_sc}. Stringing a bow takes "
                    f"{count(r.altreal.stringing_actions, 'action')}."
                )
            ),
            *sheet.notes(notes.MODIFIERS_FIRST, notes.PAST_THE_CHART),
            below=tag("ol", [tag("li", stage.value) for stage in Stage]),
        ),
        sheet.chapter(
            "defence",
            "Defence",
            sheet.rule("Evading takes a declared evasion, a held action or a turn on this IV."),
            sheet.note(notes.EVADING_SPENDS),
            sheet.rule(
                lambda r: (
                    f"At least {count(r.altreal.free_dodges, 'Free Dodge')} an instant, at "
                    f"{r.altreal.free_dodge_percent}% of AGL. One FD, FP and FS per IV, "
                    "best first, and they add up."
                )
            ),
            *sheet.notes(notes.FREE_DODGE, notes.EVASION_TABLE, notes.FUMBLED_EVASION),
        ),
        sheet.chapter(
            "health",
            "Damage",
            *sheet.notes(notes.DAMAGE_SUM, notes.DAMAGE_ROUNDING, notes.PAIN),
            sheet.rule(
                lambda r: (
                    "0 PH is a coma, and less is death in "
                    f"d{r.altreal.death_die} instants. Instant Death takes "
                    f"{count(r.altreal.instant_death, 'instant')}."
                )
            ),
            *sheet.notes(notes.COUNTDOWN, notes.CALL_TABLE, notes.FUMBLES),
            below=starter_table(rules),
            below_label=Label.HOUSE_RULE,
        ),
        tag("div", attributes_table()),
        sheet.changed_notes(notes.ALL),
        sheet.own_rules("altreal"),
        sheet.effects("altreal", notes.EFFECTS_END, notes.EFFECTS_STACK),
        sheet.own_tables("action", fight_tables(rules, "altreal")),
    ]


def _starter_rows(rules: Ruleset) -> Rows:
    game = rules.altreal
    tables = {"Damage": game.damage, "Evasion takes off": game.evasion, "Aid adds": game.aid}
    return [[name, *(grade.read_from(row) for grade in Grade)] for name, row in tables.items()]


def starter_table(rules: Ruleset) -> Markup:
    rows = marked_rows(_starter_rows, rules)
    caption = join("Starter tables, in points of damage percentage", badge(Label.HOUSE_RULE))
    return table(caption, ["Grade", *Grade], rows, cls="tight")
