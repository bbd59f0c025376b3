"""What house rules add to a chapter's calculator: the dice of effects, and conditions."""

from collections.abc import Iterable

import ipywidgets as widgets

from aeious import Ruleset
from aeious.core.dice import Amount, read_throw
from aeious_widgets.kit.inputs import DICE, button, digits_box, menu, row
from aeious_widgets.live.tree import name_controls, set_shown


class OwnDice:
    """A box for each roll that house rules may call for. Only those that were asked for show."""

    def __init__(self, names: Iterable[str]) -> None:
        self._boxes = {name: digits_box(name) for name in names}
        self._asked: dict[str, Amount] = {}
        self.named = {f"own_roll_{at}": box for at, box in enumerate(self._boxes.values(), 1)}
        self._roller = button("Roll these", self.throw)
        self.layout = [row(*self._boxes.values(), self._roller)] if self._boxes else []
        if self._boxes:
            name_controls({"own-dice": self._roller})

    def begin(self) -> None:
        self._asked = {}
        for part in (*self._boxes.values(), *self.layout):
            set_shown(part, False)

    def ask(self, name: str, dice: Amount) -> int | None:
        """What the dice show together, if that has been typed."""
        if (box := self._boxes.get(name)) is None:
            return None
        self._asked[name], box.description = dice, f"The {name} roll, {dice}"
        for part in (box, *self.layout):
            set_shown(part, True)
        if not box.value.strip():
            return None
        return read_throw(box.value, dice, f"The {name} roll ({dice})")

    def throw(self) -> None:
        """Each roll makes the calculator answer again, which may ask for the next."""
        for box in self._boxes.values():
            box.value = ""
        while blank := next((name for name in self._asked if not self._boxes[name].value), None):
            self._boxes[blank].value = str(self._asked[blank].roll(DICE))


def condition_menus(game: str, rules: Ruleset) -> dict[str, widgets.Dropdown]:
    """One for each side of an attack, by its key in a link, if the rules name any conditions."""
    names = [(one.name, one.name) for one in rules.conditions_of(game)]
    return {
        f"{side}_condition": menu(f"The {side}'s condition", [("None", ""), *names])
        for side in ("attacker", "defender")
        if names
    }
