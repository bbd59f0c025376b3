"""An encounter's name, and how many it has of each foe."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as widgets

from aeious.core.stats import stats_of
from aeious.fights.engine.scene import Game
from aeious.table import shelves, shelving
from aeious.table.encounters import Encounter, Group
from aeious.table.ledger.changes import Change
from aeious_widgets.kit.form_parts import offer, section
from aeious_widgets.kit.forms import Form
from aeious_widgets.kit.inputs import menu, row
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import tag
from aeious_widgets.live.tree import handles, name_controls
from aeious_widgets.tools.table_tool import TableTool


class EncounterForm(widgets.VBox):
    def __init__(self, tool: TableTool, game: Game[Any, Any], chosen: Callable[[], Any]) -> None:
        """`chosen` gives the encounter as the table has it now."""
        self._tool, self._game, self._chosen = tool, game, chosen
        name = replace(stats_of(Encounter)["name"], title="Its name")
        self._naming = Form({"name": name}, self._rename)
        self._adding = Form({"number": stats_of(Group)["number"]})
        self._foe = menu("Foe", [])
        self._offered: list[Any] = []
        self._records: dict[str, str] = {}
        self._lines: list[widgets.HBox] = []
        self._in_lines: list[str] = []
        self._groups = widgets.VBox()
        add = tool.button("Add to it", self._add, "primary")
        adding = {"foe": self._foe, **self._adding.named, "add": add}
        super().__init__(
            [
                self._groups,
                section("group", adding, row(*adding.values())),
                section("encounter", self._naming.named, *self._naming.named.values()),
            ]
        )

    def show(self, encounter: Encounter) -> None:
        self._naming.show(encounter.record, encounter)
        self._adding.show(encounter.record, Group())
        self._offer(shelves.bestiary(self._tool.table, self._game))
        groups = shelving.groups_of(self._tool.table, self._game, encounter)
        self._in_lines = [foe.record for foe, _ in groups]
        self._lines += map(self._line, range(len(self._lines), len(groups)))
        keys = handles(foe.name for foe, _ in groups)
        for line, (foe, number), key in zip(self._lines, groups, keys, strict=False):
            words, fewer, more = line.children
            words.value = tag("strong", f"{shelves.label(foe)} × {number}")
            name_controls({f"fewer-{key}": fewer, f"more-{key}": more})
            marks(fewer).subject = marks(more).subject = f"{encounter.record} {foe.record}"
        self._groups.children = self._lines[: len(groups)]

    def _offer(self, foes: list[Any]) -> None:
        if foes != self._offered:
            labels = [*map(shelves.label, foes)]
            keys = handles(labels)
            self._records = {key: one.record for key, one in zip(keys, foes, strict=True)}
            offer(self._foe, list(zip(labels, keys, strict=True)))
            self._offered = foes

    def _line(self, place: int) -> widgets.HBox:
        def step(by: int) -> Change:
            return self._reinforce(self._in_lines[place], by)

        steps = [
            self._tool.button(text, partial(step, by)).add_class("repeats")
            for text, by in (("Fewer", -1), ("More", 1))
        ]
        return widgets.HBox([widgets.HTML(), *steps], **css("group"))

    def _add(self) -> Change:
        return self._reinforce(self._records[self._foe.value], self._adding.read()["number"])

    def _reinforce(self, record: str, by: int) -> Change:
        return shelving.reinforcing(self._tool.table, self._game, self._chosen(), record, by)

    def _rename(self, _: str, name: str) -> None:
        self._tool.carry_out(lambda: shelving.renaming(self._chosen(), name))
