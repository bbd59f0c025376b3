"""The rules of AEIOUS, and what it shares with AltReal. The names in `__all__` are public."""

from aeious import content, notes
from aeious.checks import Check, Kind, check, functional_level
from aeious.combat import exchange
from aeious.core.dice import percentile
from aeious.core.errors import RulesError
from aeious.core.working import Label, Step, count, decimal, number, percent
from aeious.expertise import level_for, levels_to_next_point
from aeious.period import Action, Speed, reflex_allowance, review_turn
from aeious.powers import activation, clash, turn_off_omega
from aeious.settings.house_rules import load_rules
from aeious.settings.ruleset import AS_WRITTEN, Ruleset
from aeious.skills import skill_spread

__all__ = [
    "AS_WRITTEN",
    "Action",
    "Check",
    "Kind",
    "Label",
    "RulesError",
    "Ruleset",
    "Speed",
    "Step",
    "activation",
    "check",
    "clash",
    "content",
    "count",
    "decimal",
    "exchange",
    "functional_level",
    "level_for",
    "levels_to_next_point",
    "load_rules",
    "notes",
    "number",
    "percent",
    "percentile",
    "reflex_allowance",
    "review_turn",
    "skill_spread",
    "turn_off_omega",
]
