"""The parts of a tracker's forms."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import ipywidgets as widgets

from aeious.core.stats import Stat
from aeious.fights.engine.scene import Combatant, Who
from aeious_widgets.kit.inputs import digits_box
from aeious_widgets.live.internals import css
from aeious_widgets.live.state import State, unheard


class Pick(State):
    """A combatant whom the GM has tapped. It outlives a restart of Python."""

    def __init__(self, name: str, restored: Callable[[object], None]) -> None:
        """`restored` hears when the page sets it, and not when the tracker does."""
        super().__init__(name, in_link=False)
        self._restored = restored
        self.observe(restored, "value")

    def among(self, everyone: Iterable[Who]) -> Who | None:
        return next((one for one in everyone if str(one.id) == self.value), None)

    def take(self, one: Combatant | None) -> None:
        with unheard(self, self._restored):
            self.value = str(one.id) if one else ""


class StatsForm:
    """A box for each stat that the GM can set."""

    def __init__(self, stats: Mapping[str, Stat]) -> None:
        self._stats = {
            name: stat for name, stat in stats.items() if stat.editable and not stat.is_list
        }
        self.named = {name: _box(stat) for name, stat in self._stats.items()}
        self._shown: object = None

    def show(self, record: object, *, afresh: bool = False) -> None:
        """Half-typed changes survive unless the stat itself has changed."""
        for name, box in self.named.items():
            value = getattr(record, name)
            if afresh or self._shown is None or getattr(self._shown, name) != value:
                box.value = "" if value is None else str(value)
        self._shown = record

    def read(self) -> dict[str, Any]:
        return {name: stat.read(self.named[name].value) for name, stat in self._stats.items()}


def _box(stat: Stat) -> widgets.Text:
    if stat.kind is str or stat.low < 0:  # a phone's keypad has no minus
        return widgets.Text(description=stat.title, **css(*(["words"] if stat.kind is str else [])))
    return digits_box(stat.title, hint="none" if stat.optional else "")
