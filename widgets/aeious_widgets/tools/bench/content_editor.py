"""Adding, changing and removing a table's own entries."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import ipywidgets as widgets
from traitlets import Dict

from aeious import AS_WRITTEN, RulesError
from aeious.core.errors import known, quoted
from aeious.settings.content import LISTS, notes_of
from aeious.settings.content_lists import read_lists
from aeious.settings.entry import Entry
from aeious.settings.fight_content import CRITICAL, NamedCondition
from aeious.settings.named_conditions import following_rename, gives
from aeious.settings.ruleset import GAMES
from aeious.settings.starters import starter_conditions, with_starters
from aeious_widgets.kit.inputs import button, row
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import tag
from aeious_widgets.live.tree import name_controls, set_shown
from aeious_widgets.tools.bench.entry_form import EntryForm


class ContentEditor(widgets.VBox):
    """`value` holds a Ruleset's lists, as `differences()` gives them. New entries are `game`'s.

    `take` gets the lists as the reader wants them, and words for the change. It may refuse them.
    """

    value = Dict()

    def __init__(self, game: str, take: Callable[[dict[str, Any], str], object]) -> None:
        self._game, self._take = game, take
        self.rules = AS_WRITTEN
        """The draft, whose settings decide what our notes say."""
        self._form: EntryForm | None = None
        self._entries = read_lists(dict.fromkeys(LISTS, ()))
        self._openers: dict[Entry, widgets.Button] = {}
        self._listed = row().add_class("entries")
        self._editing = widgets.VBox(**css("submits"))
        self._message = widgets.HTML()
        adders = {
            f"add_{key}": button(f"+ {kind.called}", partial(self._open, key))
            for key, kind in LISTS.items()
        }
        self._starters = {
            f"starter_{what}": button(f"Add our starter {what}", partial(self._add_starters, what))
            for what in ("conditions", "criticals")
        }
        offered = [row(*adders.values()), row(*self._starters.values())]
        self._browsing = widgets.VBox([*offered, self._listed])
        self._remover = button("Remove", self._remove)
        actions = {
            "save": button("Save", self._save, "primary"),
            "cancel": button("Cancel", self._close),
            "remove": self._remover,
        }
        self._actions = row(*actions.values())
        super().__init__([self._browsing, self._editing], **css("content-editor"))
        name_controls(adders | self._starters | actions, in_link=False)
        name_controls({"content": self})
        self.observe(self._list, "value")
        self._close()

    def begin(self, game: str, fills: str = "") -> None:
        """Open a new rule in words, for the Missing note whose id is `fills`."""
        notes = notes_of(known(game, GAMES, "game"))
        title = notes[known(fills, notes, f"{game} note")].title if fills else ""
        given = {"game": game, "fills": fills, "title": title}
        self._show(EntryForm("rules_in_words", given, self._conditions, self.rules))

    def finish(self) -> None:
        """Save the form that is open, if any, as its own button would."""
        if form := self._form:
            try:
                self._put(form, form.read())
            except RulesError as error:
                self._refuse(str(error))
                called = LISTS[form.key].called.lower()
                raise RulesError(f"Finish your {called} first, or cancel it. {error}") from None

    def _conditions(self, game: str) -> list[str]:
        return [one.heading for one in self._entries["conditions"] if one.game == game]

    def _list(self, _: object) -> None:
        self._entries = read_lists({key: self.value.get(key, ()) for key in LISTS})
        earlier, self._openers = self._openers, {}
        for key, entries in self._entries.items():
            for place, entry in enumerate(entries, 1):
                whose = "" if entry.game == self._game else f" ({GAMES[entry.game]})"
                text = f"Edit {entry.called.lower()}: {entry.heading}{whose}"
                opener = earlier.get(entry) or button(text, partial(self._open, key, entry))
                name_controls({f"edit_{key}_{place}": opener}, in_link=False)
                self._openers[entry] = opener
        self._listed.children = tuple(self._openers.values())
        rules = AS_WRITTEN.changed(self._entries)
        has = {own.identity for own in rules.conditions}
        wanted = {own.identity for own in starter_conditions(self._game)}
        self._starters["starter_conditions"].disabled = wanted <= has
        self._starters["starter_criticals"].disabled = bool(rules.tables(self._game, CRITICAL))

    def _add_starters(self, what: str) -> None:
        with_table = what == "criticals"
        rules = with_starters(AS_WRITTEN.changed(self._entries), self._game, criticals=with_table)
        added = "criticals and their conditions" if with_table else what
        self._keep({key: getattr(rules, key) for key in LISTS}, f"the starter {added} are added.")

    def _open(self, key: str, entry: Entry | None = None) -> None:
        given = {"game": entry.game, **entry.to_table()} if entry else {"game": self._game}
        self._show(EntryForm(key, given, self._conditions, self.rules, entry))

    def _show(self, form: EntryForm) -> None:
        self._form, self._message.value = form, ""
        self._editing.children = (form.add_class("comes-into-view"), self._message, self._actions)
        set_shown(self._remover, form.entry is not None)
        set_shown(self._browsing, False)

    def _close(self) -> None:
        self._form, self._editing.children = None, ()
        set_shown(self._browsing, True)

    def _save(self) -> None:
        with suppress(RulesError):  # the form shows it
            self.finish()

    def _remove(self) -> None:
        if not (form := self._form) or not (entry := form.entry):
            return
        lists = self._entries | {form.key: [one for one in self._entries[form.key] if one != entry]}
        try:
            if users := [one.heading for one in self._all() if gives(one, entry)]:
                raise RulesError(f"“{users[0]}” gives this condition. Remove it there first.")
            self._keep(lists, _said(entry, "removed"))
        except RulesError as error:
            self._refuse(str(error))

    def _all(self) -> list[Entry]:
        return [entry for entries in self._entries.values() for entry in entries]

    def _put(self, form: EntryForm, new: Entry) -> None:
        """Put `new` where the form's entry is, or last if it is not in the list."""
        lists, old = dict(self._entries), form.entry
        listed = lists[form.key]
        if any(one != old and one.identity == new.identity for one in listed):
            raise RulesError(
                f"{quoted(new.heading)} is there already. Edit that one, or rename this one."
            )
        place = listed.index(old) if old in listed else len(listed)
        lists[form.key] = (*listed[:place], new, *listed[place + 1 :])
        if isinstance(old, NamedCondition) and old in listed and old.heading != new.heading:
            for key, entries in lists.items():
                lists[key] = tuple(following_rename(one, old, new.heading) for one in entries)
        self._keep(lists, _said(new, "changed" if old else "added"))

    def _keep(self, lists: Mapping[str, Sequence[Entry]], said: str) -> None:
        read = read_lists(lists)
        self._take({key: [one.to_table() for one in read[key]] for key in read if read[key]}, said)
        self._close()

    def _refuse(self, message: str) -> None:
        self._message.value = tag("p", message, cls="refusal", role="alert")


def _said(entry: Entry, done: str) -> str:
    return f"the {entry.called.lower()} “{entry.heading}” is {done}."
