"""Rosters into the library and out of it."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from aeious import RulesError
from aeious.fights.engine.scene import Game
from aeious.settings.house_rules import text_of
from aeious.table.characters import Shelf
from aeious.table.ledger.changes import Change
from aeious.table.rosters import NOT_EXPORTED, Import, exported
from aeious_widgets.kit.form_parts import advice, section
from aeious_widgets.kit.inputs import fold, pick, row
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import Content, tag
from aeious_widgets.live.tree import name_controls
from aeious_widgets.tools.table_tool import TableTool
from aeious_widgets.tools.tracker.roster import roster_advice, roster_box

_ROSTERS_HOLD = (
    "A roster holds combat numbers and wounds. Only a backup holds skills and other lists. "
    "To import a CSV file, use “Open a file” below."
)
_UPDATING = (
    "Updating changes only what the roster gives, so skills and the like are kept. "
    "Anyone new is added either way."
)
_MOST_NAMED = 5


class Rosters(widgets.VBox):
    """A roster that names known characters waits here until the GM says what to do with them."""

    def __init__(
        self, tool: TableTool, game: Game[Any, Any], turn_to: Callable[[str], object]
    ) -> None:
        """`turn_to` shows a record that was imported."""
        self._tool, self._game, self._turn_to = tool, game, turn_to
        self._waiting: Import[Any, Any] | None = None
        self._is_typed = False
        self._typed, self._question = roster_box(game), widgets.HTML()
        self._into = pick("Rows with no Side go to", [("Bestiary", "bestiary"), ("Party", "party")])
        for control in (self._typed, self._into):
            control.observe(self._withdraw, "value")
        buttons = {
            "add": tool.button("Import", self._import_typed, "primary"),
            "export": tool.button("Export as CSV", self._export),
        }
        answers = {
            "update": tool.button("Update them", lambda: self._answer(Import.updating), "primary"),
            "as-new": tool.button("Add them as new", lambda: self._answer(Import.adding)),
            "cancel": tool.button("Cancel", self._cancel),
        }
        name_controls({f"import-{key}": one for key, one in answers.items()}, in_link=False)
        asking = [self._question, row(*answers.values())]
        self._asking = widgets.VBox(asking, **css("tools", "comes-into-view"))
        form = section(
            "roster",
            {"text": self._typed, "into": self._into, **buttons},
            advice(f"{roster_advice(game)} {_ROSTERS_HOLD}"),
            *(self._typed, self._into, row(*buttons.values())),
        )
        self._fold = fold("Import or export a roster", form)
        super().__init__()

    def draw(self) -> None:
        self.children = [self._fold, self._asking] if self._waiting else [self._fold]
        if self._waiting:
            self._question.value = self._asked(self._waiting)

    def import_file(self, name: str, content: bytes) -> Content:
        self._waiting = None
        try:
            return self._import(text_of(content, "Save it as CSV, or paste it."), is_typed=False)
        except RulesError as error:
            raise RulesError(f"{name}: {error} Nothing has changed.") from None

    def _import_typed(self) -> Content:
        self._waiting = None
        return self._import(self._typed.value, is_typed=True)

    def _import(self, text: str, *, is_typed: bool) -> Content:
        found = Import.of(text, self._game, Shelf(self._into.value))
        self._is_typed = is_typed
        if not found.known(self._tool.table):
            return self._make(found, found.adding(self._tool.table))
        self._waiting = found
        return "Some of these are here already. Choose below whether to update them."

    def _asked(self, waiting: Import[Any, Any]) -> str:
        names = [one.name for one in waiting.known(self._tool.table).values()]
        listed = ", ".join(names[:_MOST_NAMED]) or "nobody now"
        if len(names) > _MOST_NAMED:
            listed += f" and {len(names) - _MOST_NAMED:,} more"
        return tag("p", tag("strong", f"Already in your library: {listed}."), " ", _UPDATING)

    def _answer(self, move: Callable[..., Change]) -> Content:
        assert self._waiting  # the buttons are on the page only while one waits
        return self._make(self._waiting, move(self._waiting, self._tool.table))

    def _make(self, found: Import[Any, Any], change: Change) -> Content:
        said = self._tool.make(change) if change.edits else "They all match the roster already."
        self._waiting = None
        if self._is_typed:
            self._typed.value = ""
        if change.edits:
            self._turn_to(next(iter(change.edits)))
        return [said, *(f" {notice}" for notice in found.notices)]

    def _cancel(self) -> str:
        self._waiting = None
        return "Nothing was imported."

    def _withdraw(self, _: object) -> None:
        """The question was about the roster as it stood."""
        if self._waiting:
            self._tool.attempt(self._cancel)

    def _export(self) -> str:
        text = exported(self._tool.table, self._game)
        said = self._tool.host.offer(f"{self._game.name}-roster.csv", text)
        return f"{said} {NOT_EXPORTED}"
