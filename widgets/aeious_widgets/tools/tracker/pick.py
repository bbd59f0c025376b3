"""The combatant whom the GM has tapped."""

from collections.abc import Callable, Iterable

from aeious.fights.engine.scene import Combatant, Who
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
