"""Each kind of ipywidgets control as native HTML."""

from collections.abc import Callable
from dataclasses import dataclass

import ipywidgets as widgets
from markupsafe import Markup
from traitlets import Bool, Unicode

from aeious_widgets.live import values
from aeious_widgets.live.internals import classes_of, looks_like
from aeious_widgets.live.long_menus import long_list
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, tag
from aeious_widgets.live.tree import CalculatorError


class RichButton(widgets.Button):
    """A button that draws HTML inside itself, such as a whole row of a list."""

    content = Unicode()
    pressed = Bool(None, allow_none=True)


@dataclass(frozen=True)
class Field:
    """A control in its place on a page."""

    widget: widgets.Widget
    key: str
    id: str
    text: str
    """Its value, spelt as the reader typed it."""
    refused: bool
    is_brief: bool = False
    """Whether it is a long menu whose options the page already has."""

    @property
    def name(self) -> str:
        return str(self.widget.description or self.widget.tooltip or self.key)

    @property
    def _described_by(self) -> str | None:
        noted = marks(self.widget)
        parts = {"refusal": noted.refusal, "help": noted.help}
        return " ".join(f"{self.id}--{name}" for name in parts if parts[name]) or None

    @property
    def help(self) -> Markup | None:
        html = marks(self.widget).help
        return tag("small", Markup(html), id=f"{self.id}--help", cls="help") if html else None

    def element(self, element: str, /, *children: Content, **attributes: object) -> Markup:
        common = {
            "id": self.id,
            "data_key": self.key,
            "disabled": self.widget.disabled,
            "data_subject": marks(self.widget).subject or None,
            "aria_invalid": self.refused and "true",
            "aria_describedby": self._described_by,
            "aria_keyshortcuts": marks(self.widget).shortcut or None,
            "data_on_change": values.waits_for_commit(self.widget),
        }
        return tag(element, *children, **common | attributes)

    def labelled(self, kind: str, *inputs: Markup) -> Markup:
        unseen = None if self.widget.description else "unseen"
        label = tag("label", self.name, for_=self.id, cls=unseen)
        return self.wrapped("div", kind, label, self.help, *inputs)

    def wrapped(self, element: str, kind: str, *children: Content) -> Markup:
        classes = " ".join(("field", kind, *classes_of(self.widget)))
        if refusal := marks(self.widget).refusal:
            children += (tag("small", refusal, id=f"{self.id}--refusal", cls="refused"),)
        return tag(element, *children, id=f"{self.id}--field", cls=classes)


def _number_box(field: Field, **attributes: object) -> Markup:
    """A text box, since a native number box drops characters that it does not expect."""
    keypad = "numeric" if isinstance(field.widget, values.WHOLE_NUMBERS) else "decimal"
    # A phone's keypad has no minus.
    starts_unsigned = isinstance(field.widget, values.BOUNDED) and field.widget.min >= 0
    unsigned = starts_unsigned or "digits" in classes_of(field.widget)
    attributes |= {
        "inputmode": keypad if unsigned else None,
        "data_number": True,
        "style": f"--figures:{len(field.text)}",
    }
    return field.element("input", type="text", value=field.text, **attributes)


def _slider(field: Field) -> Markup:
    slider = field.widget
    track = field.element(
        "input", type="range", min=slider.min, max=slider.max, step=slider.step, value=slider.value
    )
    exact = _number_box(field, id=f"{field.id}--exact", aria_label=f"{field.name}, exact")
    return field.labelled("slider", track, *([exact] if slider.readout else []))


def _selection_slider(field: Field) -> Markup:
    slider = field.widget
    last = len(slider.options) - 1
    track = field.element(
        "input", type="range", min=0, max=last, value=slider.index, aria_valuetext=slider.label
    )
    readout = [tag("span", slider.label, cls="readout")] if slider.readout else []
    return field.labelled("slider", track, *readout)


