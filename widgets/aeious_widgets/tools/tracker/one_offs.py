"""Options and typed rolls that hold for one action, and are cleared by any."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import ipywidgets as widgets

from aeious import Step
from aeious.core.dice import read_roll
from aeious.core.working import Working
from aeious.fights import Dice
from aeious.outcomes import RollNeededError
from aeious.settings.fight_content import CRITICAL, LOCATION
from aeious_widgets.kit.inputs import DICE, digits_box, number_in, switch

Control = TypeVar("Control", bound=widgets.Widget)


@dataclass(frozen=True)
class _WatchedDice(Dice):
    thrown: dict[str, tuple[int, int]] = field(default_factory=dict)
    asks_beyond: Collection[str] | None = None
    """If given, the table is asked for every roll but these."""

    def roll(self, name: str, sides: int = 100) -> int:
        self._ask(name, sides, 1)
        self.thrown[name] = super().roll(name, sides), sides
        return self.thrown[name][0]

    def throw(self, name: str, sides: int, dice: int) -> int:
        self._ask(name, sides, dice)
        self.thrown[name] = super().throw(name, sides, dice), sides if dice == 1 else 0
        return self.thrown[name][0]

    def _ask(self, name: str, sides: int, dice: int) -> None:
        if self.asks_beyond is not None and name not in (*self.typed, *self.asks_beyond):
            raise RollNeededError(name, sides, dice)


class OneOffs:
    def __init__(self) -> None:
        self._usual: dict[widgets.Widget, object] = {}
        self._rolls: dict[str, widgets.Text] = {}
        self.thrown: dict[str, tuple[int, int]] = {}
        """The present action's rolls by name, each with its die's sides, or 0 for several dice."""
        self.asks = switch("Ask me for the dice that house rules need")
        self.answers: dict[str, int] = {}
        """The rolls that an action had made when it stopped to ask for one, and that one."""
        self.asked: list[str] = []
        """Those of them that the table typed."""

    def option(self, control: Control) -> Control:
        self._usual[control] = control.value
        return control

    def roll_boxes(self, **descriptions: str) -> dict[str, widgets.Text]:
        """Boxes for physical dice. Whatever is left blank is rolled here."""
        for name, description in descriptions.items():
            self._rolls[name] = self.option(digits_box(description, hint="auto"))
        return {f"{name.lower()}_roll": self._rolls[name] for name in descriptions}

    def begin(self) -> None:
        self.thrown, self.answers, self.asked = {}, {}, []

    def read(self, **controls: widgets.Widget) -> dict[str, Any]:
        """Their values, with text read as a number and blanks left out."""
        values = {
            name: number_in(one) if isinstance(one, widgets.Text) else one.value
            for name, one in controls.items()
        }
        return {name: value for name, value in values.items() if value is not None}

    def dice(self, given: Mapping[str, int] | None = None) -> Dice:
        boxes = self._rolls.items()
        typed = {name: read_roll(box.value) for name, box in boxes if box.value.strip()}
        unasked = self._rolls.keys() - {LOCATION, CRITICAL} if self.asks.value else None
        return _WatchedDice({**typed, **(given or {}), **self.answers}, DICE, self.thrown, unasked)

    def typed(self) -> Working:
        """For the log, which rolls came from the table. A move logs its other options itself."""
        boxes = (self._rolls[name] for name in self.thrown if name in self._rolls)
        told = [f"{box.description} {box.value.strip()}" for box in boxes if box.value.strip()]
        told += [f"{name} {self.answers[name]}" for name in self.asked]
        return (Step(f"Typed in: {', '.join(told)}."),) if told else ()

    def clear(self) -> None:
        for control, usual in self._usual.items():
            if control.value != usual:
                control.value = usual
