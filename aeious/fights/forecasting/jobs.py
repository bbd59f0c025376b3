"""Long sums, made a step at a time so that a page can answer its reader between steps."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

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
