"""What a forecast found."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt
from numbers import Real

from aeious.core.errors import RulesError, quoted
from aeious.core.shown import Shown
from aeious.core.working import Working

_Z = 1.96  # standard deviations that hold 95%


@dataclass(frozen=True)
class Forecast(Shown):
    fights: int
    wins: Mapping[str, float]
    """By side, the share of fights in which it alone was left standing."""
    undecided: float
    """The share that nobody won: all fell, nobody could do harm, or time ran out."""
    lengths: Mapping[int, int]
    """How many fights ended in each instant or period, the undecided ones too."""
    unit: str
    falls: Mapping[str, float]
    """By label, the share of fights that each combatant did not end standing."""
    tactics: Working

    @property
    def length(self) -> float:
        """The mean, in `unit`."""
        return sum(length * times for length, times in self.lengths.items()) / self.fights

    def margin(self, share: float) -> float:
        """How far the true chance may lie from this share, with 95% confidence.

        It reaches the far end of Wilson's interval, so it is above 0 even for a share of 0 or 1.
        """
        if not isinstance(share, Real) or not 0 <= float(share) <= 1:
            raise RulesError(f"A share must be from 0 to 1, not {quoted(share)}.")
        doubt = _Z**2 / self.fights
        spread = sqrt(doubt * share * (1 - share) + doubt**2 / 4)
        return (abs(0.5 - share) * doubt + spread) / (1 + doubt)
