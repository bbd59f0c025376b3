"""A character sheet: whose it is, which view is on show, and where its changes are kept."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic
from urllib.parse import urlencode

import ipywidgets as widgets

from aeious import RulesError, Ruleset
from aeious.fights.engine.scene import Who
from aeious.table import moves, samples, shelves
from aeious.table.bookmarks import last_opened, note_opened, take_bookmark
from aeious.table.characters import Shelf
from aeious.table.first_heroes import is_blank
from aeious.table.ledger.changes import Change
from aeious.table.shelving import copying, shelving
from aeious.table.table import Table
from aeious_widgets.kit.form_parts import offer
from aeious_widgets.kit.inputs import menu, pick, row
from aeious_widgets.kit.page_links import page_link
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, tag
from aeious_widgets.live.state import State
from aeious_widgets.live.tree import Answer, name_controls, set_shown
from aeious_widgets.tools.arrivals.control import Arrivals
from aeious_widgets.tools.arrivals.sending import sending_character
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.safekeeping import Safekeeping
from aeious_widgets.tools.sheet.edit import EditView
from aeious_widgets.tools.sheet.play import PlayView
from aeious_widgets.tools.table_tool import TableTool

PLAY, EDIT, SEND = VIEWS = ("Play", "Edit", "Send")
_HINTS = {PLAY: "Tap a line to roll it.", EDIT: "Each box is saved as you leave it.", SEND: ""}


class Sheet(TableTool, Generic[Who]):
    offers_link = False

    def __init__(self, game: Game[Who, Any], rules: Ruleset) -> None:
        super().__init__(f"{game.name}/sheet")
        self._game: Game[Who, Any] = game
        self._rules = rules
        self._shown = ""
        """The record that was last drawn, which is the one that a tap means."""
        self._practice: Table | None = None
        """A table that is never stored, for what is done to the sample on show."""

        self._chosen = State("who", in_link=True)
        self._chooser, self._view = menu("Character", []), pick("View", VIEWS)
        for control in (self._chosen, self._chooser):
            marks(control).take = lambda record: self.attempt(partial(self._choose, record))
        self._view.observe(lambda _: self.attempt(lambda: None), "value")
        new = self.button("New", self._new)
        self._copy_button = self.button("Make my own copy", self._copy)
        named = {"choose": self._chooser, "view": self._view, "copy": self._copy_button}
        name_controls({**named, "new": new}, in_link=False)

        self._answer, self._sending = Answer(), widgets.HTML()
        self._playing: PlayView[Who] = PlayView(game, rules, self)
        self._edit: EditView[Who] | None = None
        self._editing = widgets.VBox()
        self._arrivals = Arrivals(self, arrived=self._turn_to)
        self._safekeeping = Safekeeping(self)
        start = page_link(f"{game.name}/first-character", "make your first character")
        sample = tag("p", "This is a sample, so nothing is saved. Copy it, or ", start, ".")
        self._empty = widgets.HTML()
        self._sample = row(widgets.HTML(sample), self._copy_button).add_class("sample")
        tray = [row(self._answer, self.undo_button), self._playing.tray]
        self.children = [
            row(self._chooser, new),
            self._view,
            self._sample,
            widgets.VBox(tray, **css("tray")),
            self._chosen,
            self._empty,
            self._arrivals,
            self._playing.box,
            self._editing,
            self._sending,
            self._playing.paper,
            self._safekeeping,
        ]
        self.add_class("character-sheet")
        self.refresh()

    @property
    def who(self) -> Who:
        if (
            who := (self._practice or self.table).character(self._game.engine, self._shown)
        ) is None:
            raise RulesError("That character was deleted in another tab, so nothing has changed.")
        return who

    @property
    def fields(self) -> Mapping[str, Any]:
        return self.table.fields(self._shown)

    @property
    def undo_table(self) -> Table:
        return self._practice or self.table

    def keep_build(self, after: Who, said: str) -> Content:
        return self._keep(Change(said, moves.new_build(self.table, after)))

    def keep_condition(self, after: Who, said: str) -> Content:
        if after == self.who:
            return said
        if not shelves.is_sample(after):
            return self._keep(Change(said, moves.new_condition(self.table, after)))
        if self._practice is None:
            sample, self._practice = self.who, Table()
            [fields] = moves.adding_character(
                self._practice, self._game.engine, Shelf.PARTY, sample
            ).values()
            self._practice.apply(Change("", {sample.record: fields}))
        change = Change(said, moves.new_condition(self._practice, after))
        self._practice.apply(change, tool=self.undo_scope)
        return said

    def draw(self) -> None:
        self._arrivals.draw()
        if asked_for := take_bookmark(self.table, self.name):
            self._turn_to([asked_for])
        self._settle_on_someone()
        who, view = self.who, self._view.value
        is_own = not shelves.is_sample(who)
        offer(self._chooser, self._options(), who.record)
        marks(self._copy_button).subject = who.record
        set_shown(self._sample, not is_own)
        is_empty_hero = self.fields.get("shelf") == Shelf.PARTY and is_blank(who)
        self._empty.value = self._way_to_the_guide(who) if is_empty_hero else ""
        self._playing.show()
        for box in (self._playing.box, self._playing.tray):
            set_shown(box, view == PLAY)
        is_editing = is_own and view == EDIT
        if is_editing:
            self._edit = self._edit or EditView(self._game, self._rules, self)
            self._edit.show()
        self._editing.children = [self._edit] if is_editing else []
        is_sending = is_own and view == SEND
        self._sending.value = (
            sending_character(self.host, self._game.engine, who) if is_sending else ""
        )
        self._safekeeping.draw()
        self._answer.show(self.news(self._greeting(who)))

    def _keep(self, change: Change) -> Content:
        """The history names the character, which the sheet need not."""
        if self.table.apply(
            replace(change, text=f"{self.who.name}: {change.text}"), tool=self.undo_scope
        ):
            return self.saved(change.text)
        return change.text

    def _settle_on_someone(self) -> None:
        """Whoever is chosen, on show or last opened, in that order, or else the party's first."""
        table, engine = self.table, self._game.engine
        if not table.character(engine, self._chosen.value):
            self._chosen.value = ""
        record = self._chosen.value or self._shown
        is_stand_in = not self._chosen.value and record.startswith(samples.SAMPLE)
        if (is_stand_in and not self._practice) or not table.character(engine, record):
            last = table.character(engine, last_opened(table, self.name))
            record = (last or shelves.party(table, engine)[0]).record
        if record != self._shown:
            self._shown, self._practice = record, None

    def _greeting(self, who: Who) -> str:
        if shelves.is_sample(who) and self._view.value != PLAY:
            return f"Make your own copy of {who.name} first. Then you can edit or send it."
        parts = (f"{who.name}.", self._game.condition(who), _HINTS[self._view.value])
        return " ".join(filter(None, parts))

    def _way_to_the_guide(self, who: Who) -> str:
        game = self._game.name
        query = urlencode({"v": 1, f"{game}_first_character.hero": who.record})
        link = page_link(f"{game}/first-character", "Let us guide you", query=f"?{query}")
        return tag("p", "This sheet is empty. Not sure what to put in it? ", link, ".", cls="empty")

    def _choose(self, record: str) -> None:
        if record and not self.table.character(self._game.engine, record):
            raise RulesError("That character is not in this device's library.")
        self._chosen.value = record
        if self.table.fields(record).get("shelf") == Shelf.PARTY:
            note_opened(self.table, self.name, record)

    def _turn_to(self, records: Sequence[str]) -> None:
        """Show a character whom a change has touched, if it has touched any of this game's."""
        self._practice = None
        ours = [record for record in records if self.table.character(self._game.engine, record)]
        if ours and self._shown not in ours:
            self._choose(ours[0])

    def _undo(self) -> Content:
        self._playing.wipe()
        past, said = self.undo_table.ledger.history.get(self._to_undo), super()._undo()
        if past and not self._practice:
            self._turn_to(list(past.after))
        return said

    def _new(self) -> Content:
        engine = self._game.engine
        who = engine.combatant(name="New character")
        said = self._add(shelving(self.table, engine, Shelf.PARTY, who))
        self._view.value = EDIT
        return said

    def _copy(self) -> Content:
        return self._add(copying(self.table, self._game.engine, self.who))

    def _add(self, change: Change) -> Content:
        said = self.make(change)
        self._turn_to(list(change.edits))
        return said

    def _options(self) -> list[tuple[str, str]]:
        engine = self._game.engine
        groups = {
            "": self.table.characters(engine, Shelf.PARTY),
            " (bestiary)": self.table.characters(engine, Shelf.BESTIARY),
            " (sample)": samples.heroes(engine),
            " (sample foe)": samples.foes(engine),
        }
        return [(one.name + tail, one.record) for tail, some in groups.items() for one in some]
