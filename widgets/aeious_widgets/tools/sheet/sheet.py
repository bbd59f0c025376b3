"""A character sheet: whose it is, which view is on show, and how it is kept."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Generic

import ipywidgets as widgets

from aeious import RulesError, Ruleset
from aeious.fights.engine.scene import Who
from aeious.table import samples
from aeious.table.copies import differences, read_character, write_character
from aeious.table.library import Shelf
from aeious_widgets.kit.files import upload
from aeious_widgets.kit.inputs import button, menu, pick, row
from aeious_widgets.kit.link_text import MOST_BYTES, pack, unpack
from aeious_widgets.live.abilities import Abilities, Role
from aeious_widgets.live.hosts import Host, PageHost
from aeious_widgets.live.markup import tag
from aeious_widgets.live.state import State
from aeious_widgets.live.tree import Answer, name_controls, refusal_html, set_shown, walk
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.kept_library import LIBRARY, KeptLibrary
from aeious_widgets.tools.sheet import sharing
from aeious_widgets.tools.sheet.edit import EditView
from aeious_widgets.tools.sheet.play import PlayView

PLAY, EDIT, SEND = VIEWS = ("Play", "Edit", "Send")
_UNDO_STEPS = 100


class Sheet(Abilities, widgets.VBox, Generic[Who]):
    role = Role.TOOL
    journals = (LIBRARY,)
    offers_link = False

    def __init__(self, game: Game[Who, Any], rules: Ruleset) -> None:
        self._game, self._engine, self._rules = game, game.engine, rules
        self._host: Host = PageHost()
        self._kept = KeptLibrary(self._engine)
        self._undoing: list[Callable[[], object]] = []
        self._typing_in: object = None
        self._quiet = True  # a link's values arrive before the library does
        self.who: Who = self._kept.party()[0]

        self._record = State("who", in_link=True)
        self._parcel = State("link", in_link=True)  # the character that has arrived
        self._chooser, self._view = menu("Character", []), pick("View", VIEWS)
        self._answer, self._warning = Answer(), widgets.HTML()
        self._comparison, self._sending = widgets.HTML(), widgets.HTML()
        actions: dict[str, tuple[str, Callable[[], None]]] = {
            "new": ("New", self._new),
            "copy": ("Make my own copy", self._copy),
            "undo": ("Undo", self._undo),
            "file": ("Save to a file", self._save_file),
            "accept": ("Use this copy", self._accept),
            "decline": ("Keep mine", partial(self._settle, "You kept your copy.")),
        }
        made = {key: button(text, self.guarded(act)) for key, (text, act) in actions.items()}
        opener = upload("Open a character's file", MOST_BYTES, self._take_file)
        more = {"choose": self._chooser, "view": self._view, "open": opener}
        name_controls(made | more, in_link=False)
        self._undo_button, self._file = made["undo"], made["file"]
        self._play = PlayView(game, rules, self)
        self._edit: EditView[Who] | None = None
        self._editing, self._posting = widgets.VBox(), widgets.VBox()
        self._posting.children = [self._sending, row(self._file, opener)]
        sample = tag("p", "A sample of our own. Roll away: nothing is saved until you copy it.")
        self._sample = row(widgets.HTML(sample), made["copy"]).add_class("sample")
        self._offer = widgets.VBox([self._comparison, row(made["accept"], made["decline"])])
        tray = widgets.VBox([row(self._answer, made["undo"]), self._play.tray]).add_class("tray")
        head = [row(self._chooser, made["new"]), self._view, self._sample, self._warning, tray]
        views = [self._offer, self._play.box, self._editing, self._posting, self._play.paper]
        super().__init__([*head, *views, self._record, self._parcel])
        self.add_class("character-sheet")
        for control, act in (
            (self._record, lambda: self._choose(self._record.value)),
            (self._chooser, lambda: self._choose(self._chooser.value)),
            (self._parcel, self._receive),
            (self._view, self._turn),
        ):
            control.observe(partial(self._heard, act), "value")
        set_shown(self._offer, False)
        self._show()
        self.say(self._greeting())

    @property
    def journaled(self) -> set[widgets.Widget]:
        return {self._chooser, *walk(self._editing)}

    def keep_in(self, host: Host) -> None:
        self._host, self._kept, self._quiet = host, KeptLibrary(self._engine, host), False
        self.who = self._kept.find(self._kept.party()[0].record) or self.who
        self._show()
        self.say(self._greeting())
        if self._record.value:
            self.guarded(partial(self._choose, self._record.value))()
        self.guarded(self._receive)()

    def guarded(self, action: Callable[[], object]) -> Callable[..., None]:
        """The action as a handler, whose refusal stands in the tray and leaves the sheet usable."""

        def handler(*_: object) -> None:
            try:
                action()
            except RulesError as error:
                self._answer.show(refusal_html(str(error)))

        return handler

    def say(self, said: str) -> None:
        self._answer.show(tag("p", said.strip(), cls="news"))

    def change(self, after: Who, said: str, typing_in: object = None) -> None:
        """Keystrokes in one box are one step to undo, and leave the form as it is typed."""
        if after != (before := self.who):
            self._revise(after)
            if typing_in is None or typing_in != self._typing_in:
                self._remember(partial(self._revise, before))
            self._typing_in = typing_in
            self._show(form=typing_in is None)
        self.say(said)

    @property
    def _is_sample(self) -> bool:
        return self.who.record.startswith(samples.SAMPLE)

    def _heard(self, action: Callable[[], object], _: object) -> None:
        if not self._quiet:
            self.guarded(action)()

    def _quietly(self, control: widgets.Widget, **traits: object) -> None:
        was, self._quiet = self._quiet, True
        for name, value in traits.items():
            setattr(control, name, value)
        self._quiet = was

    def _revise(self, after: Who) -> None:
        if self._is_sample:
            self.who = after
        else:
            self._store(replace(after, revision=self.who.revision + 1))

    def _store(self, who: Who | None, record: str = "") -> None:
        """Put a character in the library and on show, or with None delete `record`."""
        library = self._kept.library
        try:
            with self._kept.changing():
                if who is None:
                    library.delete(record)
                else:
                    shelf = item.shelf if (item := library.items.get(who.record)) else Shelf.PARTY
                    [record] = library.put(self._engine, shelf, who)
        except RulesError:
            if library is not self._kept.library:  # it has moved on, and was read again
                self._open(self._kept.find(self.who.record) or self._kept.party()[0])
            raise
        self.who = self._kept.find(record) or self.who

    def _remember(self, undo: Callable[[], object]) -> None:
        self._undoing = [*self._undoing[1 - _UNDO_STEPS :], undo]

    def _undo(self) -> None:
        self._undoing[-1]()
        self._undoing.pop()
        self._typing_in = None
        self._play.wipe()
        self._quietly(self._record, value=self.who.record)
        self._show()
        self.say("Undone.")

    def _open(self, who: Who) -> None:
        self.who, self._undoing, self._typing_in = who, [], None
        self._quietly(self._record, value=who.record)
        self._withdraw_offer()
        self._show()

    def _choose(self, record: str) -> None:
        if (who := self._kept.find(record)) is None:
            raise RulesError("That character is not in this device's library.")
        if self._parcel.value and record == self._record.value:
            self.who = who  # the address names it beside a character that has arrived
            self._show()
            return
        self._open(who)
        self.say(self._greeting())

    def _greeting(self) -> str:
        hint = {PLAY: "Tap a line to roll it.", EDIT: "It saves as you type.", SEND: ""}
        if self._is_sample and self._view.value != PLAY:
            return f"Make your own copy of {self.who.name} to edit or send it."
        return f"{self.who.name}. {self._game.condition(self.who)} {hint[self._view.value]}"

    def _turn(self) -> None:
        self._typing_in = None
        self._show()
        if not self._parcel.value:
            self.say(self._greeting())

    def _new(self) -> None:
        self._add(self._engine.combatant(name="New character"), "Enter your numbers.", EDIT)

    def _copy(self) -> None:
        said = f"{self.who.name} is now yours, and saves as you play."
        self._add(replace(self.who, record="", side=""), said, self._view.value)

    def _add(self, who: Who, said: str, view: str) -> None:
        shown = self.who
        self._store(who)
        self._quietly(self._view, value=view)
        self._open(self.who)
        self._remember(partial(self._take_out, self.who.record, shown))
        self._settle(said)

    def _take_out(self, record: str, shown: Who) -> None:
        self._store(None, record)
        self.who = shown

    def _save_file(self) -> None:
        self.say(
            self._host.offer(sharing.file_name(self.who), write_character(self.who, self._engine))
        )

    def _take_file(self, _: str, content: Callable[[], bytes]) -> None:
        def take() -> None:
            self._quietly(self._parcel, value=pack(sharing.KIND, sharing.text_of(content())))
            self._receive()

        self.guarded(take)()

    def _arrived(self) -> Who:
        theirs = read_character(unpack(sharing.KIND, self._parcel.value), self._engine)
        self._game.rollables(theirs, 0, 0, self._rules)  # refuses what could not be played
        if theirs.record in self._kept.library.items and not self._kept.find(theirs.record):
            raise RulesError("Something else in the library has its id.")
        return theirs

    def _receive(self) -> None:
        if not (parcel := self._parcel.value):
            return
        try:
            theirs = self._arrived()
            if (ours := self._kept.find(theirs.record)) is None:
                self._add(theirs, f"{theirs.name} has joined the party.", PLAY)
                return
        except RulesError as error:
            self._settle("")
            raise RulesError(f"{error} Nothing was changed.") from None
        self._open(ours)
        if not differences(ours, theirs):
            self.say(f"You already have this copy of {ours.name}.")
            return
        self._quietly(self._parcel, value=parcel)
        self._comparison.value = sharing.comparison(ours, theirs)
        set_shown(self._offer, True)
        self._show()
        self.say(sharing.question(ours, theirs))

    def _accept(self) -> None:
        if self._parcel.value:
            ours = self.who
            self._store(self._arrived())
            self._remember(partial(self._store, ours))
            self._settle(f"{self.who.name} is updated.")

    def _withdraw_offer(self) -> None:
        self._quietly(self._parcel, value="")  # so that a reload does not make it again
        set_shown(self._offer, False)

    def _settle(self, said: str) -> None:
        self._withdraw_offer()
        self._show()
        self.say(said)

    def _show(self, *, form: bool = True) -> None:
        own, view = not self._is_sample, None if self._parcel.value else self._view.value
        if (options := self._options()) != self._chooser.options:
            self._quietly(self._chooser, options=options)
        self._quietly(self._chooser, value=self.who.record)
        self._warning.value = self._kept.warning and refusal_html(self._kept.warning)
        self._undo_button.disabled, self._file.disabled = not self._undoing, not own
        self._play.show()
        editing, sending = own and view == EDIT, own and view == SEND
        if editing and form:
            self._edit = self._edit or EditView(self._game, self)
            self._edit.show()
        self._editing.children = [self._edit.box] if editing and self._edit else []
        self._sending.value = (
            sharing.sending(self.who, self._engine, self._host.site) if sending else ""
        )
        set_shown(self._sample, not own)
        set_shown(self._posting, view == SEND)
        for box in (self._play.box, self._play.tray):
            set_shown(box, view == PLAY)

    def _options(self) -> tuple[tuple[str, str], ...]:
        shelved = partial(self._kept.library.characters, self._engine)
        groups = {
            "": shelved(Shelf.PARTY),
            " (bestiary)": shelved(Shelf.BESTIARY),
            " (sample)": samples.heroes(self._engine),
            " (sample foe)": samples.foes(self._engine),
        }
        return tuple((one.name + tail, one.record) for tail, some in groups.items() for one in some)
