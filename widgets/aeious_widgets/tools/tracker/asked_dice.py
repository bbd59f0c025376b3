"""Asks for the dice that effects need, which no box can name before the action is under way."""

from collections.abc import Callable

import ipywidgets as widgets

from aeious.core.dice import read_throw
from aeious.outcomes import RollNeededError
from aeious.table.ledger.changes import Change
from aeious_widgets.kit.form_parts import section
from aeious_widgets.kit.inputs import DICE, button, digits_box, row
from aeious_widgets.live.markup import Content
from aeious_widgets.live.tree import set_shown
from aeious_widgets.tools.table_tool import Action
from aeious_widgets.tools.tracker.one_offs import OneOffs


class AskedDice:
    """An action that waits for a roll has changed nothing. It is played again with the answer."""

    def __init__(self, once: OneOffs, attempt: Callable[[Action], None]) -> None:
        self._once, self._attempt = once, attempt
        self._waiting: tuple[Action, RollNeededError, dict[str, int], list[str]] | None = None
        self._box: widgets.Text = digits_box("Roll", hint="blank to roll here")
        controls = {"roll": self._box, "go": button("Go on", self._go_on, "primary")}
        self.form = section("asked", controls, row(*controls.values())).add_class("asking")
        self.drop()

    def asking(self, action: Action) -> Action:
        def asked() -> Change | Content:
            try:
                return action()
            except RollNeededError as needed:
                rolls = {name: roll for name, (roll, _) in self._once.thrown.items()}
                self._waiting = action, needed, rolls, self._once.asked
                self._box.description = f"{needed.name[0].upper()}{needed.name[1:]}, {needed.dice}"
                set_shown(self.form, True)
                return f"Roll {needed.dice} for {needed.name}, and type what the dice show."

        if action != self._resume:
            self.drop()
            return asked
        return action

    def drop(self) -> None:
        self._waiting, self._box.value = None, ""
        set_shown(self.form, False)

    def _go_on(self) -> None:
        self._attempt(self._resume)

    def _resume(self) -> Change | Content:
        if self._waiting is None:
            return "No roll is needed now."
        action, needed, rolls, asked = self._waiting
        self._once.answers = rolls | {needed.name: self._shown_by(needed)}
        self._once.asked = [*asked, needed.name] if self._box.value.strip() else asked
        return self.asking(action)()

    def _shown_by(self, needed: RollNeededError) -> int:
        dice, typed = needed.dice, self._box.value.strip()
        return read_throw(typed, dice, f"What {dice} shows") if typed else dice.roll(DICE)
