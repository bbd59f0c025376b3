"""Outcomes and their exact chances."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import TypeVar, cast

from aeious.core.errors import plain
from aeious.core.working import (
    Label,
    Shown,
    Step,
    Summary,
    Working,
    as_text,
    count,
    decimal,
    number,
    percent,
    table_of,
)

MOST_LISTED = 20
"""A summary lists this many of the likeliest outcomes."""

Outcome = TypeVar("Outcome")


class Distribution(Mapping[Outcome, Fraction], Shown):
    """Maps each outcome to its chance. It keeps whole weights, since reducing fractions is slow."""

    def __init__(self, weights: Mapping[Outcome, int], left_out: tuple[str, ...] = ()) -> None:
        self.left_out = left_out
        """In words, the effects of house rules that it does not count."""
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

    def summary(self) -> Summary:
        answer = count(len(self), "outcome")
        if self.is_numeric:
            numbers = cast("Distribution[int]", self)
            answer += f" from {number(min(numbers))} to {number(max(numbers))}"
            answer += f", mean {decimal(numbers.mean())}"
        likeliest = set(sorted(self, key=self._weights.__getitem__, reverse=True)[:MOST_LISTED])
        rows = [(_outcome_text(one), percent(self[one])) for one in self if one in likeliest]
        if others := len(self) - len(rows):
            rest = self.chance(lambda one: one not in likeliest)
            rows.append((count(others, "other"), percent(rest)))
        return Summary(answer, leaving_out(self.left_out), table_of(("Outcome", "Chance"), rows))


def leaving_out(effects: Sequence[str]) -> Working:
    return (Step(f"Not counted: {'; '.join(effects)}.", Label.HOUSE_RULE),) if effects else ()


def _outcome_text(outcome: object) -> str:
    if isinstance(outcome, tuple):
        return ", ".join(map(_outcome_text, outcome))
    return "failure" if outcome is None else as_text(outcome)
