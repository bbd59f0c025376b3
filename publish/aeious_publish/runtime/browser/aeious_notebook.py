"""Runs the code that a reader has edited. Only the editor's sandboxed Worker imports this."""

import ast
import json
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr
from traceback import TracebackException, walk_tb

import ipywidgets as widgets
from markupsafe import Markup

from aeious import RulesError
from aeious.settings.house_rules import read_rules
from aeious_widgets import browser
from aeious_widgets.cells import showing
from aeious_widgets.cells.page import live_widget
from aeious_widgets.cells.source import Names
from aeious_widgets.edition import follow
from aeious_widgets.kit.calculator import Calculator
from aeious_widgets.live.frame import frame
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.tree import CalculatorError

MOST_PRINTED = 20_000  # characters
MOST_RESULTS = 100
MOST_HTML = 1_000_000
LONGEST_MESSAGE = 2000
_TOO_MUCH = "There is too much to show, so the rest is left out."


class Screen:
    """Sends each output as it comes, so that Stop loses none, until there has been too much."""

    def __init__(self, send: Callable[[str], object]) -> None:
        self._send = send
        self._printed = self._results = self._html = 0
        self._has_said_so = False

    def tell(self, **output: object) -> None:
        self._send(json.dumps(output))

    def show(self, thing: object) -> None:
        if isinstance(thing, showing.Printout):
            self._print(thing)
        elif self._results < MOST_RESULTS:
            self._draw(thing)
        else:
            self._leave_out()

    def _print(self, text: str) -> None:
        if fits := text[: MOST_PRINTED - self._printed]:
            self._printed += len(fits)
            self.tell(printed=fits)
        if fits != text:
            self._leave_out()

    def _draw(self, thing: object) -> None:
        is_widget = isinstance(thing, widgets.Widget) and not marks(thing).is_printed
        if isinstance(thing, Calculator):
            html: str = frame(thing.spec, thing.session)
        elif is_widget:
            html = frame(*live_widget(thing, browser.in_cells))
        else:
            html = showing.html_of_thing(thing)
        self._results += 1
        if self._html + len(html) > MOST_HTML:
            return self._leave_out()
        self._html += len(html)
        return self.tell(html=html, widget=is_widget or isinstance(thing, Calculator))

    def _leave_out(self) -> None:
        if not self._has_said_so:
            self.tell(html=tag("p", tag("strong", _TOO_MUCH)))
        self._has_said_so = True


class Notebook:
    """A page's cells share their names. A calculator's lines start with none."""

    def __init__(self, published_toml: str) -> None:
        showing.install()
        self._published = read_rules(published_toml.encode(), "The book's rules")
        self._rules_toml: str | None = None
        self._names = _no_names()
        self._done: list[tuple[str, Markup]] = []
        """The cells that have run, from the top, each with its error."""
        self._sources: dict[str, tuple[str, int | None]] = {}
        """The text and the cell's number behind each file name that a traceback may give."""
        follow(self._published, self._published)

    def run(self, request_json: str, send: Callable[[str], object]) -> None:
        """The request has the `source`, the `rules` in force, and for a cell those `above` it."""
        request, screen = json.loads(request_json), Screen(send)
        source, above = request["source"], request["above"]
        self._follow(request.get("rules"))
        if above is not None:
            self._catch_up(above, screen)
        screen.tell(doing="Running…")
        if above is None:
            error = self._attempt(source, None, _no_names(), screen.show)
        else:
            error = self._attempt(source, len(above) + 1, self._names, screen.show)
            self._done.append((source, error))
        if error:
            screen.tell(html=join(error, self._errors_above(above or ())), failure=True)

    def _follow(self, toml: str | None) -> None:
        if toml != self._rules_toml:
            rules = read_rules(toml.encode(), "Your table's rules") if toml else self._published
            follow(rules, self._published)
            self._rules_toml, self._done = toml, []

    def _catch_up(self, above: Sequence[str], screen: Screen) -> None:
        """Runs the cells above unseen, from the first that has not been run as it now stands."""
        for place, source in enumerate(above):
            if place >= len(self._done) or self._done[place][0] != source:
                screen.tell(doing=f"Running cell {place + 1}, above, first…")
                error = self._attempt(source, place + 1, self._names, lambda _: None)
                self._done[place:] = [(source, error)]
        del self._done[len(above) :]

    def _errors_above(self, above: Sequence[str]) -> Content:
        return [
            [tag("p", f"Cell {number}, above, failed first, and that may be why:"), error]
            for number, (_, error) in enumerate(self._done[: len(above)], 1)
            if error
        ][:1]

    def _attempt(
        self, source: str, cell: int | None, names: Names, show: Callable[[object], None]
    ) -> Markup:
        """Gives the error in words, if there is one."""
        file = f"<code {len(self._sources)}>"
        self._sources[file] = source, cell
        try:
            with showing.shown_by(show), redirect_stderr(sys.stdout):
                _execute(source, file, names, show)
        except BaseException as error:  # even exit() must not end this Python
            return join(self._where(error, file), tag("p", _in_words(error)))
        return Markup()

    def _where(self, error: BaseException, running: str) -> Content:
        """The last of the reader's own lines that the error passed through."""
        places = [(at.f_code.co_filename, line) for at, line in walk_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno or 1))
        own = [(file, line) for file, line in places if file in self._sources]
        if not own:
            return None
        file, line = own[-1]
        source, cell = self._sources[file]
        place = f"Line {line}" if file == running else f"Line {line} of cell {cell}"
        text = "".join(source.split("\n")[line - 1 : line]).strip()[:LONGEST_MESSAGE]
        return tag("p", tag("strong", f"{place}: "), tag("code", text))


def _no_names() -> Names:
    return {"__name__": "__main__", "display": showing.display}


def _execute(source: str, file: str, names: Names, show: Callable[[object], None]) -> None:
    body = ast.parse(source, file).body
    closing = body.pop() if body and isinstance(body[-1], ast.Expr) else None
    exec(compile(ast.Module(body, []), file, "exec"), names)
    if isinstance(closing, ast.Expr):
        value = eval(compile(ast.Expression(closing.value), file, "eval"), names)
        if value is not None and not source.rstrip().endswith(";"):
            show(value)


def _in_words(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        return (
            f"The book's Python has no “{error.name}”. To use other packages, press "
            "“Download as a notebook”, and open the file in JupyterLab."
        )
    if isinstance(error, RulesError | CalculatorError):
        said = str(error)
    elif isinstance(error, SyntaxError):
        said = f"{type(error).__name__}: {error.msg}"
    else:  # Python's own wording, with its "Did you mean"
        said = "".join(TracebackException.from_exception(error, limit=0).format_exception_only())
    return said.strip()[:LONGEST_MESSAGE]
