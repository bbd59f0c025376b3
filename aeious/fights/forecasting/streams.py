"""A forecast's dice, which are the same in two forecasts whatever happens in their fights.

Each turn has one draw, fixed by the seed, the combatant's seat, the fight's number and which of
their turns it is. So a change of rules that reorders the turns leaves each of them its rolls.

Seeding a `Random` for each would take longer than the fight. Only a combatant's first draw in a
fight comes from one. The rest follow as in a Lehmer generator, by `draw * step % PRIME`, with a
step for each use. A draw is evenly spread from 1 to just under `PRIME`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from random import Random

PRIME = 2**30 - 35
"""The largest that Python holds in one machine word, where arithmetic is quickest."""
NEXT_TURN, _NEXT_ROUND, _NEXT_EFFECT = 1_017_299_225, 251_646_687, 175_134_614
DEFENCES = (514_982_919, 954_259_431, 1_066_566_043)
"""The steps are primitive roots of `PRIME`, so each visits every number below it."""


def seats(sides: Iterable[int], names: Iterable[str]) -> Iterator[tuple[int, int, int]]:
    """Each one's side, which of that side's kinds they are, and which copy of that kind.

    A name only tells copies from others. One more goblin moves nobody else, not even their chief.
    """
    copies: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for side, name in zip(sides, names, strict=True):
        copies[side][name] += 1
        yield side, list(copies[side]).index(name), copies[side][name]


class Streams:
    def __init__(self, seed: int, seated: Iterable[tuple[int, int, int]]) -> None:
        self._sources = [Random(f"{seed} {seat}").getrandbits for seat in seated]

    def next_fight(self) -> list[int]:
        """Each combatant's first draw. It is never 0, from which no step leads anywhere."""
        return [source(30) % PRIME or 1 for source in self._sources]


def next_round(draws: list[int]) -> list[int]:
    return [draw * _NEXT_ROUND % PRIME for draw in draws]


class EffectDice:
    """The rolls of one turn's tables and effects. However many, they change no other roll."""

    def __init__(self, draw: int) -> None:
        self._draw = draw

    def roll(self, name: str, sides: int, dice: int = 1) -> int:
        shown = dice
        for _ in range(dice):
            self._draw = self._draw * _NEXT_EFFECT % PRIME
            shown += self._draw % sides
        return shown
