"""The AltReal GM screen."""

from markupsafe import Markup

from aeious import Label, Ruleset
from aeious.altreal import Grade, notes
from aeious.altreal.sequence import Stage
from aeious.working import count
from aeious_widgets.altreal.background import attributes_table
from aeious_widgets.altreal.key_number import chart_table
from aeious_widgets.frames.screen import Sheet
from aeious_widgets.kit.html_pieces import badge, table
from aeious_widgets.kit.printed import Printed
from aeious_widgets.live.markup import Content, join, tag


def altreal_screen(rules: Ruleset) -> Printed:
    game, sheet = rules.altreal, Sheet(rules)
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
            sheet.note(notes.HOLDING),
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
            sheet.note(notes.FUMBLED_EVASION),
        ),
        sheet.block(
            "Damage",
            sheet.note(notes.DAMAGE_SUM),
            sheet.rule(
                f"Pain goes to PR first. 0 PH is a coma, and less is death in d{game.death_die} "
                "instants.",
                "altreal.death_die",
            ),
            *map(sheet.note, (notes.CALL_TABLE, notes.FUMBLES)),
            below=starter_table(rules),
        ),
        tag("div", attributes_table()),
        sheet.own_rules("altreal"),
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
