"""An encounter's name, and how many it has of each foe."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as widgets

from aeious.core.stats import stats_of
from aeious.fights.engine.scene import STAGING, Game
from aeious.table import shelves, shelving
from aeious.table.encounters import Encounter, Group
from aeious.table.ledger.changes import Change
from aeious_widgets.kit.form_parts import advice, offer, section
from aeious_widgets.kit.forms import Form
from aeious_widgets.kit.inputs import fold, menu, row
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
        self._lines: list[_Line] = []
        self._groups = widgets.VBox()
        add = tool.button("Add this foe", self._add, "primary")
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
        self._lines += [
            _Line(self._tool, self._game, self._chosen) for _ in groups[len(self._lines) :]
        ]
        keys = handles(foe.name for foe, _ in groups)
        for line, (foe, number), key in zip(self._lines, groups, keys, strict=False):
            line.show(foe, number, key, f"{encounter.record} {foe.record} {key}")
        self._groups.children = self._lines[: len(groups)]

    def _offer(self, foes: list[Any]) -> None:
        if foes != self._offered:
            labels = [*map(shelves.label, foes)]
            keys = handles(labels)
            self._records = {key: one.record for key, one in zip(keys, foes, strict=True)}
            offer(self._foe, list(zip(labels, keys, strict=True)))
            self._offered = foes

    def _add(self) -> Change:
        more = Group(self._records[self._foe.value], self._adding.read()["number"])
        return shelving.reinforcing(self._tool.table, self._game, self._chosen(), more)

    def _rename(self, _: str, name: str) -> None:
        self._tool.carry_out(lambda: shelving.renaming(self._chosen(), name))


class _Line(widgets.VBox):
    """One group. It is used again for whichever stands in its place."""

    def __init__(self, tool: TableTool, game: Game[Any, Any], chosen: Callable[[], Any]) -> None:
        self._tool, self._game, self._chosen = tool, game, chosen
        self._group, self._words = Group(), widgets.HTML()
        self._steps = {
            text.lower(): tool.button(text, partial(self._step, by)).add_class("repeats")
            for text, by in (("Fewer", -1), ("More", 1))
        }
        stats = {name: stats_of(Group)[name] for name in STAGING}
        stats["due"] = replace(stats["due"], title=f"Due at {game.clock.unit}", kind=int | None)
        self._staging = Form(stats, self._restage)
        hint = advice(
            "These are house rules. For a second wave, set when this group is due, "
            "then add the foe again."
        )
        heading = widgets.HBox([self._words, *self._steps.values()], **css("group"))
        super().__init__(
            [heading, fold("Ambush or wave", row(*self._staging.named.values()), hint)]
        )

    def show(self, foe: Any, number: int, key: str, subject: str) -> None:
        self._group = shelving.group_of(foe, number)
        words = shelving.with_staging(f"{shelves.label(foe)} × {number}", foe, self._game)
        self._words.value = tag("strong", words)
        self._staging.show(subject, vars(self._group) | {"due": foe.due or None})
        controls = self._steps | self._staging.named
        controls["shown-as"] = controls.pop("public_name")
        name_controls({f"{name}-{key}": one for name, one in controls.items()}, in_link=False)
        for button in self._steps.values():
            marks(button).subject = subject

    def _step(self, by: int) -> Change:
        more = replace(self._group, number=by)
        return shelving.reinforcing(self._tool.table, self._game, self._chosen(), more)

    def _restage(self, name: str, value: Any) -> None:
        state = {name: 0 if value is None else value}
        group = self._tool.table, self._game, self._chosen(), self._group
        self._tool.carry_out(lambda: shelving.restaging(*group, state))
