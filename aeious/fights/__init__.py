"""Engines that keep the books of a fight. The names in `__all__` are public.

A move is a pure function from a scene to the next one. A Fight records the moves played.
"""

from aeious.fights import combat, period
from aeious.fights.fight import Fight
from aeious.fights.forecasting.result import Forecast
from aeious.fights.forecasting.running import Forecasting, forecast
from aeious.fights.roster import read_roster
from aeious.fights.scene import Dice

__all__ = [
    "Dice",
    "Fight",
    "Forecast",
    "Forecasting",
    "combat",
    "forecast",
    "period",
    "read_roster",
]
