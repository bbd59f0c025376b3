"""Writing the party's wounds back to their sheets, and sending them to the players' phones."""

from typing import Generic

import ipywidgets as widgets

from aeious import RulesError
from aeious.core.working import with_and
from aeious.fights.engine.scene import When, Who
from aeious.table.characters import Shelf
from aeious.table.writing_back import changed_sheets, heroes_in, writing_back
from aeious_widgets.kit.form_parts import section
from aeious_widgets.kit.inputs import button, row
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.tree import name_controls, set_shown
from aeious_widgets.tools.arrivals.sending import sending_night
from aeious_widgets.tools.tracker.running_fight import RunningFight


class ToTheSheets(Generic[Who, When]):
    """`offer` asks once the fight is over, and `ending` opens `night`."""

    def __init__(self, tracker: RunningFight[Who, When]) -> None:
        self._tracker = tracker
        self.write = tracker.button("Update the party's sheets", self._write_back)
        self._question, self._link = widgets.HTML(), widgets.HTML()
        accept = tracker.button("Update their sheets", self._write_back, "primary")
        self.offer = section("aftermath", {"write": accept}, row(self._question, accept))
        self.ending = tracker.button("End of the night", self._end_the_night)
        name_controls({"night": self.ending, "library-write": self.write})
        close = button("Close", self._close)
        self.night = section("sending", {"close": close}, self._link, row(close))
        self.night.add_class("night").add_class("comes-into-view")
        self._sent_at: tuple[object, int] | None = None
        """The place in the fight and the table's revision, when the link was drawn."""

    def draw(self, *, is_over: bool) -> None:
        tracker, record = self._tracker, self._tracker.present.record
        changed = changed_sheets(tracker.table, record, tracker.scene) if is_over and record else []
        set_shown(self.offer, bool(changed))
        if changed:
            names = with_and(one.name for one in changed)
            self._question.value = tag(
                "p", f"The sheets do not show what this fight did to {names}."
            )
        if self._sent_at and self._sent_at[0] != tracker.present.place:
            self._close()  # the link would lack what was played since
        elif self._sent_at and self._sent_at[1] != tracker.table.ledger.revision:
            self._draw_link()
        set_shown(self.night, bool(self._sent_at))

    def _write(self) -> Content:
        tracker, record = self._tracker, self._tracker.present.record
        if record is None:
            return None
        change = writing_back(tracker.table, record, tracker.scene)
        said = tracker.make(change)
        return said if change.text else None

    def _write_back(self) -> Content:
        if not any(heroes_in(self._tracker.table, self._tracker.scene)):
            raise RulesError("Nobody in this fight is from your own party.")
        return self._write() or "The sheets already show all that this fight did."

    def _end_the_night(self) -> Content:
        if not self._tracker.table.characters(self._tracker.game.engine, Shelf.PARTY):
            raise RulesError("You have no party of your own yet. Make one in the library.")
        said = self._write() or "The sheets are up to date."
        self._draw_link()
        return [said, " The players' link is below."]

    def _draw_link(self) -> None:
        tracker = self._tracker
        ways = sending_night(tracker.host, tracker.game.engine)
        self._link.value = join(tag("h2", "End of the night"), ways)
        self._sent_at = tracker.present.place, tracker.table.ledger.revision

    def _close(self) -> None:
        self._sent_at, self._link.value = None, ""
        set_shown(self.night, False)
