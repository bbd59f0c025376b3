"""Adding, changing and removing a table's own entries, in forms made from their declarations."""

from collections.abc import Callable
from dataclasses import MISSING, Field, fields
from functools import partial
from typing import Any

import ipywidgets as widgets
from traitlets import Dict

from aeious import RulesError
from aeious.core.errors import known, quoted
from aeious.settings.content import LISTS, notes_of
from aeious.settings.content_lists import read_lists
from aeious.settings.entry import Entry
from aeious.settings.ruleset import GAMES
from aeious_widgets.kit.inputs import button, digits_box, menu, pick, row
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import tag
from aeious_widgets.live.tree import name_controls, set_shown


class ContentEditor(widgets.VBox):
    """`value` holds a Ruleset's lists, as `differences()` gives them. New entries are `game`'s.

    `take` gets the lists as the reader wants them, and words for the change. It may refuse them.
    """

    value = Dict()

    def __init__(self, game: str, take: Callable[[dict[str, Any], str], object]) -> None:
        self._game, self._take = game, take
        self._form: _Form | None = None
        self._openers: dict[Entry, widgets.Button] = {}
        self._listed = row().add_class("entries")
        self._editing = widgets.VBox(**css("submits"))
        self._message = widgets.HTML()
        adders = {
            f"add_{key}": button(f"+ {kind.called}", partial(self._open, key))
            for key, kind in LISTS.items()
        }
        self._browsing = widgets.VBox([row(*adders.values()), self._listed])
        self._remover = button("Remove", self._remove)
        actions = {
            "save": button("Save", self._save, "primary"),
            "cancel": button("Cancel", self._close),
            "remove": self._remover,
        }
        self._actions = row(*actions.values())
        super().__init__([self._browsing, self._editing], **css("content-editor"))
        name_controls(adders | actions, in_link=False)
        name_controls({"content": self})
        self.observe(self._list, "value")
        self._close()

    def begin(self, game: str, fills: str = "") -> None:
        """Open a new rule in words, for the Missing note whose id is `fills`."""
        notes = notes_of(known(game, GAMES, "game"))
        title = notes[known(fills, notes, f"{game} note")].title if fills else ""
        self._show(_Form("rules_in_words", {"game": game, "fills": fills, "title": title}))

    def _entries(self) -> dict[str, tuple[Entry, ...]]:
        return read_lists({key: self.value.get(key, ()) for key in LISTS})

    def _list(self, _: object) -> None:
        earlier, self._openers = self._openers, {}
        for key, entries in self._entries().items():
            for place, entry in enumerate(entries, 1):
                text = f"Edit {entry.called.lower()}: {entry.heading}"
                opener = earlier.get(entry) or button(text, partial(self._open, key, entry))
                name_controls({f"edit_{key}_{place}": opener}, in_link=False)
                self._openers[entry] = opener
        self._listed.children = tuple(self._openers.values())

    def _open(self, key: str, entry: Entry | None = None) -> None:
        self._show(_Form(key, entry.to_table() if entry else {"game": self._game}, entry))

    def _show(self, form: "_Form") -> None:
        self._form, self._message.value = form, ""
        self._editing.children = (form, self._message, self._actions)
        set_shown(self._remover, form.entry is not None)
        set_shown(self._browsing, False)

    def _close(self) -> None:
        self._form, self._editing.children = None, ()
        set_shown(self._browsing, True)

    def _save(self) -> None:
        if form := self._form:
            try:
                self._put(form, form.read())
            except RulesError as error:
                self._message.value = tag("p", str(error), cls="refusal", role="alert")

    def _remove(self) -> None:
        if self._form:
            self._put(self._form)

    def _put(self, form: "_Form", *new: Entry) -> None:
        """Put `new` where the form's entry is, or last if it is not in the list."""
        lists = self._entries()
        old = lists[form.key]
        place = old.index(form.entry) if form.entry in old else len(old)
        for entry in new:
            if any(one != form.entry and one.identity == entry.identity for one in old):
                raise RulesError(f"{quoted(entry.heading)} is there already. Edit that one.")
        lists = read_lists(lists | {form.key: (*old[:place], *new, *old[place + 1 :])})
        tables = {key: [one.to_table() for one in lists[key]] for key in lists if lists[key]}
        done = "removed" if not new else "changed" if form.entry else "added"
        for entry in filter(None, new or [form.entry]):
            self._take(tables, f"the {entry.called.lower()} “{entry.heading}” is {done}.")
        self._close()


class _Form(widgets.VBox):
    def __init__(self, key: str, given: dict[str, Any], entry: Entry | None = None) -> None:
        self.key, self.entry, self._kind = key, entry, LISTS[key]
        self._parts = [part for part in fields(self._kind) if part.metadata["ask"]]
        self._boxes = {part.name: _box(part, given) for part in self._parts}
        about = tag("p", tag("strong", f"{self._kind.called}."), " ", self._kind.about)
        super().__init__([widgets.HTML(about), *self._boxes.values()])
        name_controls(self._boxes, in_link=False)
        if "game" in self._boxes:
            self._boxes["game"].observe(self._offer_for_game, "value")

    def read(self) -> Entry:
        values = {}
        for part in self._parts:
            typed, name = self._boxes[part.name].value, part.metadata["ask"]
            if part.default is MISSING and not typed.strip():
                raise RulesError(f"“{name}” cannot be empty.")
            # Read here first, so that a refusal names the box as the form does.
            values[part.name] = part.metadata["read"](typed, name)
        return self._kind(**values)

    def _offer_for_game(self, change: Any) -> None:
        for part in self._parts:
            if part.metadata["choices"]:
                self._boxes[part.name].options = _options(part, change.new)
                self._boxes[part.name].index = 0


def _box(part: Field[Any], given: dict[str, Any]) -> widgets.Widget:
    about, value = part.metadata, given.get(part.name, "")
    label = about["ask"] + ("" if part.default is MISSING else " (optional)")
    if part.name == "game":
        return pick(label, [(name, game) for game, name in GAMES.items()], value or part.default)
    if about["choices"]:
        return menu(label, _options(part, given.get("game", ""), value), value or None)
    hint = _typed(about["example"])
    if about["lines"] > 1:
        return widgets.Textarea(
            _typed(value), description=label, placeholder=hint, rows=about["lines"]
        )
    if part.type is int:
        return digits_box(label, value, hint)
    return widgets.Text(_typed(value), description=label, placeholder=hint)


def _options(part: Field[Any], game: str, held: str = "") -> list[tuple[str, str]]:
    """`held` may come from a file, and name a page that only that edition has."""
    titles = ({} if part.default is MISSING else {"": "None"}) | part.metadata["choices"](game)
    if held:
        titles.setdefault(held, held)
    return [(title, value) for value, title in titles.items()]


def _typed(value: object) -> str:
    return "\n".join(value) if isinstance(value, list) else str(value)
