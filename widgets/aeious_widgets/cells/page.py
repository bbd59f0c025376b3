"""Runs the cells and `{eval}` expressions that the build recorded for a page."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import ipywidgets as widgets

from aeious.settings.house_rules import read_rules
from aeious_widgets.cells import showing
from aeious_widgets.cells.as_written import Twin
from aeious_widgets.cells.source import Names, inline_text, run_statements, value_of
from aeious_widgets.edition import follow
from aeious_widgets.kit.calculator import Calculator, described_only
from aeious_widgets.live.frame import frame
from aeious_widgets.live.marks import marks
from aeious_widgets.live.paper import figure
from aeious_widgets.live.session import Session
from aeious_widgets.live.spec import Spec
from aeious_widgets.live.tree import CalculatorError, name_the_nameless, walk

Result = dict[str, Any]


class PageRun:
    """`results` has one for each step: its "outputs" or its "text", or why it "failed".

    An output is some "html", or a calculator's "id" and "spec", or all three for a cell's widget.
    On `paper` it is always "html".
    """

    def __init__(
        self, program: Mapping[str, Any], rules_toml: str | None, *, paper: bool = False
    ) -> None:
        self._paper = paper
        showing.install()
        published = read_rules(program["published"].encode(), "The book's rules")
        rules = read_rules(rules_toml.encode(), "Your table's rules") if rules_toml else published
        follow(rules, published)
        self.sessions: dict[str, Session] = {}
        self._names: Names = {"__name__": "__main__", "display": showing.display}
        self._cells: list[str] = []
        self._twin = Twin() if rules.differences() else None
        with described_only():
            self.results = [self._attempt(step) for step in program["steps"]]

    def _attempt(self, step: Mapping[str, Any]) -> Result:
        try:
            if "eval" in step:
                return self._evaluate(step["eval"])
            result = self._run(step["code"], step.get("ids", ()))
            return {"failed": "A cell is not published."} if "needs" in step else result
        except Exception as error:
            return {"failed": f"{type(error).__name__}: {error}"}

    def _evaluate(self, expression: str) -> Result:
        value = value_of(ast.parse(expression.strip(), mode="eval").body, self._names)
        if hasattr(value, "_repr_html_"):
            return {"outputs": [{"html": showing.html_of_thing(value)}]}
        written = self._twin and self._twin.text_of(self._cells, expression)
        return {"text": inline_text(value), "written": written}

    def _run(self, source: str, ids: Sequence[str]) -> Result:
        self._cells.append(source)
        shown: list[object] = []
        showing.problems.clear()
        with showing.shown_by(shown.append):
            closing = run_statements(source, self._names)
            value = closing and value_of(closing, self._names)
        if value is not None and not source.rstrip().endswith(";"):
            shown.append(value)
        calculators = [thing for thing in shown if isinstance(thing, Calculator)]
        if len(calculators) == len(ids):
            for calculator, built_as in zip(calculators, ids, strict=True):
                calculator.spec = replace(calculator.spec, id=built_as)
        outputs = [self._output(thing) for thing in _with_printouts_joined(shown)]
        return {"outputs": outputs, "problems": [repr(error) for error in showing.problems]}

    def _output(self, thing: object) -> dict[str, str]:
        if isinstance(thing, Calculator):
            if self._paper:
                return {"html": figure(thing.session)}
            return {"id": thing.spec.id, "spec": thing.spec.to_json()}
        if not isinstance(thing, widgets.Widget) or marks(thing).is_printed:
            return {"html": showing.html_of_thing(thing)}
        spec, session = live_widget(thing, self.sessions)
        if self._paper:
            return {"html": figure(session)}
        return {"id": spec.id, "spec": spec.to_json(), "html": frame(spec, session)}


def live_widget(widget: widgets.Widget, sessions: dict[str, Session]) -> tuple[Spec, Session]:
    """Makes a cell's own widget into a calculator, and adds it to the sessions."""
    if any(isinstance(part, Calculator) for part in walk(widget)):
        raise CalculatorError("A calculator cannot go inside another widget. Show it alone.")
    name_the_nameless(widget)
    name = f"cell_widget-{len(sessions) + 1}"
    sessions[name] = Session(widget, name, in_cell=True)
    return Spec("", "cell_widget", name, {}), sessions[name]


def _with_printouts_joined(things: Sequence[object]) -> list[object]:
    joined: list[object] = []
    for thing in things:
        if joined and isinstance(thing, showing.Printout) and isinstance(joined[-1], type(thing)):
            thing = showing.Printout(f"{joined.pop()}{thing}")
        joined.append(thing)
    return joined
