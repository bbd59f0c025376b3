"""A control's value as the text that a page or a link carries, and back again."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import ipywidgets as widgets

from aeious.core.dice import read_roll, show_roll
from aeious.core.errors import RulesError, quoted, read_number, spelt_number
from aeious_widgets.live.internals import values_and_labels
from aeious_widgets.live.marks import marks
from aeious_widgets.live.state import State

WHOLE_NUMBERS = (widgets.IntSlider, widgets.IntText, widgets.BoundedIntText)
NUMBERS = (*WHOLE_NUMBERS, widgets.FloatSlider, widgets.FloatText, widgets.BoundedFloatText)
SLIDERS = (widgets.IntSlider, widgets.FloatSlider, widgets.SelectionSlider)
CHOICES = (widgets.Dropdown, widgets.Select, widgets.RadioButtons, widgets.ToggleButtons)
BOUNDED = (widgets.IntSlider, widgets.FloatSlider, widgets.BoundedIntText, widgets.BoundedFloatText)
TEXTS = (widgets.Text, widgets.Textarea)
VALUED = (*NUMBERS, *CHOICES, *TEXTS, widgets.SelectionSlider, widgets.Checkbox, State)

_known_options: WeakKeyDictionary[widgets.Widget, tuple[object, Mapping[str, str]]]
_known_options = WeakKeyDictionary()


class Typed(NamedTuple):
    """What a box shows for as long as its control keeps the value `held`."""

    text: str
    held: str
    refusal: str = ""


def waits_for_commit(control: widgets.Widget) -> bool:
    """Whether it reports only when let go. Number boxes default to that, yet answer as typed."""
    return isinstance(control, (*TEXTS, *SLIDERS)) and not control.continuous_update


def options(control: widgets.Widget) -> Mapping[str, str]:
    """A choice's labels, by the text that stands for each. Kept, since a menu may have 1,000."""
    values, labels = values_and_labels(control)
    if (known := _known_options.get(control)) is None or known[0] is not values:
        known = _known_options[control] = values, _by_text(control, values, labels)
    return known[1]


def _by_text(
    control: widgets.Widget, values: Sequence[object], labels: Sequence[str]
) -> dict[str, str]:
    # Plain values make links that outlive a change of order or wording.
    plain = isinstance(control, CHOICES) and all(isinstance(one, (str, int)) for one in values)
    if plain and len(by_value := dict(zip(map(str, values), labels, strict=True))) == len(values):
        return by_value
    return dict(zip(_places(len(values)), labels, strict=True))


@lru_cache
def _places(count: int) -> tuple[str, ...]:
    """Kept, since a slider has hundreds of stops and asks for them at each move."""
    return tuple(map(str, range(count)))


def text_of(control: widgets.Widget) -> str:
    if isinstance(control, widgets.SelectionSlider):
        return str(control.index)
    if isinstance(control, CHOICES):
        return "" if control.index is None else list(options(control))[control.index]
    if isinstance(control, widgets.Checkbox):
        return "1" if control.value else "0"
    return spelt(control, control.value) if isinstance(control, NUMBERS) else str(control.value)


def spelt(control: widgets.Widget, number: Any) -> str:
    """A number as this control writes it."""
    return show_roll(number) if marks(control).is_roll else str(number)


def trait_for(control: widgets.Widget, text: str) -> tuple[str, Any]:
    """The trait to set, and its value. Refuses what the widget would silently round or clamp."""
    if isinstance(control, State):
        return "value", control.read(text)
    name = marks(control).quantity or control.description or "This field"
    if isinstance(control, TEXTS):
        return "value", text
    if isinstance(control, widgets.Checkbox) and text in ("0", "1"):
        return "value", text == "1"
    if isinstance(control, NUMBERS):
        return "value", _number(control, name, text)
    has_options = isinstance(control, (*CHOICES, widgets.SelectionSlider))
    if has_options and text in (texts := list(options(control))):
        return "index", texts.index(text)
    raise RulesError(f"{name} has no choice {quoted(text)}.")


def chosen(control: widgets.Widget, index: int) -> Any:
    return values_and_labels(control)[0][index]


def stops(slider: widgets.Widget) -> list[str]:
    """Every position of a slider, as text."""
    if isinstance(slider, widgets.SelectionSlider):
        return list(options(slider))
    steps = int((slider.max - slider.min) / slider.step + 1e-9)
    return [_plain_digits(slider.min + place * slider.step) for place in range(steps + 1)]


def nudged(control: widgets.Widget, steps: int) -> str:
    """The value some steps up or down, as the arrow keys give it."""
    value = control.value + steps * (control.step or 1)
    if isinstance(control, BOUNDED):
        value = min(max(value, control.min), control.max)
    return show_roll(value) if marks(control).is_roll else _plain_digits(value)


def _number(control: widgets.Widget, name: str, text: str) -> float:
    if marks(control).is_roll:
        return read_roll(text)
    bounds = (control.min, control.max) if isinstance(control, BOUNDED) else ()
    if isinstance(control, WHOLE_NUMBERS):
        return read_number(text, name, *bounds)
    if (value := spelt_number(text, name, fractional=True)) is None:
        raise RulesError(f"{name} must be a number, not {quoted(text)}.")
    if bounds and not control.min <= float(value) <= control.max:
        raise RulesError(f"{name} must be from {control.min:g} to {control.max:g}, not {text}.")
    return float(value)


def _plain_digits(value: float) -> str:
    return f"{value:.12g}"
