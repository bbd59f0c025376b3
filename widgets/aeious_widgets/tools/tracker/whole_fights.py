"""Starting a fight, taking one over from another page, and saving and opening its file."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Generic

from aeious import RulesError
from aeious.fights.engine.fight import MOST_BYTES
from aeious.fights.engine.scene import When, Who
from aeious.table import samples
from aeious_widgets.kit.files import upload
from aeious_widgets.kit.inputs import button
from aeious_widgets.live.markup import tag
from aeious_widgets.live.tree import name_controls
from aeious_widgets.tools.kept_library import KeptLibrary
from aeious_widgets.tools.tracker.running_fight import Keeper


class WholeFights(Generic[Who, When]):
    """`buttons` go in a toolbar."""

    def __init__(self, tracker: Keeper[Who, When]) -> None:
        self._tracker = tracker
        buttons = {
            "example": tracker.button("Load example", self._load_example),
            "new": tracker.button("New fight", lambda: tracker.fight.start(rules=tracker.rules)),
            "save": button("Save to a file", self._save),
            "open": upload("Open a saved fight", MOST_BYTES, self._open),
        }
        name_controls(buttons)
        self.buttons = list(buttons.values())

    def take_staged(self, kept: KeptLibrary[Who, When]) -> None:
        """Open the fight that another page has handed over, if there is one."""
        tracker = self._tracker
        with suppress(RulesError):  # a damaged hand-over leaves the fight as it is
            if isinstance(staged := kept.take_staged(), str):
                tracker.attempt(partial(tracker.fight.open, staged.encode(), "The example of play"))
            elif staged:
                tracker.attempt(partial(self._start, staged))

    def _load_example(self) -> None:
        self._start(samples.example(self._tracker.fight.game))

    def _start(self, everyone: Sequence[Who]) -> None:
        tracker = self._tracker
        tracker.fight.start(lambda scene: tracker.game.add(scene, everyone), rules=tracker.rules)

    def _save(self) -> None:
        tracker = self._tracker
        name = f"{tracker.game.name}-fight.json"
        try:
            tracker.refresh(tracker.autosave.host.offer(name, tracker.fight.save()))
        except OSError as error:
            cause = f"It could not be saved: {error.strerror}."
            tracker.refresh(tag("strong", cause, cls="refusal"))

    def _open(self, name: str, content: Callable[[], bytes]) -> None:
        def opening() -> str:
            self._tracker.fight.open(content(), name)
            return f"Opened {name}."

        self._tracker.attempt(opening)
