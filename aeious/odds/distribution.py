"""Outcomes and their exact chances."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import TypeVar

Outcome = TypeVar("Outcome")


class Distribution(Mapping[Outcome, Fraction]):
    """Maps each outcome to its chance. It keeps whole weights, since reducing fractions is slow."""

    def __init__(self, weights: Mapping[Outcome, int]) -> None:
        self._weights = dict(weights)  # a plain copy hashes no outcome again
        if not all(self._weights.values()):
            self._weights = {outcome: weight for outcome, weight in weights.items() if weight}
        self._total = sum(self._weights.values())

    @property
    def weights(self) -> Mapping[Outcome, int]:
        return MappingProxyType(self._weights)

    @property
    def total(self) -> int:
        return self._total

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

    def __repr__(self) -> str:
        return f"<Distribution of {len(self)} outcomes>"
