"""The rules of AltReal. The names in `__all__` are public."""

from aeious.altreal import notes
from aeious.altreal.attack import Attack, Call
from aeious.altreal.background import d20_from, extraordinary_attribute
from aeious.altreal.chart import ChartRow, Grade, success_chart
from aeious.altreal.defence import Defence, free_dodge
from aeious.altreal.health import Condition, Monitors, death_countdown, wound
from aeious.altreal.loop import ladder, turn_ivs, turn_order
from aeious.altreal.sequence import Resolution, resolve_attack

__all__ = [
    "Attack",
    "Call",
    "ChartRow",
    "Condition",
    "Defence",
    "Grade",
    "Monitors",
    "Resolution",
    "d20_from",
    "death_countdown",
    "extraordinary_attribute",
    "free_dodge",
    "ladder",
    "notes",
    "resolve_attack",
    "success_chart",
    "turn_ivs",
    "turn_order",
    "wound",
]
