"""Labs that fill their boxes from the library. The boxes hold the numbers, so a link does too."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import ipywidgets as widgets

from aeious import RulesError
from aeious.fights.engine.scene import Game
from aeious.table.library import Group
from aeious_widgets.kit.panel import ToolPanel, View
from aeious_widgets.live.hosts import Host
from aeious_widgets.live.tree import name_controls
from aeious_widgets.tools.kept_library import LIBRARY, KeptLibrary

Kept = KeptLibrary[Any, Any]
Choices = list[tuple[str, str]]
"""Labels, each with its record."""
Filling = Mapping[widgets.Widget, object]

_TYPED = "typed"


def character_choices(kept: Kept) -> Choices:
    return [(kept.label(one), one.record) for one in (*kept.party(), *kept.bestiary())]


def foe_choices(kept: Kept) -> Choices:
    met = [(f"Encounter: {it.name}", it.record) for it in kept.library.encounters(kept.game)]
    return [*met, *((kept.label(one), one.record) for one in kept.bestiary())]


def foe_groups(kept: Kept, record: str) -> list[tuple[Any, int]]:
    """Each kind of foe in one of the `foe_choices`, and how many there are."""
    named = {it.record: it.groups for it in kept.library.encounters(kept.game)}
    groups = named.get(record, [Group(record)])
    if not groups:
        raise RulesError("That encounter has no foes yet.")
    return [(kept.foes_of([group])[0], group.number) for group in groups]


class LibraryMenu(widgets.Dropdown):
    """It names its choice only for as long as the boxes hold that choice's numbers."""

    def __init__(
        self,
        name: str,
        description: str,
        filling: Callable[[Kept, str], Filling],
        choices: Callable[[Kept], Choices] = character_choices,
    ) -> None:
        super().__init__(description=description)
        name_controls({name: self}, in_link=False)
        self._filling, self._choices = filling, choices
        self._filled: Filling = {}
        self.at_once: Callable[[], AbstractContextManager[None]] = nullcontext
        self.observe(self._fill, "value")

    def offer(self, kept: Kept) -> None:
        self._kept, self.options = kept, [("As typed", _TYPED), *self._choices(kept)]
        self.value = _TYPED

    def _fill(self, _: object) -> None:
        for box in self._filled:
            box.unobserve(self._forget, "value")
        self._filled = {}
        if self.value in (None, _TYPED):
            return
        filling = self._filling(self._kept, self.value)
        with self.at_once():
            for box, value in filling.items():
                is_text = isinstance(box, widgets.Text)
                box.value = ("" if value is None else str(value)) if is_text else value
        self._filled = filling
        for box in filling:
            box.observe(self._forget, "value")

    def _forget(self, _: object) -> None:
        self.value = _TYPED


class LibraryPanel(ToolPanel):
    journals = (LIBRARY,)

    def __init__(
        self,
        game: Game[Any, Any],
        menus: Sequence[LibraryMenu],
        solve: Callable[[], View],
        inputs: Mapping[str, widgets.Widget],
        layout: Sequence[widgets.Widget],
        *,
        after: Sequence[widgets.Widget] = (),
    ) -> None:
        self._game, self._menus = game, menus
        super().__init__(solve, inputs, layout, after=after)
        self.prepared = [layout[:1]]
        for menu in menus:
            menu.at_once = self.changing_many
            menu.offer(KeptLibrary(game))

    @property
    def journaled(self) -> set[widgets.Widget]:
        return set(self._menus)

    def keep_in(self, host: Host) -> None:
        kept = KeptLibrary(self._game, host)
        for menu in self._menus:
            menu.offer(kept)
