"""A chance as somebody would say it aloud."""

from fractions import Fraction

from aeious.core.working import count


def how_often(chance: Fraction) -> str:
    """Such as "7 times in 10". Only a certainty is 10 in 10, and only the impossible is 0."""
    return _times(chance, 10 if 0 < _nearest(chance, 10) < 10 else 100)


def how_much_oftener(before: Fraction, after: Fraction) -> str:
    """Such as "8 times in 10, up from 6". A gain that tenths would hide is told in hundredths."""
    if before == after:
        return f"{how_often(after)}, which is no better than before"
    scale = 10 if 0 < _nearest(before, 10) < _nearest(after, 10) < 10 else 100
    return f"{_times(after, scale)}, up from {_nearest(before, scale)}"


def _times(chance: Fraction, scale: int) -> str:
    times = f"{count(_nearest(chance, scale), 'time')} in {scale}"
    return times if (chance * scale).denominator == 1 else f"about {times}"


def _nearest(chance: Fraction, scale: int) -> int:
    return int(chance * scale + Fraction(1, 2))
