"""A calculator as a figure on paper: its inputs in words, then its answer, picture and working."""

from collections.abc import Iterator

import ipywidgets as widgets
from markupsafe import Markup

from aeious_widgets.live import values
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.render import content_of
from aeious_widgets.live.session import Session
from aeious_widgets.live.tree import is_control, is_hidden


def figure(session: Session) -> Markup:
    """Empty for a quiz, and for what only keeps or hands on a reader's things."""
    if "quiz" in session.tree._dom_classes or (session.saves and not session.journals):
        return Markup()
    session.finish()
    given: dict[str, None] = {}  # a slider and its box say the same

    def draw(widget: widgets.Widget) -> Markup:
        classes = " ".join(widget._dom_classes)
        if is_hidden(widget):
            return Markup()
        if is_control(widget):
            given.update(dict.fromkeys(_named_value(widget, session)))
            return Markup()
        if "sentence" in widget._dom_classes:
            return tag("p", [*map(_in_sentence, widget.children)], cls="situation")
        if isinstance(widget, widgets.Accordion):
            place = widget.selected_index
            return Markup() if place is None else draw(widget.children[place])
        if isinstance(widget, widgets.Box):
            inside = join(*map(draw, widget.children))
        else:
            inside = Markup(content_of(widget))
        return tag("div", inside, cls=classes) if inside else Markup()

    body = draw(session.tree)
    inputs = tag("p", " · ".join(given), cls="given") if given and not _is_told(body) else None
    return tag("div", inputs, body, cls="calculator on-page")


def _is_told(body: Markup) -> bool:
    return 'class="situation"' in body


def _value(control: widgets.Widget) -> str:
    text = values.text_of(control)
    return values.options(control).get(text, text) if isinstance(control, values.CHOICES) else text


def _in_sentence(part: widgets.Widget) -> Markup:
    if is_hidden(part):
        return Markup()
    if isinstance(part, values.VALUED):
        return tag("strong", _value(part))
    return Markup() if is_control(part) else Markup(content_of(part))


def _named_value(control: widgets.Widget, session: Session) -> Iterator[str]:
    keys = [key for key, one in session.controls.items() if one is control]
    if not isinstance(control, values.VALUED) or any(key.endswith("-slider") for key in keys):
        return
    name = getattr(control, "quantity", None) or control.description or control.tooltip
    if control.value is True:
        yield name
    elif control.value is not False and (text := _value(control)):
        yield f"{name}: {text}" if name else text
