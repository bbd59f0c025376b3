"""Labs that fill their boxes from the library. The boxes hold the numbers, so a link does too."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Any

import ipywidgets as widgets

from aeious import RulesError
from aeious.fights.engine.scene import Game
from aeious.table import shelves
from aeious.table.encounters import Encounter
from aeious.table.ledger.lines import SHELF
from aeious.table.samples import FOES
from aeious.table.shelving import groups_of
from aeious.table.table import Table
from aeious_widgets.kit.panel import ToolPanel, View
from aeious_widgets.live.hosts import Host
from aeious_widgets.live.state import unheard
from aeious_widgets.live.tree import name_controls

Choices = list[tuple[str, str]]
"""Labels, each with its record."""
Filling = Mapping[widgets.Widget, object]

_TYPED = "typed"


def character_choices(table: Table, game: Game[Any, Any]) -> Choices:
    everyone = (*shelves.party(table, game), *shelves.bestiary(table, game))
    return [(shelves.label(one), one.record) for one in everyone]


def foe_choices(table: Table, game: Game[Any, Any]) -> Choices:
    met = [(f"Encounter: {it.name}", it.record) for it in table.encounters(game)]
    return [*met, *((shelves.label(one), one.record) for one in shelves.bestiary(table, game))]


def chosen_character(table: Table, game: Game[Any, Any], record: str) -> Any:
    if (found := table.character(game, record)) is None:
        raise RulesError("That one has been deleted from the library.")
    return found


def foe_groups(table: Table, game: Game[Any, Any], record: str) -> list[tuple[Any, int]]:
    """Each kind of foe in one of the `foe_choices`, and how many there are."""
    if not isinstance(encounter := table.thing(record), Encounter):
        groups = [(chosen_character(table, game, record), 1)]
    elif not (groups := groups_of(table, game, encounter)):
        raise RulesError("That encounter has no foes yet.")
    return [(replace(foe, side=FOES), number) for foe, number in groups]


class LibraryMenu(widgets.Dropdown):
    """It names its choice only for as long as the boxes hold that choice's numbers."""

    value: Any

    def __init__(
        self,
        name: str,
        description: str,
        filling: Callable[[Table, str], Filling],
        choices: Callable[[Table, Game[Any, Any]], Choices] = character_choices,
    ) -> None:
        super().__init__(description=description)
        name_controls({name: self}, in_link=False)
        self._filling, self._choices = filling, choices
        self._filled: Filling = {}
        self.at_once: Callable[[], AbstractContextManager[None]] = nullcontext
        self.observe(self._fill, "value")

    def offer(self, table: Table, game: Game[Any, Any]) -> None:
        """The boxes stay as they are, so a choice whose numbers have changed becomes "As typed"."""
        self._table, chosen, choices = table, self.value, self._choices(table, game)
        with unheard(self, self._fill):
            self.options = [("As typed", _TYPED), *choices]
            is_offered = any(record == chosen for _, record in choices)
            self.value = chosen if is_offered and self._still_fills(chosen) else _TYPED

    def _still_fills(self, record: str) -> bool:
        try:
            return self._filling(self._table, record) == self._filled
        except RulesError:
            return False

    def _fill(self, _: object) -> None:
        for box in self._filled:
            box.unobserve(self._forget, "value")
        self._filled = {}
        if self.value in (None, _TYPED):
            return
        filling = self._filling(self._table, self.value)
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
    keeps = (SHELF,)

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
        self._offer(Table())

    @property
    def filled_from_table(self) -> set[widgets.Widget]:
        return set(self._menus)

    def keep_in(self, host: Host) -> None:
        self._offer(host.table)

    def follow_table(self) -> None:
        if self._offered_at != self._table.revision:
            self._offer(self._table)

    def _offer(self, table: Table) -> None:
        self._table: Table = table
        self._offered_at: int = table.revision
        for menu in self._menus:
            menu.offer(table, self._game)
