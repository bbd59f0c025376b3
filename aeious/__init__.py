"""The rules of AEIOUS, and what it shares with AltReal. The names in `__all__` are public."""

from aeious.checks import Check, Kind, check, functional_level
from aeious.dice import percentile
from aeious.errors import RulesError
from aeious.ruleset import AS_WRITTEN, Ruleset
from aeious.working import Label, Step

__all__ = [
    "AS_WRITTEN",
    "Check",
    "Kind",
    "Label",
    "RulesError",
    "Ruleset",
    "Step",
    "check",
    "functional_level",
    "percentile",
]
