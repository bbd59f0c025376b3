"""The shape that calculators share: the answer first, then the controls, a picture, the working."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import ipywidgets as widgets

from aeious import RulesError, Step
from aeious_widgets.kit.as_python import AsPython
from aeious_widgets.kit.html_pieces import working
from aeious_widgets.kit.python_lines import Line, recording
from aeious_widgets.live.abilities import Abilities, Role
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import join
from aeious_widgets.live.tree import Answer, CalculatorError, Detail, name_controls


@dataclass(frozen=True)
class View:
    """What a calculator shows for its present input. The strings are HTML."""

    answer: str
    picture: str = ""
    steps: Sequence[Step] = ()
    tables: str = ""
    gist: Sequence[Step] = ()
    """The working for an example to show, where `tables` has it at too great a length."""


class Panel(Abilities, widgets.VBox):
    """A calculator that shows `solve()` whenever an input changes.

    `layout` arranges the inputs, if a plain column will not do. Those in `after` follow the
    picture, which on a phone keeps it in view of the first slider. If `solve` makes `recorded`
    calls, it offers "Show as Python".
    """

    view: View

    def __init__(
        self,
        solve: Callable[[], View],
        inputs: Mapping[str, widgets.Widget],
        layout: Sequence[widgets.Widget] = (),
        *,
        after: Sequence[widgets.Widget] = (),
    ) -> None:
        self._solve, self._paused = solve, False
        self.lines: Sequence[Line] = ()
        self._python: AsPython | None = None
        self._answer = Answer()
        self._picture = Detail("picture")
        self._reasons = Detail("reasons")
        controls = widgets.VBox(layout or list(inputs.values()), **css("controls"))
        more = [widgets.VBox(after, **css("controls"))] if after else []
        parts = [self._answer, controls, self._picture, *more, self._reasons]
        super().__init__(parts, **css("panel"))
        name_controls(inputs)
        for control in inputs.values():
            control.observe(self.refresh, "value")
        self.refresh()

    def append(self, last: widgets.Widget) -> None:
        self.set_trait("children", (*self.children, last))

    def take_place_of(self, other: "Panel") -> None:
        """Answer in its Answer from now on, since a page keeps hold of that one."""
        self._answer = other.children[0]
        self.set_trait("children", (self._answer, *self.children[1:]))

    @contextmanager
    def changing_many(self) -> Iterator[None]:
        """Answer once, after all of these changes."""
        self._paused = True
        try:
            yield
        finally:
            self._paused = False
            self.refresh()

    def refresh(self, _: object = None) -> None:
        if self._paused:
            return
        self.lines = ()
        try:
            with recording() as lines:
                self.view = view = self._solve()
        except Exception as error:
            self._answer.refuse(str(error))
            self._picture.value = self._reasons.value = ""
            if not isinstance(error, RulesError):
                raise
        else:
            self._answer.show(view.answer)
            self._picture.value = view.picture
            self._reasons.value = join(working(view.steps) if view.steps else None, view.tables)
            self.lines = lines
        finally:
            self._offer_python()

    def _offer_python(self) -> None:
        if self._python:
            self._python.refresh()
        elif self.lines:
            self._python = AsPython(lambda: self.lines)
            self.append(self._python)


def view_of(tree: widgets.Widget) -> View:
    """What a calculator shows now, for an example to quote."""
    if not isinstance(tree, Panel):
        raise CalculatorError(f"An example needs a Panel, not a {type(tree).__name__}.")
    return tree.view


class ToolPanel(Panel):
    """A Panel that answers a table's own questions, and is no figure of a chapter."""

    role = Role.TOOL
