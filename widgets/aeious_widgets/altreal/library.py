"""The AltReal party, bestiary and encounters."""

import ipywidgets as widgets

from aeious import AS_WRITTEN, Ruleset
from aeious.fights import combat
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.tools.library.page import LibraryPage


@calculator
def altreal_library(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    return LibraryPage(combat.equipped(rules), rules, ("iv", "sc", "weapon", "ph", "armor"))
