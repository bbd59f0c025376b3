"""Choosing what to vary: a number of foes, someone's stat, or a setting."""

from collections.abc import Callable

import ipywidgets as widgets

from aeious.fights import Trial
from aeious.fights.forecasting.dials import Dial, dials_of
from aeious_widgets.kit.form_parts import offer
from aeious_widgets.kit.inputs import menu, row
from aeious_widgets.live.marks import marks
from aeious_widgets.live.state import State
from aeious_widgets.live.tree import name_controls


class DialMenu(widgets.VBox):
    """Two short menus, a group and then one of its dials. The link holds the dial's key."""

    def __init__(
        self, name: str, description: str, chosen: Callable[[], None] | None = None
    ) -> None:
        """`chosen` is called just before the reader's choice is taken."""
        self.key, self._chosen = State(name, in_link=True), chosen
        self._groups, self._dials = menu(description, []), menu("Which number", [])
        self._known: dict[str, Dial] = {}
        self._trial: Trial | None = None
        name_controls({"group": self._groups, "dial": self._dials}, in_link=False)
        marks(self._groups).take, marks(self._dials).take = self._choose_group, self._choose
        super().__init__([row(self._groups, self._dials), self.key])

    def draw(self, trial: Trial, usual: str) -> Dial:
        """The chosen dial, or the `usual` one while this fight lacks it."""
        if trial is not self._trial:
            self._trial, self._known = trial, {one.key: one for one in dials_of(trial)}
        known = self._known
        shown = known.get(self.key.value) or known.get(usual) or next(iter(known.values()))
        groups = dict.fromkeys(one.group for one in known.values())
        offer(self._groups, [(group, group) for group in groups], shown.group)
        alike = [(one.title, key) for key, one in known.items() if one.group == shown.group]
        offer(self._dials, alike, shown.key)
        return shown

    def _choose_group(self, group: str) -> None:
        self._choose(next(key for key, one in self._known.items() if one.group == group))

    def _choose(self, key: str) -> None:
        if self._chosen:
            self._chosen()
        self.key.value = key
