"""Stamps: a time and a few random digits, which sort in the order that they were made."""

from collections.abc import Callable
from random import Random
from time import time

IDS = Random()
_TIME_DIGITS = 12


def new_id() -> str:
    return f"{IDS.getrandbits(48):012x}"


def milliseconds(stamp: str) -> int:
    """Since 1970."""
    return int(stamp[:_TIME_DIGITS], 16)


def backdated(stamp: str) -> str:
    """One that is earlier than all that a Stamper makes."""
    return "0" * _TIME_DIGITS + stamp[_TIME_DIGITS:]


class Stamper:
    """Each stamp is later than every one that it has made or seen, even if the clock goes back."""

    def __init__(self, clock: Callable[[], float] = time) -> None:
        self._clock, self._latest = clock, 0

    def see(self, stamp: str) -> None:
        self._latest = max(self._latest, milliseconds(stamp))

    def next(self) -> str:
        self._latest = max(self._latest + 1, int(self._clock() * 1000))
        return f"{self._latest:0{_TIME_DIGITS}x}{new_id()[:6]}"
