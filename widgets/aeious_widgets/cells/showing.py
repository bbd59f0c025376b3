"""`print`, `display` and the Output widget, for a Python that has no IPython."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from io import TextIOBase
from types import TracebackType
from typing import Any

import ipywidgets as widgets

from aeious import RulesError
from aeious.core.working import Shown
from aeious_widgets.live.controls import unsupported
from aeious_widgets.live.markup import tag
from aeious_widgets.live.tree import CalculatorError, refusal_html


class Printout(str):
    """What `print` wrote."""


class HTML:
    """IPython's class of this name, and its SVG."""

    def __init__(self, data: str) -> None:
        self.data = data

    def _repr_html_(self) -> str:
        return self.data


_showers: list[Callable[[object], None]] = []
_open_outputs: list[tuple[widgets.Output, Any]] = []
problems: list[Exception] = []
"""What Output widgets have caught and shown. The build fails on any."""


class _Printer(TextIOBase):
    def write(self, text: str) -> int:
        display(Printout(text))
        return len(text)


@contextmanager
def shown_by(show: Callable[[object], None]) -> Iterator[None]:
    _showers.append(show)
    try:
        with redirect_stdout(_Printer()):
            yield
    finally:
        _showers.pop()


def display(*things: object, **_: object) -> None:
    for thing in things if _showers else ():
        _showers[-1](thing)


def clear_output(wait: bool = False) -> None:
    if _open_outputs:
        _open_outputs[-1][0].outputs = ()


def html_of_thing(thing: object) -> str:
    """As a notebook would choose: the richest form that it has."""
    if isinstance(thing, Shown):
        from aeious_widgets.results import printed  # it imports both games, which few pages need

        thing = printed(thing)
    if not isinstance(thing, type):
        bundle: dict[str, str] = getattr(thing, "_repr_mimebundle_", dict)()
        for method in ("_repr_html_", "_repr_svg_"):
            if html := bundle.get("text/html") or getattr(thing, method, str)():
                return str(html)
        if any(hasattr(thing, f"_repr_{kind}_") for kind in ("markdown", "latex", "png", "jpeg")):
            raise CalculatorError(f"A {type(thing).__name__} cannot be shown on the static site.")
    return tag("pre", str(thing) if isinstance(thing, Printout) else repr(thing))


def _append(output: widgets.Output, thing: object) -> None:
    if isinstance(thing, Printout):
        output.append_stdout(str(thing))
    elif isinstance(thing, widgets.Widget):
        raise unsupported(f"{type(thing).__name__} inside an Output")
    else:
        data = {"text/html": html_of_thing(thing)}
        output.outputs += ({"output_type": "display_data", "data": data, "metadata": {}},)


def _enter(output: widgets.Output) -> None:
    _open_outputs.append((output, capture := shown_by(lambda thing: _append(output, thing))))
    capture.__enter__()


def _exit(
    output: widgets.Output, kind: object, error: Exception | None, trace: TracebackType | None
) -> bool:
    _open_outputs.pop()[1].__exit__(None, None, None)
    if error:
        problems[:] = [error]
        said = str(error) if isinstance(error, RulesError) else f"{type(error).__name__}: {error}"
        output.outputs = ()
        _append(output, HTML(refusal_html(said)))
    return True


def _refuse_link(*_: object, **__: object) -> None:
    raise unsupported("jslink")


@cache
def install() -> None:
    """Fills in the browser's stand-in for IPython, which ipywidgets has already imported."""
    stand_in = vars(sys.modules["IPython.display"])
    stand_in["WORKING"].update(display=display, clear_output=clear_output)
    stand_in.update(HTML=HTML, SVG=HTML)
    # Output captures through a kernel's messages. With no kernel, `interact` would show nothing.
    widgets.Output.__enter__, widgets.Output.__exit__ = _enter, _exit
    # The original formats with IPython's shell, which the stand-in does not have.
    widgets.Output.append_display_data = _append
    # A jslink would do nothing on the site. No widget opens here, so `watch_for_jslink` is blind.
    widgets.widget_link.Link.__init__ = _refuse_link
