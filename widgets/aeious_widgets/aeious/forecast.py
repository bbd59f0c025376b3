"""The AEIOUS forecast."""

import ipywidgets as widgets

from aeious import AS_WRITTEN, Ruleset
from aeious.fights import period
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.tools.bench.forecast import Forecaster


@calculator
def aeious_forecast(foes: int = 10, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    return Forecaster(period.GAME, "Bandit", foes, rules)
