"""The AltReal forecast."""

import ipywidgets as widgets

from aeious import AS_WRITTEN, Ruleset
from aeious.fights import combat
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.tools.bench.forecast import Forecaster


@calculator
def altreal_forecast(foes: int = 7, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    return Forecaster(combat.GAME, "Orc", foes, rules)
