"""What a calculator's widget tree says about itself: its answer, and its controls' names."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from zlib import crc32

import ipywidgets as widgets

from aeious_widgets.live.internals import css, display_of
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import tag
from aeious_widgets.live.state import State

_DISPLAYS = (widgets.HTML, widgets.Label, widgets.Box, widgets.Output)


class CalculatorError(Exception):
    """A calculator that cannot work on the static site. The message says how to mend it."""


class Answer(widgets.HTML):
    """The HTML widget that holds a calculator's answer. Screen readers announce its changes."""

    refusal = ""

    def __init__(self, value: str = "") -> None:
        super().__init__(value, **css("answer"))

    def show(self, html: str) -> None:
        self.value, self.refusal = html, ""

    def refuse(self, message: str) -> None:
        """Put a message in the answer's place, so that no old answer stands beside new input."""
        self.value, self.refusal = refusal_html(message), message


class Detail(widgets.HTML):
    """Working or a picture. It is withdrawn whenever the answer is."""

    def __init__(self, *classes: str) -> None:
        super().__init__(**css("detail", *classes))


def refusal_html(message: str) -> str:
    return tag("p", message, cls="refusal")


def name_controls(controls: Mapping[str, widgets.Widget], *, in_link: bool = True) -> None:
    """Give controls the names that address them in the page and in share links.

    A named box lends its name to the controls inside it, as a prefix.
    """
    for name, control in controls.items():
        if not re.fullmatch(r"[\w.-]*", name):
            raise CalculatorError(f"{name!r} cannot name a control: use letters, digits, - and _.")
        marks(control).name, marks(control).in_link = name, in_link


def handles(labels: Iterable[str]) -> list[str]:
    """Names for controls, which follow what the reader sees and not a place in the list."""
    seen: Counter[int] = Counter()
    made = []
    for text in labels:
        seen[mark := crc32(text.encode(errors="replace"))] += 1
        made.append(f"{mark:x}-{seen[mark]}")
    return made


def is_control(widget: widgets.Widget) -> bool:
    """Whether it has a key and takes events, as a State does too."""
    return not isinstance(widget, _DISPLAYS)


def is_hidden(widget: widgets.Widget) -> bool:
    return isinstance(widget, State) or display_of(widget) == "none"


def set_shown(widget: widgets.Widget, shown: bool) -> None:
    widget.layout.display = None if shown else "none"


def set_class(widget: widgets.Widget, name: str, *, on: bool) -> None:
    (widget.add_class if on else widget.remove_class)(name)


def children_of(widget: widgets.Widget) -> Sequence[widgets.Widget]:
    return widget.children if isinstance(widget, widgets.Box) else ()


def walk(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    yield widget
    for child in children_of(widget):
        yield from walk(child)


def name_the_nameless(root: widgets.Widget) -> None:
    """In a cell, nobody names controls. One whose description will not do goes by its place."""
    taken = {""}
    for place, control in enumerate(filter(is_control, walk(root)), start=1):
        if marks(control).name is None:
            name = _from_description(control)
            marks(control).name = f"{name}{place}" if name in taken else name
            taken.add(name)


def _from_description(control: widgets.Widget) -> str:
    return re.sub(r"\W+", "-", getattr(control, "description", "").lower()).strip("-")


def controls_by_key(root: widgets.Widget) -> dict[str, widgets.Widget]:
    """Every control, in page order. One with no name goes by its description."""
    controls: dict[str, widgets.Widget] = {}

    def visit(widget: widgets.Widget, prefix: str) -> None:
        name = marks(widget).name
        if name is None:
            name = _from_description(widget) if is_control(widget) else ""
        key = f"{prefix}-{name}" if prefix and name else prefix or name
        if is_control(widget):
            if not key or key in controls:
                raise CalculatorError(
                    f"A {type(widget).__name__} has no name of its own ({key!r}). "
                    "Give it one with name_controls."
                )
            controls[key] = widget
        for child in children_of(widget):
            visit(child, key)

    visit(root, "")
    return controls
