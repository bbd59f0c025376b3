"""The shared tools under their AEIOUS names. Each imports its own, so a page loads only one."""

import ipywidgets as widgets

from aeious import AS_WRITTEN, Ruleset
from aeious_widgets.aeious.game import GAME
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.printed import Printed


@calculator
def aeious_library(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    from aeious_widgets.tools.library.page import LibraryPage

    return LibraryPage(GAME, rules)


@calculator
def aeious_sheet(rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    """A character to roll from, edit and send."""
    from aeious_widgets.tools.sheet.sheet import Sheet

    return Sheet(GAME, rules)


@calculator
def aeious_first_character(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    """From an archetype and a few choices to a hero in the party."""
    from aeious_widgets.tools.first_character.page import FirstCharacter

    return FirstCharacter(GAME, rules)


def aeious_archetypes(rules: Ruleset = AS_WRITTEN) -> Printed:
    """Each archetype as a hero who is ready to play."""
    from aeious_widgets.tools.first_character.ready_made import ready_made

    return ready_made(GAME, rules)


def aeious_blank_sheet(rules: Ruleset = AS_WRITTEN) -> Printed:
    """A sheet to fill in with a pencil."""
    from aeious_widgets.tools.sheet.paper import blank

    return blank(GAME)


@calculator
def aeious_forecast(foes: int = GAME.sample_foes, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    """The bench, opened at the fight."""
    from aeious_widgets.tools.bench.bench import FIGHT, Bench

    return Bench(GAME, FIGHT, rules, foes)


@calculator
def aeious_workbench(
    *, rules: Ruleset = AS_WRITTEN, published: Ruleset | None = None
) -> widgets.Widget:
    """The bench, opened at the rules."""
    from aeious_widgets.tools.bench.bench import RULES, Bench

    return Bench(GAME, RULES, published or rules, GAME.sample_foes)


@calculator
def aeious_odds(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    """The bench, to stand above the labs that follow it."""
    from aeious_widgets.tools.bench.bench import ODDS, Bench

    return Bench(GAME, ODDS, rules, GAME.sample_foes)
