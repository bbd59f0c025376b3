"""A build has no front end, so its widgets need not describe themselves to one."""

from collections.abc import Iterator
from contextlib import contextmanager

import ipywidgets as widgets

# nbclient catches an Output's contents through its comm, and a jslink is refused once it is open.
_ALWAYS_OPEN = (widgets.Output, widgets.widget_link.Link)


@contextmanager
def opened_on_demand() -> Iterator[None]:
    """A widget opens its comm only when asked for its id. Opening is most of a widget's cost."""
    stock_open, stock_id = widgets.Widget.open, widgets.Widget.model_id

    def open_if_needed(widget: widgets.Widget) -> None:
        if isinstance(widget, _ALWAYS_OPEN):
            stock_open(widget)

    def model_id(widget: widgets.Widget) -> object:
        stock_open(widget)
        return stock_id.fget(widget)

    widgets.Widget.open, widgets.Widget.model_id = open_if_needed, property(model_id)
    try:
        yield
    finally:
        widgets.Widget.open, widgets.Widget.model_id = stock_open, stock_id
