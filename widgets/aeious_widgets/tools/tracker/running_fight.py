"""What a tracker's shared forms need of the tracker that holds them."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import ipywidgets as widgets

from aeious.fights import Fight
from aeious.fights.engine.scene import Move, Scene, When, Who


class Keeper(Protocol[Who, When]):
    fight: Fight[Who, When]

    def add(self, scene: Scene[Who, When], newcomers: Sequence[Who]) -> Move[Who, When]: ...

    def override(
        self, scene: Scene[Who, When], who: int, stats: dict[str, Any]
    ) -> Move[Who, When]: ...

    def picked_id(self) -> int: ...

    def attempt(self, action: Callable[[], str | None]) -> None: ...

    def button(
        self, text: str, action: Callable[[], str | None], style: str = ""
    ) -> widgets.Button: ...
