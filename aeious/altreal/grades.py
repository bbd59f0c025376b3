"""How the results of two rolls on the Success Chart compare."""

from aeious.altreal.chart import Grade

RESULTS: tuple[Grade | None, ...] = (*Grade, None)
"""Best first. None is a failure."""


def beats(ours: Grade | None, theirs: Grade | None) -> bool:
    """A beats B, and so on down to E, which beats only a failure."""
    return RESULTS.index(ours) < RESULTS.index(theirs)
