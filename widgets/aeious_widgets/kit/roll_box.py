"""The one box for a roll of the table's own dice. It asks for the roll that is needed now."""

from collections.abc import Callable

import ipywidgets as widgets

from aeious import RulesError
from aeious.core.dice import Amount, read_throw, show_roll
from aeious_widgets.kit.inputs import DICE, button, digits_box, row
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.tree import name_controls, set_shown

D100 = Amount(0, 1, 100)


class RollBox(widgets.VBox):
    def __init__(self, take: Callable[[int, bool], object], *others: widgets.Button) -> None:
        """`take` gets what the dice show, and whether that was typed. `others` stand under it."""
        self._take, self._dice, self._question = take, D100, ""
        self._box = digits_box("Roll")
        go, auto = button("Go on", self._go_on, "primary"), button("Roll for me", self._roll)
        self._buttons = go, auto, *others
        super().__init__([row(self._box, go), row(auto, *others)], **css("roll-box", "submits"))
        name_controls({"roll": self._box, "go": go, "auto": auto}, in_link=False)
        name_controls({"asked": self})
        self.hide()

    def ask(self, title: str, dice: Amount, question: str) -> None:
        """A new `question` empties the box, and drops any tap that was meant for the last one."""
        if question != self._question:
            self._box.value = marks(self._box).refusal = ""
        self._dice, self._question = dice, question
        self._box.description = f"{title} ({_name_of(dice)})"
        self._box.placeholder = f"{as_shown(dice.lowest, dice)}–{as_shown(dice.highest, dice)}"
        # The box itself has no subject, so it stays the same element and a phone's keypad stays up.
        for one in self._buttons:
            marks(one).subject = question
        set_shown(self, True)

    def hide(self) -> None:
        self._question = ""
        for one in self._buttons:
            marks(one).subject = ""
        set_shown(self, False)

    def _go_on(self) -> None:
        try:
            if not (typed := self._box.value.strip()):
                raise RulesError("Type what the dice show, or tap Roll for me.")
            shown = read_throw(typed, self._dice, f"A roll of {_name_of(self._dice)}")
        except RulesError as error:
            marks(self._box).refusal = str(error)
        else:
            self._take(shown, True)

    def _roll(self) -> None:
        self._take(self._dice.roll(DICE), False)


def as_shown(roll: int, dice: Amount) -> str:
    return show_roll(roll) if dice == D100 else str(roll)


def _name_of(dice: Amount) -> str:
    return f"d{dice.sides}" if dice.dice == 1 else str(dice)
