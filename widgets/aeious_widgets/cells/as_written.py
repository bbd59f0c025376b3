"""A page's twin under the rules as written, which tells a changed number from the source's."""

from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from io import StringIO

from aeious import AS_WRITTEN
from aeious_widgets.cells.source import Names, inline_text, run_statements
from aeious_widgets.edition import following
from aeious_widgets.kit.calculator import described_only


class Twin:
    def __init__(self) -> None:
        self._names: Names = {"__name__": "__main__", "display": lambda *_, **__: None}
        self._cells_run = 0

    def text_of(self, cells: Sequence[str], expression: str) -> str | None:
        """What the expression gives after these cells, or None if it gives nothing."""
        with following(AS_WRITTEN, AS_WRITTEN), described_only(), redirect_stdout(StringIO()):
            for source in cells[self._cells_run :]:
                with suppress(Exception):  # an expression that needed this cell fails below
                    run_statements(source, self._names)
            self._cells_run = len(cells)
            with suppress(Exception):
                return inline_text(eval(expression, self._names))
        return None


KERNELS = Twin()
"""For the build, where one kernel runs one page."""
