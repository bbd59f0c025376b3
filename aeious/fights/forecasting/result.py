"""What a forecast found."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real

from aeious.core.errors import RulesError, quoted
from aeious.core.working import Shown, Summary, Working, count, table_of
from aeious.fights.forecasting.estimates import roughly, share_margin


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
        return share_margin(share, self.fights)

    def summary(self) -> Summary:
        shares = [f"{side} {self._roughly(share)}" for side, share in self.wins.items()]
        if self.undecided:
            shares.append(f"undecided {self._roughly(self.undecided)}")
        played = f"{count(self.fights, 'fight')} of about {self.length:.1f} {self.unit}"
        falls = [(who, self._roughly(share)) for who, share in self.falls.items()]
        table = table_of(("Name", "Falls"), falls)
        return Summary(f"{', '.join(shares)}, in {played}", self.tactics, table)

    def _roughly(self, share: float) -> str:
        return roughly(share, self.margin(share))
