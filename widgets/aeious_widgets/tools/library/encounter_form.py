"""An encounter's name, and how many it has of each foe."""

from collections.abc import Callable
from functools import partial

import ipywidgets as widgets

from aeious.fights.engine.scene import MOST_COMBATANTS
from aeious.table.library import Encounter
from aeious_widgets.kit.form_parts import offer, section
from aeious_widgets.kit.inputs import button, menu, number_box, row
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import tag
from aeious_widgets.live.tree import name_controls
from aeious_widgets.tools.library import edits
from aeious_widgets.tools.library.listing import handles


class EncounterForm(widgets.VBox):
    def __init__(self, attempt: Callable[[Callable[[edits.Kept], str]], None]) -> None:
        self._attempt, self._encounter = attempt, Encounter()
        self._name, self._foe = widgets.Text(description="Its name"), menu("Foe", [])
        self._number = number_box("How many", 1, 1, MOST_COMBATANTS)
        self._records: dict[str, str] = {}
        self._lines: list[widgets.HBox] = []
        self._groups = widgets.VBox()
        add, rename = button("Add to it", self._add), button("Rename", self._rename)
        adding = {"foe": self._foe, "number": self._number, "add": add}
        naming = {"name": self._name, "rename": rename}
        super().__init__(
            [
                self._groups,
                section("group", adding, row(*adding.values())),
                section("encounter", naming, row(*naming.values())),
            ]
        )

    def show(self, kept: edits.Kept, encounter: Encounter) -> None:
        if (encounter.record, encounter.name) != (self._encounter.record, self._encounter.name):
            self._name.value = encounter.name
        self._encounter, foes = encounter, kept.bestiary()
        labels = [*map(kept.label, foes)]
        keys = handles(labels)
        self._records = {key: one.record for key, one in zip(keys, foes, strict=True)}
        offer(self._foe, list(zip(labels, keys, strict=True)))
        groups = encounter.groups
        self._lines += map(self._line, range(len(self._lines), len(groups)))
        keys = handles(getattr(kept.find(group.record), "name", "") for group in groups)
        for line, group, key in zip(self._lines, groups, keys, strict=False):
            words, fewer, more = line.children
            words.value = tag("strong", edits.told(kept, group))
            name_controls({f"fewer-{key}": fewer, f"more-{key}": more})
        self._groups.children = self._lines[: len(groups)]

    def _line(self, place: int) -> widgets.HBox:
        def step(by: int) -> None:
            self._reinforce(self._encounter.groups[place].record, by)

        steps = button("Fewer", partial(step, -1)), button("More", partial(step, 1))
        return widgets.HBox([widgets.HTML(), *steps], **css("group"))

    def _add(self) -> None:
        self._reinforce(self._records[self._foe.value], self._number.value)

    def _reinforce(self, record: str, by: int) -> None:
        self._attempt(lambda kept: edits.reinforce(kept, self._encounter, record, by))

    def _rename(self) -> None:
        self._attempt(lambda kept: edits.rename(kept, self._encounter, self._name.value))
