"""Editing a rule set: a control for each of one game's settings, its entries, and its changes.

It is parts for a tool to lay out, and keeps nothing: each control edits the table's draft.
"""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

import ipywidgets as widgets

from aeious import AS_WRITTEN, RulesError
from aeious.core.setting import Value
from aeious.settings.changes_in_words import setting_value
from aeious.settings.content import LISTS
from aeious.settings.house_rules import read_rules, write_rules
from aeious.settings.ruleset import GAMES, SETTINGS
from aeious.table.ledger.changes import Change, together
from aeious.table.ledger.ledger import DEVICE
from aeious.table.moves import noting
from aeious.table.rule_moves import (
    DRAFT,
    PUBLISHED,
    adding_changes,
    called,
    editing,
    name_in,
    rule_set,
    set_in_draft,
)
from aeious.table.rule_sets import Changes, RuleSet, settled
from aeious_widgets.kit.inputs import fold, menu, row
from aeious_widgets.live import values
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, tag
from aeious_widgets.live.state import State
from aeious_widgets.live.tree import is_control, name_controls, walk
from aeious_widgets.tools.bench.change_list import Lines, change_lines
from aeious_widgets.tools.bench.content_editor import ContentEditor
from aeious_widgets.tools.bench.setting_controls import SettingControls, in_plain_words
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.table_tool import TableTool

_GAMES = {"Both games": "both", **{f"{name} alone": game for game, name in GAMES.items()}}
_WRITER = "this-device"
"""An address names the table that wrote it, so Back and reload are not taken for a new link."""
_NAMELESS = "none"


