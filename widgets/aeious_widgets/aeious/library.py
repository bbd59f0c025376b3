"""The AEIOUS party, bestiary and encounters."""

import ipywidgets as widgets

from aeious import AS_WRITTEN, Ruleset
from aeious.fights import period
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.tools.library.page import LibraryPage


@calculator
def aeious_library(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    return LibraryPage(period.GAME, rules, ("slots", "offence", "defence", "dodge"))
