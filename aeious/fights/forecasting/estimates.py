"""A mean over paired fights, its change, and how far each can be trusted."""

from dataclasses import dataclass
from math import ceil, sqrt

from aeious.core.working import Shown, Summary, as_text

Z = 1.96  # standard deviations that hold 95%


@dataclass(frozen=True)
class Estimate(Shown):
    """Both margins are at 95%."""

    value: float
    value_margin: float
    before: float
    """The first trial's value."""
    change: float
    margin: float
    """Of the change. It is 0 only where the two trials are the same."""

    @property
    def is_clear(self) -> bool:
        return abs(self.change) > self.margin

    def summary(self) -> Summary:
        change = f"{self.change:+.3g} ± {self.margin:.2g}"
        return Summary(f"{self.value:.3g} ± {self.value_margin:.2g}, a change of {change}")


def share_margin(share: float, fights: int) -> float:
    """It reaches the far end of Wilson's interval, so it is above 0 even for a share of 0 or 1."""
    doubt = Z**2 / fights
    spread = sqrt(doubt * share * (1 - share) + doubt**2 / 4)
    return (abs(0.5 - share) * doubt + spread) / (1 + doubt)


def mean_margin(total: int, squares: int, fights: int) -> float:
    """For the mean of whole numbers, from their sum and the sum of their squares.

    Paired fights mostly end alike, so a change may rest on a handful, whose own variance promises
    too much. As in Wilson's interval, this allows for the few more that other dice might have
    given, and most of all where the handful all point one way.
    """
    spread = Z * sqrt(max(0, squares - total**2 / fights) + Z**2 / 4)
    lean = (abs(total) + 1) / (squares + 1)
    return (spread + lean * Z**2 / 2) / fights


def roughly(share: float, margin: float) -> str:
    """Whole points, since a simulation's decimals are mostly noise."""
    points = str(round(share * 100))
    if points == "0" and share > 0:
        points = "<1"
    if points == "100" and share < 1:
        points = ">99"
    return f"{points}% ± {ceil(margin * 100)}"


def shift(change: float, margin: float, unit: str = "points") -> str:
    """A change in words. One in points is given as a share, and any other in its own unit."""
    if abs(change) <= margin:
        return "no clear difference" if margin else "no difference"
    scale, places = (100, 1) if unit == "points" else (1, 2)
    doubt = ceil(margin * scale * 10**places) / 10**places
    return f"{change * scale:+,.{places}f} ± {doubt:,.{places}f} {unit}".replace("-", "−", 1)


def value_in_words(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else as_text(value)


def share_in_words(share: Estimate) -> str:
    return roughly(share.value, share.value_margin)


def change_in_words(estimate: Estimate, unit: str = "points") -> str:
    return shift(estimate.change, estimate.margin, unit)
