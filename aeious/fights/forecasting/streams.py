"""A forecast's dice: each combatant has a stream of their own in each fight.

A stream is fixed by the seed, the combatant's label and the fight's number. Each turn takes one
draw from it, used or not, and each of the turn's rolls reads its own digits of that draw. So two
forecasts that differ in one rule give everyone the same rolls on their first turn, their second,
and so on, whatever the order of turns.

Seeding a `Random` for each stream would take longer than the fight. A stream is a Lehmer generator
instead: one number, whose next is `draw * STEP % PRIME`.
"""

from collections.abc import Sequence
from random import Random

PRIME = 2**61 - 1
STEP, _ASIDE = 2137866620694229420, 1070922063159934167
"""Primitive roots of `PRIME`, so that a stream visits every number below it."""
ROLL_PLACES = (1, 100, 100**2, 100**3)
"""`draw // place % 100` is a d100, less 1."""
AIM_PLACE = 100**4
"""The digits from here up choose a target."""


class Streams:
    def __init__(self, seed: int, labels: Sequence[str], use: str) -> None:
        self._sources = [Random(f"{seed} {use} {label!a}").getrandbits for label in labels]

    def next_fight(self) -> list[int]:
        """Where each combatant's stream starts."""
        return [source(60) + 1 for source in self._sources]


class EffectDice:
    """The rolls of one turn's tables and effects. However many, they leave its stream as it is."""

    def __init__(self, draw: int) -> None:
        self._draw = draw

    def roll(self, name: str, sides: int, dice: int = 1) -> int:
        shown = dice
        for _ in range(dice):
            self._draw = self._draw * _ASIDE % PRIME
            shown += self._draw % sides
        return shown