def _text(field: Field) -> Markup:
    hint = field.widget.placeholder.strip("\u200b") or None  # ipywidgets' blank default
    if isinstance(field.widget, widgets.Textarea):
        # A parser drops one newline after the opening tag, so give it one to drop.
        box = field.element("textarea", "\n", field.text, rows=field.widget.rows, placeholder=hint)
        return field.labelled("textarea", box)
    keypad = "numeric" if "digits" in classes_of(field.widget) else None
    box = field.element("input", type="text", value=field.text, placeholder=hint, inputmode=keypad)
    return field.labelled("text", box)


def _checkbox(field: Field) -> Markup:
    box = field.element("input", type="checkbox", checked=field.widget.value)
    labelled = field.wrapped("label", "checkbox", box, tag("span", field.name))
    return tag("div", labelled, field.help) if field.help else labelled


def _dropdown(field: Field) -> Markup:
    width = f"--letters:{len(field.widget.label or '')}"  # for a menu that stands in a sentence
    listed = long_list(field.widget)
    named = {"data_options": listed, "data_value": field.text} if listed else {}
    options = [] if field.is_brief else _options(field)
    return field.labelled("dropdown", field.element("select", options, style=width, **named))


def _options(field: Field) -> list[Markup]:
    unchosen = [] if field.text else [tag("option", value="", selected=True, hidden=True)]
    return unchosen + [
        tag("option", label, value=text, selected=text == field.text)
        for text, label in values.options(field.widget).items()
    ]


def _radios(field: Field) -> Markup:
    def choice(place: int, text: str, label: str) -> Markup:
        radio = field.element(
            "input",
            id=f"{field.id}--{place}",
            type="radio",
            name=field.id,
            value=text,
            checked=text == field.text,
        )
        return tag("label", radio, tag("span", label))

    pairs = enumerate(values.options(field.widget).items())
    choices = tag("div", [choice(place, *pair) for place, pair in pairs])
    return field.wrapped("fieldset", "choices", tag("legend", field.name), choices)


def _button(field: Field) -> Markup:
    button = field.widget
    classes = " ".join(filter(None, (button.button_style, *classes_of(button)))) or None
    is_rich = isinstance(button, RichButton)
    content, pressed = (button.content, button.pressed) if is_rich else ("", None)
    return field.element(
        "button",
        Markup(content) or field.name,
        type="button",
        cls=classes,
        title=button.tooltip,
        aria_pressed=None if pressed is None else str(pressed).lower(),
    )


def _upload(field: Field) -> Markup:
    limit = marks(field.widget).most_bytes
    box = field.element("input", type="file", accept=field.widget.accept or None, data_most=limit)
    return field.wrapped("label", "upload", box, tag("span", field.name))


RENDERERS: dict[type[widgets.Widget], Callable[[Field], Markup]] = {
    widgets.IntSlider: _slider,
    widgets.FloatSlider: _slider,
    widgets.SelectionSlider: _selection_slider,
    **dict.fromkeys(
        (widgets.IntText, widgets.BoundedIntText, widgets.FloatText, widgets.BoundedFloatText),
        lambda field: field.labelled("number", _number_box(field)),
    ),
    widgets.Text: _text,
    widgets.Textarea: _text,
    widgets.Checkbox: _checkbox,
    widgets.Dropdown: _dropdown,
    widgets.Select: _dropdown,
    widgets.RadioButtons: _radios,
    widgets.ToggleButtons: _radios,
    widgets.Button: _button,
    widgets.FileUpload: _upload,
}


def unsupported(name: str) -> CalculatorError:
    supported = ", ".join(kind.__name__ for kind in RENDERERS)
    return CalculatorError(
        f"{name} does not work on the static site. Use boxes, Accordion, HTML, Label, Output, "
        f"{supported}."
    )


def renderer_for(widget: widgets.Widget) -> Callable[[Field], Markup]:
    # A subclass will do, unless it looks different in JupyterLab, as Password does from Text.
    for kind in type(widget).__mro__:
        if kind in RENDERERS and looks_like(widget, kind):
            return RENDERERS[kind]
    raise unsupported(type(widget).__name__)
