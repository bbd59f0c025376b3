"""The line on every tool that says how safe the table is, and asks for a backup."""

from datetime import date

import ipywidgets as widgets

from aeious.core.working import count
from aeious.table import backup_file
from aeious.table.fight_logs import fight_shelf
from aeious.table.games import GAMES
from aeious.table.kinds import tally
from aeious.table.ledger.records import Record
from aeious.table.ledger.stamps import milliseconds
from aeious_widgets.kit.inputs import button
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import Content, tag
from aeious_widgets.live.tree import name_controls, set_shown
from aeious_widgets.tools.table_tool import TableTool

TABLE_PAGE = "reference/table"
_RISK = (
    "This browser may erase your table to make room, and Safari does so after seven days "
    "without a visit."
)


class Safekeeping(widgets.HBox):
    """Put it below a tool's controls, and call `draw` from the tool's own."""

    def __init__(self, tool: TableTool, *, on_table_page: bool = False) -> None:
        self._tool, self._on_table_page = tool, on_table_page
        self._words = widgets.HTML()
        self._save = tool.button("Save a backup", self._back_up)
        self._onward = button("Your table", lambda: tool.host.go(TABLE_PAGE))
        name_controls({"save": self._save, "table": self._onward}, in_link=False)
        super().__init__([self._words, self._save, self._onward], **css("safekeeping", "wrapping"))
        name_controls({"safekeeping": self}, in_link=False)
        set_shown(self, False)

    def draw(self) -> None:
        table = self._tool.table
        stamp, changed = backup_file.last_backup(table), backup_file.not_backed_up(table)
        unread = 0 if self._on_table_page else len(table.unreadable(in_logs=False))
        is_at_risk = bool(changed) and not self._tool.host.is_storage_kept
        self._words.value = tag(
            "p",
            [tag("strong", _unread_words(unread)), " "] if unread else None,
            _backup_words(stamp, changed),
            f" {_RISK}" if is_at_risk else None,
            cls="asking" if is_at_risk or unread else None,
        )
        self._save.description = "Go and save a backup" if self._lacks_logs() else "Save a backup"
        self._save.button_style = "primary" if self._on_table_page else ""
        set_shown(self._save, self._on_table_page or is_at_risk)
        set_shown(self._onward, bool(unread))
        set_shown(
            self, bool(stamp or changed or unread or (self._on_table_page and table.unreadable()))
        )

    def _lacks_logs(self) -> bool:
        table, keeps = self._tool.table, self._tool.keeps
        return any(table.fights(game) and fight_shelf(game) not in keeps for game in GAMES)

    def _back_up(self) -> Content:
        table = self._tool.table
        if self._lacks_logs():
            self._tool.host.go(TABLE_PAGE)  # the only one that loads every fight's log
            return "A backup holds your fights too, so save it on the page “Your table”."
        said = self._tool.host.offer(backup_file.FILE_NAME, backup_file.write_backup(table))
        table.apply(backup_file.noting_backup(table))
        return said


def _backup_words(stamp: str, changed: list[Record]) -> str:
    if not stamp:
        return "You have not saved a backup yet."
    days = (date.today() - date.fromtimestamp(milliseconds(stamp) / 1000)).days
    when = "today" if days < 1 else "yesterday" if days == 1 else f"{days:,} days ago"
    since = tally(record.kind for record in changed) or "nothing"
    return f"Last backup: {when}. Changed since then: {since}."


def _unread_words(number: int) -> str:
    things = count(number, "thing")
    return f"This version of the book cannot read {things} in your table. Nothing was deleted."
