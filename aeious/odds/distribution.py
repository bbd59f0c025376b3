"""Outcomes and their exact chances."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import TypeVar

from aeious.core.errors import plain
from aeious.core.shown import Shown

Outcome = TypeVar("Outcome")


class Distribution(Mapping[Outcome, Fraction], Shown):
    """Maps each outcome to its chance. It keeps whole weights, since reducing fractions is slow."""

    def __init__(self, weights: Mapping[Outcome, int]) -> None:
        self._weights = dict(weights)  # a plain copy hashes no outcome again
        kinds = {*map(type, weights), *map(type, weights.values())}
        if not (kinds <= {int, tuple} and all(weights.values())):
            self._weights = {plain(one): plain(weight) for one, weight in weights.items() if weight}
        self._total = sum(self._weights.values())

    @property
    def weights(self) -> Mapping[Outcome, int]:
        return MappingProxyType(self._weights)

    @property
    def total(self) -> int:
        return self._total

    @property
    def is_numeric(self) -> bool:
        """Whether the outcomes are whole numbers, and so have a mean."""
        return set(map(type, self._weights)) == {int}

    def floats(self) -> dict[Outcome, float]:
        """Each outcome's chance as a float, which is what pandas and plots take."""
        return {outcome: weight / self._total for outcome, weight in self._weights.items()}

    def chance(self, wanted: Callable[[Outcome], bool]) -> Fraction:
        """The chance of any outcome that passes this test."""
        return Fraction(
            sum(w for outcome, w in self._weights.items() if wanted(outcome)), self._total
        )

    def mean(self: "Distribution[int]") -> Fraction:
        return Fraction(sum(value * weight for value, weight in self._weights.items()), self._total)

    def __getitem__(self, outcome: Outcome) -> Fraction:
        return Fraction(self._weights[outcome], self._total)

    def __iter__(self) -> Iterator[Outcome]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)
