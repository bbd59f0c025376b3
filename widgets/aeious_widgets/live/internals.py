"""Every use of ipywidgets' private attributes. Check these when its version changes."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets as widgets


def css(*classes: str) -> dict[str, Any]:
    """A constructor's argument, as in `VBox(parts, **css("panel"))`.

    Unlike `add_class`, it costs no notification.
    """
    return {"_dom_classes": classes}


def classes_of(widget: widgets.Widget) -> Sequence[str]:
    return widget._dom_classes  # type: ignore[no-any-return]


def set_classes(widget: widgets.Widget, *classes: str) -> None:
    widget._dom_classes = classes


def view_name(widget: widgets.Widget) -> str:
    """What JupyterLab would draw it with."""
    return str(widget._view_name)


def looks_like(widget: widgets.Widget, kind: type[widgets.Widget]) -> bool:
    return bool(widget._view_name == kind._view_name.default())


def trait_values(widget: widgets.Widget) -> Iterable[object]:
    """Without computing the defaults that nobody has asked for, as `trait_values()` does."""
    return widget._trait_values.values()  # type: ignore[no-any-return]


def display_of(widget: widgets.Widget) -> str | None:
    """`layout.display`, without making a Layout, which costs more than most widgets do."""
    layout = widget._trait_values.get("layout")
    return None if layout is None else layout.display


def values_and_labels(choice: widgets.Widget) -> tuple[Sequence[object], Sequence[str]]:
    return choice._options_values, choice._options_labels


def click(button: widgets.Button) -> None:
    """Lets a handler's exception out, which `Button.click()` would swallow."""
    for handler in button._click_handlers.callbacks:
        handler(button)


def watch_for_jslink() -> Callable[[], bool]:
    """Gives a function that says whether a jslink has been made since. No tree holds one."""
    opened = widgets.widget._instances
    before = set(opened)
    return lambda: any(
        isinstance(opened[key], widgets.widget_link.Link) for key in opened.keys() - before
    )
