"""Engines that keep the books of a fight. The names in `__all__` are public.

A move is a pure function from a scene to the next one. A Fight records the moves played.
"""

from typing import TYPE_CHECKING

from aeious.core.exports import lazily

if TYPE_CHECKING:
    from aeious.fights import combat, period
    from aeious.fights.engine.fight import Fight
    from aeious.fights.engine.roster import read_roster
    from aeious.fights.engine.scene import Dice
    from aeious.fights.forecasting.comparing import compare
    from aeious.fights.forecasting.forecasts import Forecasting, forecast
    from aeious.fights.forecasting.ranking import rank_settings
    from aeious.fights.forecasting.result import Forecast
    from aeious.fights.forecasting.seeking import seek_chance
    from aeious.fights.forecasting.sweeps import sweep
    from aeious.fights.forecasting.trials import Trial
    from aeious.fights.forecasting.weights import stat_weights

__all__ = [
    "Dice",
    "Fight",
    "Forecast",
    "Forecasting",
    "Trial",
    "combat",
    "compare",
    "forecast",
    "period",
    "rank_settings",
    "read_roster",
    "seek_chance",
    "stat_weights",
    "sweep",
]
# A chapter that only reads a roster must not fetch the forecasts.
_, __getattr__ = lazily(
    __name__,
    {
        "combat": "",
        "period": "",
        "engine.fight": "Fight",
        "engine.roster": "read_roster",
        "engine.scene": "Dice",
        "forecasting.comparing": "compare",
        "forecasting.forecasts": "Forecasting forecast",
        "forecasting.ranking": "rank_settings",
        "forecasting.result": "Forecast",
        "forecasting.seeking": "seek_chance",
        "forecasting.sweeps": "sweep",
        "forecasting.trials": "Trial",
        "forecasting.weights": "stat_weights",
    },
)
