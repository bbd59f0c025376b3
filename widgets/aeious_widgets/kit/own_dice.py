"""What house rules add to a chapter's calculator: the dice of effects, and conditions."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import ipywidgets as widgets

from aeious import RulesError, Ruleset
from aeious.core.dice import Amount, read_throw
from aeious_widgets.kit.inputs import DICE, button, menu, row
from aeious_widgets.kit.roll_box import RollBox, as_shown
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import tag
from aeious_widgets.live.state import State
from aeious_widgets.live.tree import name_controls, set_shown


class OwnDice:
    """Asks for each roll that house rules call for, and keeps the answers in the share link."""

    def __init__(self, names: Iterable[str]) -> None:
        self._rolls = {
            name: State(f"own_roll_{place}", in_link=True) for place, name in enumerate(names, 1)
        }
        self.named = {str(marks(one).name): one for one in self._rolls.values()}
        self._needed: tuple[str, Amount] | None = None
        self._used: dict[str, str] = {}
        self.layout: list[widgets.Widget] = []
        if self._rolls:
            self._box, self._so_far = RollBox(self._take), widgets.HTML()
            again = button("Clear these rolls", self._clear)
            name_controls({"own-dice-clear": again})
            self._made = row(self._so_far, again)
            self.layout = [self._made, self._box, *self._rolls.values()]

    @contextmanager
    def asking(self) -> Iterator[None]:
        """Around the calls to `ask` that one answer makes."""
        self._needed, self._used = None, {}
        try:
            yield
        finally:
            if self._rolls:
                self._draw()

    def ask(self, name: str, dice: Amount) -> int | None:
        """What the dice show together, if that is known. A roll of other dice will not do."""
        if name not in self._rolls:
            return None
        try:
            shown = read_throw(self._rolls[name].value, dice, name)
        except RulesError:
            self._needed = self._needed or (name, dice)
            return None
        self._used[name] = as_shown(shown, dice)
        return shown

    def throw(self) -> None:
        """Each roll makes the calculator answer again, which may ask for the next."""
        self._clear()
        while self._needed:
            self._take(self._needed[1].roll(DICE))

    def _draw(self) -> None:
        rolls = ", ".join(f"{name} {shown}" for name, shown in self._used.items())
        self._so_far.value = tag("p", f"Rolled for house rules: {rolls}.")
        set_shown(self._made, bool(self._used))
        if self._needed:
            name, dice = self._needed
            self._box.ask(f"The {name} roll", dice, f"{name} {dice}")
        else:
            self._box.hide()

    def _take(self, shown: int, _was_typed: bool = False) -> None:
        if self._needed:
            self._rolls[self._needed[0]].value = str(shown)

    def _clear(self) -> None:
        for one in self._rolls.values():
            one.value = ""


def condition_menus(game: str, rules: Ruleset) -> dict[str, widgets.Dropdown]:
    """One for each side of an attack, by its key in a link, if the rules name any conditions."""
    names = [(one.name, one.name) for one in rules.conditions_of(game)]
    return {
        f"{side}_condition": menu(f"The {side}'s condition", [("None", ""), *names])
        for side in ("attacker", "defender")
        if names
    }
