"""What waits for the GM: a backup's older values, and whatever cannot be read."""

import re
from collections.abc import Callable
from functools import partial

import ipywidgets as widgets

from aeious import RulesError
from aeious.table import backups, moves
from aeious.table.ledger.changes import Change
from aeious.table.ledger.ledger import Unreadable
from aeious_widgets.kit.inputs import row
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.tree import handles, name_controls, set_shown
from aeious_widgets.tools.table_page.field_changes import field_changes
from aeious_widgets.tools.table_tool import TableTool

MOST_ROWS = 20


class SetAside(widgets.VBox):
    """Asks about one record at a time, where this table is newer than the backup."""

    def __init__(self, tool: TableTool) -> None:
        self._tool, self._words = tool, widgets.HTML()
        self._records: list[str] = []
        self._back = self._button("Use the backup's version", backups.putting_back, 1)
        self._keep = self._button("Keep mine", backups.keeping_ours, 1)
        all_back = self._button("Use the backup for all", backups.putting_back, None)
        keep_all = self._button("Keep all of mine", backups.keeping_ours, None)
        self._for_all = row(all_back, keep_all)
        parts = [self._words, row(self._back, self._keep), self._for_all]
        super().__init__(parts, **css("attention"))
        name_controls({"back-all": all_back, "keep-all": keep_all}, in_link=False)
        name_controls({"aside": self})

    def draw(self) -> None:
        table = self._tool.table
        aside = backups.set_aside(table)
        self._records = list(aside)
        first = next(iter(aside), "")
        # Keys of its own, so that a second tap cannot answer for the next record.
        name_controls({f"back-{first}": self._back, f"keep-{first}": self._keep}, in_link=False)
        set_shown(self, bool(aside))
        set_shown(self._for_all, len(aside) > 1)
        if aside:
            self._words.value = join(
                tag("p", tag("strong", "Your table has changes that are not in the backup")),
                tag("p", "Going back to the backup's version would change:"),
                field_changes(table, {first: table.fields(first)}, {first: aside[first]}),
                tag("p", f"{len(aside) - 1:,} more after this.") if len(aside) > 1 else None,
            )

    def _button(self, text: str, move: Callable[..., Change], most: int | None) -> widgets.Button:
        return self._tool.button(text, lambda: move(self._tool.table, *self._records[:most]))


class Unread(widgets.VBox):
    def __init__(self, tool: TableTool) -> None:
        self._tool, self._words = tool, widgets.HTML()
        self._shown: list[Unreadable] = []
        self._lines: list[widgets.HBox] = []
        self._downloaded: set[str] = set()
        super().__init__(**css("attention"))
        name_controls({"unread": self})

    def draw(self) -> None:
        unread = self._tool.table.unreadable()
        self._shown = unread[:MOST_ROWS]
        for place in range(len(self._lines), len(self._shown)):
            download = self._tool.button("Download", partial(self._download, place))
            discard = self._tool.button("Discard", partial(self._discard, place))
            self._lines.append(widgets.HBox([widgets.HTML(), download, discard], **css("line")))
        keys = handles(one.content for one in self._shown)
        for line, one, key in zip(self._lines, self._shown, keys, strict=False):
            words, download, discard = line.children
            words.value = tag("p", tag("strong", one.name[:200]), " ", tag("small", one.reason))
            name_controls({key: download, f"discard-{key}": discard}, in_link=False)
            set_shown(discard, one.content in self._downloaded)
        more = len(unread) - len(self._shown)
        self._words.value = tag(
            "p",
            tag("strong", "This version of the book cannot read these."),
            " They are kept as they are, and every backup holds them.",
            " Once you have downloaded one, you can discard it.",
            f" There are {more:,} more." if more else None,
        )
        self.children = [self._words, *self._lines[: len(self._shown)]]
        set_shown(self, bool(unread))

    def _download(self, place: int) -> Content:
        one = self._shown[place]
        stem = re.sub(r"\W+", "-", one.name.casefold())[:60].strip("-")
        said = self._tool.host.offer(f"unread-{stem}.txt", one.content)
        self._downloaded.add(one.content)
        return said

    def _discard(self, place: int) -> Change:
        if (one := self._shown[place]).content not in self._downloaded:
            raise RulesError("Download it first.")
        return Change(f"Discarded “{one.name[:200]}”, which cannot be read.", moves.discarding(one))
