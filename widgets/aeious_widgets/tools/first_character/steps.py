"""The guide's numbered steps: a choice among cards, or a roll of a die."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from aeious import RulesError
from aeious.core.errors import read_number
from aeious.creation.guide import Option, Question
from aeious_widgets.kit.form_parts import offer
from aeious_widgets.kit.inputs import DICE, button, digits_box, pick, row
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.state import unheard
from aeious_widgets.live.tree import name_controls, set_class, set_shown

Changed = Callable[[Any], object]


class Step(widgets.VBox):
    def __init__(self, asks: str, about: str, *body: widgets.Widget) -> None:
        heading = join(tag("h2", asks), tag("p", about) if about else None)
        super().__init__([widgets.HTML(heading), *body], **css("guided-step"))


def cards(name: str, asks: str, options: Sequence[tuple[str, Any]] = ()) -> widgets.ToggleButtons:
    """The first line of an option's label is its card's title."""
    made = pick(asks, options).add_class("cards")
    name_controls({name: made})
    return made


def refuse(box: widgets.Widget, reason: str, *, calling: bool = False) -> None:
    """Put a reason under a box, or with "" take it away. If `calling`, the page scrolls to it."""
    marks(box).refusal = reason
    set_class(box, "comes-into-view", on=calling)


class Choice(Step):
    def __init__(self, question: Question[Any], changed: Changed) -> None:
        self._changed = changed
        self.cards = cards(question.key, question.asks)
        self.cards.observe(changed, "value")
        super().__init__(question.asks, question.about, self.cards)

    @property
    def answer(self) -> int | None:
        return self.cards.value  # type: ignore[no-any-return]

    def show(self, options: Sequence[Option[Any]]) -> None:
        labels = [(f"{one.title}\n{one.effect}", place) for place, one in enumerate(options, 1)]
        with unheard(self.cards, self._changed):
            offer(self.cards, labels)
        set_shown(self, bool(options))

    def insist(self) -> None:
        """One card is always chosen."""


class Roll(Step):
    def __init__(self, question: Question[Any], changed: Changed) -> None:
        self._sides = question.die
        self._box = digits_box("Your roll", hint=f"1–{self._sides}")
        self._box.observe(changed, "value")
        roller = button("Roll the die", self._throw)
        name_controls({question.key: self._box, f"{question.key}-dice": roller})
        self._result = widgets.HTML(**css("outcome-card"))
        super().__init__(question.asks, question.about, row(roller, self._box), self._result)

    @property
    def answer(self) -> int | None:
        try:
            return self._read()
        except RulesError:  # `show` says why
            return None

    def show(self, options: Sequence[Option[Any]]) -> None:
        refuse(self._box, "")
        self._result.value = tag("p", "Not rolled yet.")
        try:
            if face := self._read():
                rolled = options[face - 1]
                self._result.value = tag("p", tag("b", f"{face}: {rolled.title}"), rolled.effect)
        except RulesError as error:
            refuse(self._box, str(error))

    def insist(self) -> None:
        if self.answer is None:
            refuse(self._box, marks(self._box).refusal or "Roll this first.", calling=True)
            raise RulesError("Roll the die above to finish your character.")

    def clear(self) -> None:
        self._box.value = ""

    def _read(self) -> int | None:
        typed = self._box.value
        return read_number(typed, "The roll", 1, self._sides) if typed.strip() else None

    def _throw(self) -> None:
        self._box.value = str(DICE.randint(1, self._sides))
