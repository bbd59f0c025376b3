"""The table's one history, as rows to search, open and take back."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import partial

import ipywidgets as widgets

from aeious.settings.ruleset import GAMES
from aeious.table.ledger.changes import PastChange
from aeious.table.ledger.history import MOST_BYTES, MOST_CHANGES
from aeious.table.ledger.stamps import milliseconds
from aeious_widgets.kit.form_parts import rich_button
from aeious_widgets.kit.inputs import button, row
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.tree import handles, name_controls, set_shown
from aeious_widgets.tools.table_page.field_changes import field_changes, name_of
from aeious_widgets.tools.table_tool import TableTool

PAGE = 10
_BOUND = (
    f"The history keeps the last {MOST_CHANGES} changes, or as many as fit in "
    f"{MOST_BYTES // 10**6} MB. A fight's moves are in its own log."
)
_PAGES = {"table": "Your table", "rule sets": "This edition", "workbench": "House rules"}


class HistoryList(widgets.VBox):
    def __init__(self, tool: TableTool) -> None:
        self._tool, self._page, self._opened = tool, 0, ""
        self._shown: list[PastChange] = []
        self._taken_back = ""
        self._search = widgets.Text(description="Search the history")
        self._search.observe(lambda _: self._turn(-self._page), "value")
        self._lines = [self._line(place) for place in range(PAGE)]
        self._rows = widgets.VBox(**css("changes"))
        self._detail, self._place = widgets.HTML(**css("what-changed")), widgets.HTML()
        self._newer = button("Newer", partial(self._turn, -1))
        self._older = button("Older", partial(self._turn, 1))
        self._paging = row(self._newer, self._older)
        super().__init__([self._search, self._rows, self._paging, self._place])
        controls = {"search": self._search, "newer": self._newer, "older": self._older}
        name_controls(controls, in_link=False)
        name_controls({"history": self})

    def draw(self) -> None:
        history = self._tool.table.ledger.history
        changes, undone = list(history), history.taken_back()
        # Counted from the oldest, so that a row keeps its key when a new one arrives.
        keys = dict(zip((one.id for one in changes), _keys_of(changes), strict=True))
        words = self._search.value.casefold().split()
        found = [one for one in changes if self._matches(one, words)] if words else changes
        last = max(0, len(found) - 1) // PAGE
        self._page = min(self._page, last)
        first = self._page * PAGE
        self._shown = found[first : first + PAGE]
        rows = []
        for line, change in zip(self._lines, self._shown, strict=False):
            self._fill(line, change, keys[change.id], undone)
            rows.append(line)
            if change.id == self._opened:
                self._detail.value = field_changes(self._tool.table, change.before, change.after)
                rows.append(self._detail)
        self._rows.children = rows
        if found:
            place = f"{first + 1} to {first + len(self._shown)} of {len(found)}." if last else ""
        else:
            place = "No change matches that search." if words else "Nothing has changed yet."
        self._place.value = tag("p", f"{place} {_BOUND}".strip(), cls="advice")
        self._newer.disabled, self._older.disabled = self._page == 0, self._page == last
        set_shown(self._paging, bool(last))
        set_shown(self._search, bool(changes))

    def _line(self, place: int) -> widgets.HBox:
        opener = rich_button("open", partial(self._open, place), "change")
        back = self._tool.button("Take back", partial(self._take_back, place))
        return widgets.HBox([opener, back], **css("line"))

    def _fill(
        self, line: widgets.HBox, change: PastChange, key: str, undone: Mapping[str, PastChange]
    ) -> None:
        opener, back = line.children
        about = " · ".join(filter(None, [_when(change), _where(change)]))
        is_undone = change.id in undone
        opener.content = join(
            tag("s" if is_undone else "span", change.text), " ", tag("small", about)
        )
        back.description, back.disabled = "Taken back" if is_undone else "Take back", is_undone
        name_controls({f"open-{key}": opener, f"back-{key}": back}, in_link=False)

    def _matches(self, change: PastChange, words: list[str]) -> bool:
        names = (name_of(self._tool.table, one, change.before[one]) for one in change.after)
        text = " ".join([change.text, _where(change), *names]).casefold()
        return all(word in text for word in words)

    def _open(self, place: int) -> None:
        change = self._shown[place].id
        self._opened = "" if change == self._opened else change
        self.draw()

    def _take_back(self, place: int) -> Content:
        self._taken_back = self._shown[place].id
        return self._tool.table.take_back(self._taken_back)

    def just_taken_back(self) -> PastChange | None:
        """The last Take back in this list, while it is the table's newest change."""
        newest = next(iter(self._tool.table.ledger.history), None)
        return newest if newest and newest.undoes and newest.undoes == self._taken_back else None

    def _turn(self, by: int) -> None:
        self._page += by
        self.draw()


def _keys_of(newest_first: list[PastChange]) -> list[str]:
    return handles(change.text for change in reversed(newest_first))[::-1]


def _when(change: PastChange) -> str:
    made, now = datetime.fromtimestamp(milliseconds(change.stamp) // 1000), datetime.now()
    if now - made < timedelta(minutes=2):
        return "Just now"
    day = "Today" if made.date() == now.date() else f"{made:%a} {made.day} {made:%b %Y}"
    return f"{day}, {made:%H:%M}"


def _where(change: PastChange) -> str:
    folder, page, *_ = *change.tool.split("/"), ""
    return (
        f"{GAMES[folder]} {page}" if folder in GAMES else _PAGES.get(page or folder, page or folder)
    )
