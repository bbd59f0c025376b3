"""What we note on a single widget, where ipywidgets has no trait for it."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets


class Marks:
    name: str | None = None
    """Its part of the key that addresses it in the page and in share links."""
    in_link: bool = True
    quantity: str = ""
    """What its number is called in a sentence, if its description will not do."""
    ends: tuple[int, int] | None = None
    """The least and most that a box of digits takes. A drag in a worked example stops there."""
    is_roll: bool = False
    """Whether its number is a d100 roll, which is written 01 to 99 and then 00."""
    shortcut: str = ""
    """The key on the keyboard that presses or focuses it."""
    most_bytes: int | None = None
    """For an upload. The page does not even read a larger file."""
    take: Callable[[Any], object] | None = None
    """Gets the reader's input in place of the control, which then shows only what is kept."""
    subject: str = ""
    """Whose value it shows, such as a character's id. Input meant for another is dropped."""
    is_draft: bool = False
    """Whether a control with a `take` shows the reader's input, which is not kept yet."""
    refusal: str = ""
    """Why that input is refused. It stands beside the control."""
    help: str = ""
    """HTML that says what the control is. It stands under the label."""
    is_printed: bool = False
    """Whether the site shows a cell's widget as its fixed HTML, and does not bring it to life."""


def marks(widget: widgets.Widget) -> Marks:
    """The widget's own marks, to read or to set."""
    found: Marks | None = vars(widget).get("_aeious_marks")
    if found is None:
        found = vars(widget)["_aeious_marks"] = Marks()
    return found