class RuleEditor:
    def __init__(self, tool: TableTool, game: Game[Any, Any]) -> None:
        self._tool, self._game = tool, game.name
        self._drawn: RuleSet | None = None
        self.settings = SettingControls(game.name)
        title = widgets.Text(description="The book's title", placeholder="Thursday table")
        games = menu("The book holds", _GAMES.items())
        self._controls = {**self.settings.by_key, "title": title, "games": games}
        self._linked = {key.removeprefix(f"{game.name}."): key for key in self._controls}
        for name, key in self._linked.items():
            name_controls({name: self._controls[key]})
            for part in filter(is_control, walk(self._controls[key])):
                marks(part).take = partial(self._set, key)
        # One link serves both games, so what has no control here rides along.
        self._carried, self._writer = State("carried", in_link=True), State(_WRITER, in_link=True)
        marks(self._carried).take = marks(self._writer).take = lambda _: None
        fill = State("fill", in_link=True)  # the Missing note to write a rule for
        marks(fill).take = self._begin_filling
        self._entries = ContentEditor(game.name, self._put_entries)
        self._writing = fold(
            "Your table's own rules, conditions, weapons and tables", self._entries
        )
        self._changes, self._heading = Lines("reset", "Reset"), widgets.HTML()
        own = dict.fromkeys(self.settings.by_key)
        presets = {
            _slug(name): tool.button(name, partial(self._preset, name, own | dict(changes)))
            for name, changes in {"As written": {}, **game.presets}.items()
        }
        reset = tool.button("Reset all", self._reset_all)
        name_controls({**presets, "reset": reset})
        self.starts = [fold("Start from a preset", row(*presets.values()))]
        listed = [self._writing, self._heading, self._changes, row(reset), row(title, games)]
        self.changes = widgets.VBox([*listed, self._carried, self._writer, fill], **css("draft"))

    @property
    def draft(self) -> RuleSet:
        return set_in_draft(self._tool.table)

    def draw(self) -> None:
        draft = self.draft
        if draft == self._drawn:
            return
        self._drawn, changes = draft, draft.changes
        for key, control in self._controls.items():
            value = changes.get(key, AS_WRITTEN.value(key))
            control.value = value if key != "games" else "both" if value[1:] else value[0]
        self._entries.rules = draft.rules
        self._entries.value = {key: changes[key] for key in LISTS if key in changes}
        rest = {key: value for key, value in changes.items() if key not in self._controls}
        self._carried.value = write_rules(settled(rest)[0]) if rest else ""
        self._changes.show(change_lines(changes, self._edit))
        heading = "Your changes, in both games" if changes else "Both games are as written."
        self._heading.value = tag("p", tag("strong", heading))

    def finish_entry(self) -> None:
        self._entries.finish()

    def sign(self, *, is_addressed: bool) -> None:
        self._writer.value = self._device() if is_addressed and self._tool.host.site else ""

    def wrote(self, link: Mapping[str, str]) -> bool:
        """A table has no name until it keeps something, and until then has nothing to share."""
        return link.get(_WRITER) in (self._device(), _NAMELESS)

    def has_rules(self, link: Mapping[str, str]) -> bool:
        return not link.keys().isdisjoint({*self._linked, "carried"})

    def take_link(self, link: Mapping[str, str], *, is_whole: bool) -> dict[str, str]:
        """Open the set that a whole link describes, adding it if need be. Gives the other keys."""
        ours = {*self._linked, "carried"}
        if is_whole and not self.wrote(link):
            changes = self._described_by(link)
            if changes != self.draft.changes:
                self._tool.attempt(partial(self._open, changes))
        return {key: text for key, text in link.items() if key not in {*ours, _WRITER}}

    def _described_by(self, link: Mapping[str, str]) -> Changes:
        """A link holds what differs from the published rules, so it means the same to everyone."""
        changes = self._tool.table.published.differences()
        if "carried" in link:
            carried = read_rules(link["carried"].encode(), "The link").differences()
            changes = {key: it for key, it in changes.items() if key in self._controls} | {
                key: it for key, it in carried.items() if key not in self._controls
            }
        for name in self._linked.keys() & link.keys():
            key = self._linked[name]
            *_, box = walk(self._controls[key])
            trait, value = values.trait_for(box, link[name])
            changes[key] = _meant(key, values.chosen(box, value) if trait == "index" else value)
        settled(changes)  # which refuses a value that no set can hold
        return {key: value for key, value in changes.items() if value != AS_WRITTEN.value(key)}

    def _open(self, changes: Changes) -> Content:
        table = self._tool.table
        if changes == table.published.differences():
            text = f"Opened {called(rule_set(table, PUBLISHED))} from a link."
            return self._tool.make(Change(text, noting({DRAFT: PUBLISHED})))
        edits = adding_changes(table, changes)
        [(record, is_new)] = edits.items()
        name = name_in(table, edits)
        text = f"Added a link's rules as “{name}”." if is_new else f"Opened “{name}” from a link."
        return self._tool.make(together(text, edits, noting({DRAFT: record})))

    def _device(self) -> str:
        return str(self._tool.table.fields(DEVICE).get("name", _NAMELESS))

    def _set(self, key: str, value: Value) -> None:
        def move() -> None:
            """Nothing is said, since the answer changes with every step of a slider."""
            text = _now(key, value)
            self._tool.make(editing(self._tool.table, {key: _meant(key, value)}, text, key))

        try:
            self._tool.carry_out(move)
        except RulesError as error:
            raise RulesError(in_plain_words(str(error))) from None

    def _edit(self, text: str, changes: Changes) -> None:
        self._tool.attempt(lambda: editing(self._tool.table, changes, text))

    def _put_entries(self, lists: Changes, text: str) -> None:
        changes = dict.fromkeys(LISTS) | lists
        self._tool.carry_out(lambda: editing(self._tool.table, changes, text))

    def _preset(self, name: str, changes: Changes) -> Change:
        return editing(self._tool.table, changes, f"{GAMES[self._game]} starts from “{name}”.")

    def _reset_all(self) -> Change:
        changes = dict.fromkeys(self.draft.changes) | self._tool.table.published.differences()
        return editing(self._tool.table, changes, "everything is back as published.")

    def _begin_filling(self, note: str) -> None:
        if note:
            self._entries.begin(self._game, fills=note)
            self._writing.selected_index = 0


def _meant(key: str, value: Value) -> object:
    if key != "games":
        return value
    return tuple(GAMES) if value == "both" else (value,)


def _now(key: str, value: Value) -> str:
    if key == "title":
        return f"the book's title is “{value}”." if value else "the book has its usual title."
    if key == "games":
        return f"the book holds {GAMES.get(str(value), 'both games')}."
    return f"“{SETTINGS[key].title}” is {setting_value(value)}."


def _slug(name: str) -> str:
    return "preset-" + re.sub(r"\W+", "-", name.lower())
