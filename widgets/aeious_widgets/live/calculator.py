"""The decorator that makes a function's widgets work on the static site as well as in Jupyter."""

import inspect
from collections import Counter
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

import ipywidgets as widgets
from markupsafe import Markup

from aeious_widgets.live.controls import unsupported
from aeious_widgets.live.hosts import notebook_host
from aeious_widgets.live.markup import plain_text, tag
from aeious_widgets.live.session import Session
from aeious_widgets.live.spec import Spec
from aeious_widgets.live.styles import with_styles
from aeious_widgets.live.tree import CalculatorError

Arguments = ParamSpec("Arguments")

_made: Counter[str] = Counter()  # one kernel runs one page, so this numbers that page's twins


class Calculator(widgets.VBox):
    """A calculator as a notebook shows it. Its output also carries HTML for the site."""

    def __init__(self, tree: widgets.Widget, spec: Spec) -> None:
        super().__init__([with_styles(tree)], _dom_classes=("calculator",))
        self.spec, self.session = spec, Session(tree, spec.id)
        self.session.keep_in(notebook_host(spec.name))  # the id changes when a cell is rerun

    def __repr__(self) -> str:
        return f"{self.spec.name}: {plain_text(self.session.answer.value)}"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = dict(super()._repr_mimebundle_(**options))
        return bundle | {"text/plain": repr(self), "text/html": frame(self.spec, self.session)}


def calculator(function: Callable[Arguments, widgets.Widget]) -> Callable[Arguments, Calculator]:
    """Mark a function that returns a tree of ipywidgets with one Answer in it."""

    @wraps(function)
    def make(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Calculator:
        name = function.__name__
        if function.__module__ == "__main__" or function.__qualname__ != name:
            raise CalculatorError(
                f"{name} is defined in a cell or inside a function, where the browser cannot "
                "reach it. Move it to the top level of a file under calculators/."
            )
        before = set(widgets.widget._instances)
        tree = function(*args, **kwargs)
        made = (widget for key, widget in widgets.widget._instances.items() if key not in before)
        if any(isinstance(widget, widgets.widget_link.Link) for widget in made):
            raise unsupported("jslink")
        _made[name] += 1
        page_id = name if _made[name] == 1 else f"{name}-{_made[name]}"
        arguments = dict(inspect.signature(function).bind(*args, **kwargs).arguments)
        return Calculator(tree, Spec(function.__module__, name, page_id, arguments))

    return make


def frame(spec: Spec, session: Session, **attributes: object) -> Markup:
    """A calculator as the page holds it before any script runs: answered, with controls off."""
    body = tag("fieldset", Markup("".join(session.fragments())), cls="body", disabled=True)
    progress = tag(
        "p",
        "The controls need JavaScript, and a site that is served and not opened as a file.",
        cls="progress",
        aria_live="polite",
    )
    actions = [
        tag("button", text, type="button", data_action=action, disabled=True)
        for action, text in (("copy", "Copy link"), ("reset", "Reset"))
        if session.has_link
    ]
    return tag(
        "form",
        tag("p", cls="notice", role="alert"),
        tag("p", cls="unsaved", role="alert") if session.saves else None,
        body,
        tag("div", progress, actions, cls="bar"),
        tag("p", cls="outcome", aria_live="polite"),
        id=spec.id,
        cls="calculator",
        aria_label=spec.id.replace("_", " "),
        autocomplete="off",  # or a reload would restore old input beside the default answer
        novalidate=True,
        data_calculator=spec.name,
        data_state="static",
        data_spec=spec.to_json(),
        data_saves=session.saves,
        data_lead=session.lead,
        **attributes,
    )
