"""What a tracker's shared forms need of the tracker that holds them."""

from collections.abc import Callable
from typing import Protocol

import ipywidgets as widgets

from aeious import Ruleset
from aeious.fights import Fight
from aeious.fights.engine.scene import When, Who
from aeious_widgets.live.markup import Content
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.tracker.autosave import Autosave


class Keeper(Protocol[Who, When]):
    game: Game[Who, When]
    fight: Fight[Who, When]
    rules: Ruleset
    autosave: Autosave

    def refresh(self, news: Content = None) -> None: ...

    def picked_id(self) -> int: ...

    def attempt(self, action: Callable[[], str | None]) -> None: ...

    def button(
        self, text: str, action: Callable[[], str | None], style: str = ""
    ) -> widgets.Button: ...
