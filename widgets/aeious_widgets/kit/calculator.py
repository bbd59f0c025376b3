"""The decorator that makes a function's widgets work on the static site as well as in Jupyter."""

import inspect
import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, ParamSpec

import ipywidgets as widgets

from aeious_widgets.edition import published_behind
from aeious_widgets.live.controls import unsupported
from aeious_widgets.live.frame import frame
from aeious_widgets.live.hosts import AUTOSAVE_VARIABLE, Host, PageHost
from aeious_widgets.live.internals import watch_for_jslink
from aeious_widgets.live.markup import plain_text, tag
from aeious_widgets.live.session import Session
from aeious_widgets.live.spec import Spec
from aeious_widgets.live.styles import for_site
from aeious_widgets.live.tree import CalculatorError

Arguments = ParamSpec("Arguments")

# One kernel runs one page, so this numbers that page's twins. `described_only` adds a count.
_made: list[Counter[str]] = [Counter()]


@contextmanager
def described_only() -> Iterator[None]:
    """Runs a page afresh, with calculators that hold their call and make no widgets."""
    _made.append(Counter())
    try:
        yield
    finally:
        _made.pop()


class Calculator(widgets.VBox):
    """A calculator as a cell's output: the site's HTML, or in a notebook a live view of it."""

    _is_in_play = False

    def __init__(self, tree: widgets.Widget | None, spec: Spec) -> None:
        self.spec = spec
        if tree is None:
            super().__init__()
            return
        self.session = Session(tree, spec.id)
        keeps = self.session.abilities.keeps
        self._is_in_play = bool(keeps) and os.environ.get(AUTOSAVE_VARIABLE) != "off"
        host = _play_folder_host(keeps) if self._is_in_play else _empty_host(spec, keeps)
        _open(self.session, host)
        if for_site():
            super().__init__([tree])
        else:
            from aeious_widgets.jupyter.view import View  # the browser has no such module

            super().__init__([View(spec, self.session, host)])

    @cached_property
    def session(self) -> Session:
        return Session(self.spec.make_tree(), self.spec.id)

    @cached_property
    def _for_the_record(self) -> Session:
        """What a notebook may store, and so git: a tool as it is with nobody at the table."""
        if not self._is_in_play:
            return self.session
        session = Session(self.spec.make_tree(), self.spec.id)
        _open(session, _empty_host(self.spec, session.abilities.keeps))
        return session

    def __repr__(self) -> str:
        return f"{self.spec.name}: {plain_text(self._for_the_record.answer.value)}"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        if for_site():
            return {"text/plain": repr(self), "text/html": frame(self.spec, self.session)}
        from aeious_widgets.jupyter.markdown import markdown_of  # a browser never needs it

        # What a page that is not running shows.
        session = self._for_the_record
        said = markdown_of(tag("p", session.abilities.situation, plain_text(session.answer.value)))
        still = f"> *A calculator, once this page is run.* {said}"
        bundle = dict(super()._repr_mimebundle_(**options))
        return bundle | {"text/plain": repr(self), "text/markdown": still}


def _open(session: Session, host: Host) -> None:
    host.catch_up()
    session.keep_in(host)
    session.finish()


def _play_folder_host(shelves: tuple[str, ...]) -> Host:
    from aeious_widgets.jupyter.file_host import FileHost  # the browser has no SQLite

    return FileHost(Path.cwd(), shelves)


def _empty_host(spec: Spec, shelves: tuple[str, ...]) -> Host:
    host = PageHost()
    if shelves:
        host.table.published = published_behind(spec.arguments)
    return host


def calculator(function: Callable[Arguments, widgets.Widget]) -> Callable[Arguments, Calculator]:
    """Mark a function that returns a tree of ipywidgets with one Answer in it."""

    @wraps(function)
    def make(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Calculator:
        name = function.__name__
        if function.__module__ == "__main__" or function.__qualname__ != name:
            raise CalculatorError(
                f"{name} is defined in a cell or inside a function. Take off @calculator, since a "
                "cell's widgets go live by themselves, or move it to a file under calculators/."
            )
        made_a_jslink = watch_for_jslink()
        tree = function(*args, **kwargs) if len(_made) == 1 else None
        if made_a_jslink():
            raise unsupported("jslink")
        _made[-1][name] += 1
        page_id = name if _made[-1][name] == 1 else f"{name}-{_made[-1][name]}"
        arguments = dict(inspect.signature(function).bind(*args, **kwargs).arguments)
        return Calculator(tree, Spec(function.__module__, name, page_id, arguments))

    return make
