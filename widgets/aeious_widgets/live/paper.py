"""A calculator as a figure on paper: its inputs in words, then its answer, picture and working."""

from collections.abc import Iterator
from itertools import chain

import ipywidgets as widgets
from markupsafe import Markup

from aeious_widgets.live import values
from aeious_widgets.live.internals import classes_of
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.render import content_of
from aeious_widgets.live.session import Session
from aeious_widgets.live.tree import is_control, is_hidden, walk


def figure(session: Session) -> Markup:
    if not session.abilities.role.prints_as_figure:
        return Markup()
    session.finish()
    return tag("div", _drawn(session.tree, session), cls="calculator on-page")


def _drawn(widget: widgets.Widget, session: Session) -> Markup:
    if is_hidden(widget) or is_control(widget) or "as-python" in classes_of(widget):
        return Markup()
    if "sentence" in classes_of(widget):
        return tag("p", [*map(_in_sentence, widget.children)], cls="situation")
    if isinstance(widget, widgets.Box):
        inside = _contents(widget, session)
    else:
        inside = Markup(content_of(widget))
    return tag("div", inside, cls=" ".join(classes_of(widget))) if inside else Markup()


def _contents(box: widgets.Box, session: Session) -> Markup:
    """Inputs are said in the smallest box that has text too, such as one step of a story."""
    children = _on_show(box)
    drawn = [_drawn(child, session) for child in children]
    said = [[] if html else [*_inputs(c, session)] for c, html in zip(children, drawn, strict=True)]
    if any(drawn) and any(said):
        place = 0 if box is session.tree else next(at for at, words in enumerate(said) if words)
        drawn.insert(place, tag("p", " · ".join(chain(*said)), cls="given"))
    return join(*drawn)


def _on_show(box: widgets.Box) -> list[widgets.Widget]:
    if not isinstance(box, widgets.Accordion):
        return list(box.children)
    if box.selected_index is None:  # a reader of paper has no other way to the chapter
        return [one for one in walk(box) if "cross-reference" in classes_of(one)]
    return [box.children[box.selected_index]]


def _inputs(widget: widgets.Widget, session: Session) -> Iterator[str]:
    if is_hidden(widget) or "pace" in classes_of(widget):  # paper is read all at once
        return
    if is_control(widget):
        yield from _named_value(widget, session)
    elif isinstance(widget, widgets.Box):
        for child in _on_show(widget):
            yield from _inputs(child, session)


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
    name = marks(control).quantity or control.description or control.tooltip
    if control.value is True:
        yield name
    elif control.value is not False and (text := _value(control)):
        colon = "" if name.endswith("?") else ":"
        yield f"{name}{colon} {text}" if name else text
