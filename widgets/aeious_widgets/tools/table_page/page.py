"""The whole table on one page, for both games."""

import ipywidgets as widgets

from aeious.table.fight_logs import fight_shelf
from aeious.table.games import GAMES
from aeious.table.kinds import tally
from aeious.table.ledger.changes import PastChange
from aeious.table.ledger.lines import SHELF
from aeious.table.rule_moves import called, set_in_force
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.inputs import fold
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.tree import Answer
from aeious_widgets.tools.arrivals.control import Arrivals
from aeious_widgets.tools.reference.rule_sets import RuleSets
from aeious_widgets.tools.safekeeping import TABLE_PAGE, Safekeeping
from aeious_widgets.tools.table_page.attention import SetAside, Unread
from aeious_widgets.tools.table_page.history import HistoryList
from aeious_widgets.tools.table_tool import TableTool


@calculator
def your_table() -> widgets.Widget:
    """What the table holds, its backup, its rule sets and its history."""
    return TablePage()


class TablePage(TableTool):
    keeps = (SHELF, *map(fight_shelf, GAMES))
    offers_link = False
    prepared = False

    def __init__(self) -> None:
        super().__init__(TABLE_PAGE)
        self._answer, self._history = Answer(), HistoryList(self)
        self._parts = (
            Safekeeping(self, on_table_page=True),
            Arrivals(self),
            SetAside(self),
            Unread(self),
            RuleSets(self),
            self._history,
        )
        *above, rule_sets, history = self._parts
        self.children = [
            widgets.HBox([self._answer, self.undo_button], **css("standing")),
            *above,
            fold("Rule sets", rule_sets),
            fold("History", history, opened=True),
        ]
        self.add_class("table-page")
        self.refresh()

    def last_change(self) -> PastChange | None:
        return self._history.just_taken_back() or super().last_change()

    def draw(self) -> None:
        held = tally(record.kind for record in self.table.held().values())
        rules = f"Every page follows {called(set_in_force(self.table))}."
        counts = tag("p", held or "Your table is empty.", cls="counts")
        self._answer.show(join(counts, self.news(rules)))
        for part in self._parts:
            part.draw()
