"""A widget tree as HTML, in fragments that repeat from one answer to the next."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from html import escape
from itertools import groupby
from zlib import crc32

import ipywidgets as widgets

from aeious_widgets.live import values
from aeious_widgets.live.controls import Field, renderer_for, unsupported
from aeious_widgets.live.internals import classes_of, trait_values, view_name
from aeious_widgets.live.long_menus import long_list
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import tag
from aeious_widgets.live.state import State
from aeious_widgets.live.tree import CalculatorError, Detail, is_control, is_hidden, refusal_html

_BOXES = {"HBoxView": "row", "VBoxView": "column", "BoxView": "row", "GridBoxView": "row"}


class Renderer:
    """Draws one calculator, and redraws a control only after it has changed."""

    def __init__(self, page_id: str, answer: widgets.Widget) -> None:
        self._page_id, self._answer = page_id, answer
        self._drawn: dict[widgets.Widget, tuple[tuple[object, ...], str]] = {}

    def fragments(
        self,
        root: widgets.Widget,
        controls: Mapping[str, widgets.Widget],
        typed: Mapping[str, values.Typed],
        refusal: str,
        menus: Collection[str],
    ) -> list[str]:
        """`refusal` ousts the answer. A long menu is left empty if `menus` names its list."""
        keys = {control: key for key, control in controls.items()}
        self._drawn = {widget: drawn for widget, drawn in self._drawn.items() if widget in keys}
        folds: Counter[str] = Counter()

        def draw(widget: widgets.Widget) -> Iterator[str]:
            if is_hidden(widget) or (refusal and isinstance(widget, Detail)):
                return
            if is_control(widget):
                yield self._control(widget, keys[widget], typed.get(keys[widget]), menus)
            elif widget is self._answer:
                yield f'<div {_classes(widget)} id="{self._page_id}--answer" role="status">'
                yield refusal_html(refusal) if refusal else content_of(widget)
                yield "</div>"
            elif isinstance(widget, widgets.HTML | widgets.Output):
                yield f"<div {_classes(widget, 'html')}>{content_of(widget)}</div>"
            elif isinstance(widget, widgets.Label):
                yield f"<p {_classes(widget)}>{content_of(widget)}</p>"
            elif isinstance(widget, widgets.Accordion):
                for place, child in enumerate(widget.children):
                    # The id keeps a fold open or shut when others appear around it.
                    title = widget.titles[place] or "More"
                    folds[title] += 1
                    fold_id = f"{self._page_id}--fold-{crc32(title.encode())}-{folds[title]}"
                    opened = " open" if place == widget.selected_index else ""
                    yield f'<details id="{fold_id}"{opened}>'
                    yield tag("summary", title)
                    yield from draw(child)
                    yield "</details>"
            else:
                yield f"<div {_classes(widget, _BOXES[view_name(widget)])}>"
                for child in widget.children:
                    yield from draw(child)
                yield "</div>"

        return list(draw(root))

    def _control(
        self, control: widgets.Widget, key: str, typed: values.Typed | None, menus: Collection[str]
    ) -> str:
        subject, refusal = marks(control).subject, marks(control).refusal
        is_brief = bool(menus) and long_list(control) in menus
        state = (key, typed, subject, refusal, is_brief, *trait_values(control))
        if control not in self._drawn or self._drawn[control][0] != state:
            valued = isinstance(control, values.VALUED)
            text = typed.text if typed else values.text_of(control) if valued else ""
            refused = bool(refusal or (typed and typed.refusal))
            # With another subject it is another element, so the page carries no typing over.
            page_id = f"{self._page_id}--{key}" + (
                f"--{crc32(subject.encode())}" if subject else ""
            )
            field = Field(control, key, page_id, text, refused, is_brief)
            self._drawn[control] = state, renderer_for(control)(field)
        return self._drawn[control][1]


def content_of(widget: widgets.Widget) -> str:
    if not isinstance(widget, widgets.Output):
        return escape(widget.value) if isinstance(widget, widgets.Label) else str(widget.value)
    runs = groupby(widget.outputs, lambda output: "text" in output)
    return "".join(
        tag("pre", [output["text"] for output in run])
        if is_text
        else "".join(output["data"]["text/html"] for output in run)
        for is_text, run in runs
    )


def ensure_supported(widget: widgets.Widget, *, in_cell: bool) -> None:
    if is_control(widget) and not isinstance(widget, State):
        renderer_for(widget)
    elif isinstance(widget, widgets.Output) and not in_cell:
        raise CalculatorError(
            "Output and interact work in a page's own cell, but not inside @calculator. "
            "Use an Answer there."
        )
    elif isinstance(widget, widgets.Box) and view_name(widget) not in (*_BOXES, "AccordionView"):
        raise unsupported(type(widget).__name__)


def _classes(widget: widgets.Widget, *more: str) -> str:
    return f'class="{escape(" ".join((*more, *classes_of(widget))))}"'
