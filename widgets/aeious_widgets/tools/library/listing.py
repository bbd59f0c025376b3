"""A shelf as rows to tap, with a search and pages."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets

from aeious.fights.engine.scene import Combatant
from aeious.table.encounters import Encounter
from aeious.table.shelves import is_sample, label
from aeious_widgets.kit.inputs import button, row
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, tag
from aeious_widgets.live.tree import handles, name_controls, set_shown

Thing = Combatant | Encounter

PAGE = 12


class Listing(widgets.VBox):
    """The chosen row opens to show `tools`. Rows are reused, since widgets are slow to make."""

    def __init__(
        self, tools: widgets.Widget, describe: Callable[[Any], Content], changed: Callable[[], None]
    ) -> None:
        self.chosen, self._tools, self._describe, self._changed = "", tools, describe, changed
        self._page, self._seeking = 0, False
        self._shown: Sequence[Thing] = ()
        self.search = widgets.Text(description="Search")
        self.search.observe(lambda _: self._turn(-self._page), "value")
        self._lines = [
            widgets.HBox([button("", partial(self._tap, n)), widgets.HTML()], **css("line"))
            for n in range(PAGE)
        ]
        self._rows, self._place = widgets.VBox(**css("shelf")), widgets.HTML()
        self._divider = widgets.HTML(tag("p", "Samples"), **css("divider"))
        self._back = button("Previous", partial(self._turn, -1)).add_class("repeats")
        self._on = button("Next", partial(self._turn, 1)).add_class("repeats")
        self._paging = row(self._back, self._on)
        name_controls({"search": self.search, "back": self._back, "on": self._on}, in_link=False)
        super().__init__([self.search, self._rows, self._place, self._paging])

    def choose(self, record: str) -> None:
        """Open this row at the next showing, on whichever page it is."""
        self.search.value = ""
        self.chosen, self._page, self._seeking = record, 0, True

    def show(self, things: Sequence[Thing]) -> Thing | None:
        """Gives the chosen one, if it is in view."""
        words = self.search.value.casefold().split()
        found = [one for one in things if _matches(one, words)] if words else things
        if self._seeking:
            places = (n for n, one in enumerate(found) if one.record == self.chosen)
            self._page, self._seeking = next(places, 0) // PAGE, False
        last = max(0, len(found) - 1) // PAGE
        self._page = min(self._page, last)
        first = self._page * PAGE
        self._shown = found[first : first + PAGE]
        rows: list[widgets.Widget] = []
        chosen = None
        labels = [*map(label, self._shown)]
        for line, one, text, key in zip(
            self._lines, self._shown, labels, handles(labels), strict=False
        ):
            name, about = line.children
            name.description, about.value = text, tag("small", self._describe(one))
            name.button_style = "primary" if one.record == self.chosen else ""
            name_controls({f"row-{key}": name})
            marks(name).subject = one.record
            if is_sample(one) and self._divider not in rows:
                rows.append(self._divider)
            rows.append(line)
            if one.record == self.chosen:
                rows.append(self._tools)
                chosen = one
        self._rows.children = rows
        span = f"{first + 1:,} to {first + len(self._shown):,} of {len(found):,}"
        empty = "Nothing here matches that search." if words else "Nothing is here yet."
        remark = span * bool(last) if found else empty
        self._place.value = tag("p", remark, cls="advice") if remark else ""
        self._back.disabled, self._on.disabled = self._page == 0, self._page == last
        set_shown(self._paging, bool(last))
        return chosen

    def _tap(self, place: int) -> None:
        record = self._shown[place].record
        self.chosen = "" if record == self.chosen else record
        self._changed()

    def _turn(self, by: int) -> None:
        self._page += by
        self._changed()


def _matches(thing: Thing, words: Sequence[str]) -> bool:
    text = f"{thing.name} {getattr(thing, 'notes', '')}".casefold()
    return all(word in text for word in words)
