"""The one runner of the bench's long work: a slice at a time, so that no slider waits for it."""

from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Protocol

import ipywidgets as widgets

from aeious_widgets.kit.inputs import button
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.tree import name_controls

_SLICE_SECONDS = 0.03


class Job(Protocol):
    """Work in small steps. How they fall into slices must not change where it ends."""

    @property
    def progress(self) -> float:
        """From 0 to exactly 1, when it is done."""

    def go_on(self) -> object: ...


class Runner(widgets.HBox):
    """It does its jobs in order, and shows how far they are, beside Stop or Go on."""

    def __init__(self, toggled: Callable[[], None]) -> None:
        self._jobs: Sequence[Job] = ()
        self._toggled, self.is_stopped = toggled, False
        self._bar, self._button = widgets.HTML(), button("Stop", self._toggle)
        name_controls({"stop": self._button})
        super().__init__([self._bar, self._button], **css("runner"))

    @property
    def unfinished(self) -> bool:
        return not self.is_stopped and bool(self._left())

    def take(self, jobs: Sequence[Job]) -> None:
        """New work starts by itself, even if the last was stopped."""
        if any(all(job is not known for known in self._jobs) for job in jobs):
            self.is_stopped = False
        self._jobs = jobs
        self._show()

    def go_on(self) -> None:
        until = perf_counter() + _SLICE_SECONDS
        for job in self._left()[:1]:
            job.go_on()
            while job.progress < 1 and perf_counter() < until:
                job.go_on()
        self._show()

    def _left(self) -> list[Job]:
        return [job for job in self._jobs if job.progress < 1]

    def _toggle(self) -> None:
        self.is_stopped = not self.is_stopped
        self._show()
        self._toggled()

    def _show(self) -> None:
        left = self._left()
        done = int(100 * left[0].progress) if left else 100
        state = "Done" if not left else "Stopped" if self.is_stopped else "Working"
        bar = tag("progress", max="100", value=str(done), aria_label="Fights played")
        self._bar.value = join(bar, tag("span", f"{state}, {done}%" if left else state))
        self._button.description = "Go on" if left and self.is_stopped else "Stop"
        self._button.disabled = not left
