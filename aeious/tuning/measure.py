"""A figure by which a change of rules is felt, and how one is declared."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from aeious.core.working import number
from aeious.settings.ruleset import SETTINGS, Ruleset

Curve = Callable[[int], int]
Cases = Callable[[Ruleset], Iterable[int]]


@dataclass(frozen=True)
class Measure:
    topic: str
    subject: str
    """What is measured, with {} for the case."""
    keys: tuple[str, ...]
    """The settings that can move it."""
    curve: Callable[[Ruleset], Curve]
    cases: Cases
    unit: str = ""
    scale: str = ""
    """What the cases count, if they are every place at which the curve steps."""

    def at(self, case: int) -> str:
        return self.subject.format(number(case))

    @property
    def is_chance_on_a_scale(self) -> bool:
        return bool(self.scale) and self.unit == "%"


def keys_in(table: str, names: str) -> tuple[str, ...]:
    return tuple(SETTINGS[f"{table}.{name}"].key for name in names.split())


def sampled(
    topic: str,
    subject: str,
    keys: tuple[str, ...],
    figure: Callable[[Ruleset, int], int],
    cases: Iterable[int] = (0,),
    unit: str = "",
) -> Measure:
    return Measure(
        topic, subject, keys, lambda rules: partial(figure, rules), lambda _: cases, unit
    )
