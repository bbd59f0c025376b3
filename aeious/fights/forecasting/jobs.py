"""Long sums, made a step at a time so that a page can answer its reader between steps."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import Generic, TypeVar

from aeious.core.errors import RulesError

Result = TypeVar("Result")


class Job(ABC, Generic[Result]):
    """Making one checks its input and plays nothing."""

    @property
    @abstractmethod
    def progress(self) -> float:
        """From 0 to exactly 1, when it is done."""

    @abstractmethod
    def go_on(self) -> None:
        """Does a few milliseconds' work, or none once it is done."""

    @abstractmethod
    def result(self) -> Result | None:
        """What is known so far. None until anything is."""

    def finish(self) -> Result:
        while (result := self.result() if self.progress == 1 else None) is None:
            self.go_on()
        return result


class InStages(Job[Result]):
    """A job whose next step depends on what it has found."""

    _progress = 0.0
    _refusal: RulesError | None = None

    @abstractmethod
    def stages(self) -> Iterator[float]:
        """Does the work, and yields its progress after each step."""

    @cached_property
    def _steps(self) -> Iterator[float]:
        return self.stages()

    @property
    def progress(self) -> float:
        return self._progress

    def go_on(self) -> None:
        if self._refusal:  # A generator that has raised would pass for one that has finished.
            raise self._refusal
        try:
            reached = next(self._steps, None)
        except RulesError as refusal:
            self._refusal = refusal
            raise
        self._progress = 1.0 if reached is None else max(self._progress, min(reached, 0.99))
