"""What every tool of the table shares: its moves, what it says of them, and its Undo.

A tool is a view of the table and a few pure moves. It keeps nothing itself: the host loads and
saves the table, and the tool is drawn again whenever the table has changed, here or in another tab.
"""

from collections.abc import Callable
from functools import partial

import ipywidgets as widgets
from markupsafe import Markup

from aeious import RulesError
from aeious.table.ledger.changes import Change, PastChange
from aeious.table.ledger.lines import SHELF
from aeious.table.rule_moves import choosing
from aeious.table.table import Table
from aeious_widgets.kit.inputs import button
from aeious_widgets.live.abilities import Abilities, Role
from aeious_widgets.live.hosts import Host, PageHost
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, tag
from aeious_widgets.live.tree import name_controls

Action = Callable[[], Change | Content]
"""It gives a Change to make, or something to say. A RulesError refuses it."""


class TableTool(Abilities, widgets.VBox):
    """A subclass builds its controls, supplies `draw`, and ends its `__init__` with `refresh`."""

    role = Role.TOOL
    keeps: tuple[str, ...] = (SHELF,)

    def __init__(self, name: str) -> None:
        """`name`, such as "altreal/library", tells its changes from others' in the history."""
        super().__init__()
        self.name = name
        self.host: Host = PageHost()
        self.undo_button = self.button("Undo", self._undo)
        name_controls({"undo": self.undo_button})
        self._said: Content = None
        self._drawn_at, self._to_undo = -1, ""

    def draw(self) -> None:
        """Bring every widget up to date with the table, and show `news` in the Answer."""
        raise NotImplementedError

    @property
    def table(self) -> Table:
        return self.host.table

    @property
    def undo_scope(self) -> str:
        """Undo takes back the changes that were made under this name."""
        return self.name

    @property
    def undo_table(self) -> Table:
        """Whose history Undo goes by."""
        return self.table

    def last_change(self) -> PastChange | None:
        """What Undo would take back."""
        return self.undo_table.last_change(self.undo_scope)

    def news(self, otherwise: Content = None) -> Markup:
        """What came of the last action."""
        return tag("p", self._said or otherwise, cls="news")

    def button(
        self, text: str, action: Action, style: str = "", shortcut: str = ""
    ) -> widgets.Button:
        made = button(text, partial(self.attempt, action), style)
        marks(made).shortcut = shortcut
        return made

    def attempt(self, action: Action) -> None:
        """Carry out an action. Its refusal is news like any other, so the tool stays usable."""
        try:
            self.carry_out(action)
        except RulesError as error:
            self._said = tag("strong", str(error), cls="refusal")
            self.refresh()

    def carry_out(self, action: Action) -> None:
        """The same, but a refusal is raised, for a box that must show it."""
        outcome = action()
        self._said = self.make(outcome) if isinstance(outcome, Change) else outcome
        self.host.settle_rules()
        self.refresh()

    def make(self, change: Change) -> Content:
        """Make a change, and give the words for it. Only the page can say that it is saved."""
        if not self.table.apply(change, tool=self.undo_scope):
            return "Nothing has changed."
        return self.saved(change.text)

    def saved(self, said: str) -> Content:
        return [said, " ", tag("span", "Saved.", cls="saved")]

    def play(self, record: str) -> Content:
        """Put a rule set in force, or with "" the published rules. This is an Action."""
        return self.make(choosing(self.table, record))

    def keep_in(self, host: Host) -> None:
        self.host = host
        self.refresh()

    def follow_table(self) -> None:
        if self._drawn_at != self.table.revision:
            self._said = None
            self.refresh()

    def refresh(self) -> None:
        self.draw()
        last = self.last_change()
        self._drawn_at, self._to_undo = self.table.revision, last.id if last else ""
        self.undo_button.disabled = not last
        self.undo_button.tooltip = f"Take back: {last.text}" if last else ""

    def _undo(self) -> Content:
        """The change that the button showed, even if another tab has made one since."""
        return self.undo_table.take_back(self._to_undo)
