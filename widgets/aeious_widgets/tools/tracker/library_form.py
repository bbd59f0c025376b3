"""Bringing the party and foes from the library into a fight, and writing the party back."""

from typing import Generic

import ipywidgets as widgets

from aeious import RulesError
from aeious.fights.engine.scene import When, Who
from aeious.table import aftermath
from aeious.table.library import Group, Shelf
from aeious_widgets.kit.form_parts import offer, section
from aeious_widgets.kit.inputs import menu, row
from aeious_widgets.live.markup import tag
from aeious_widgets.live.tree import set_shown
from aeious_widgets.tools.kept_library import KeptLibrary
from aeious_widgets.tools.tracker.running_fight import Keeper


class FromLibrary(Generic[Who, When]):
    def __init__(self, tracker: Keeper[Who, When]) -> None:
        self._tracker = tracker
        self._foe = menu("A foe or an encounter", [])
        party = tracker.button("Add the party", self._add_party)
        add = tracker.button("Add foes", self._add_foes)
        write = tracker.button("Write back to the party", self._write_back)
        controls = {"party": party, "foe": self._foe, "add": add, "write": write}
        self.form: widgets.Widget = section("library", controls, row(self._foe, add, party, write))
        self._question = widgets.HTML()
        accept = tracker.button("Write them back", self._write_back, "primary")
        self.offer = section("aftermath", {"write": accept}, row(self._question, accept))
        self.offer.add_class("asking")
        self.read(KeptLibrary(tracker.fight.game))

    def read(self, kept: KeptLibrary[Who, When]) -> None:
        self._kept = kept
        encounters = kept.library.encounters(kept.game)
        self._groups = {one.record: one.groups for one in encounters}
        options = [(f"{one.name} (encounter)", one.record) for one in encounters]
        options += [(kept.label(one), one.record) for one in kept.bestiary()]
        offer(self._foe, options, prefer=options[0][1])

    def refresh(self, *, is_over: bool) -> None:
        changed = self._changed() if is_over else []
        set_shown(self.offer, bool(changed))
        if changed:
            names = ", ".join(one.name for one in changed)
            self._question.value = tag("p", f"Keep the wounds and spent pools of {names}?")

    def _changed(self) -> list[Who]:
        return list(aftermath.changed_records(self._tracker.fight.scene, self._kept.library))

    def _write_back(self) -> str:
        if not (changed := self._changed()):
            raise RulesError("Nobody here from your own party differs from their sheet.")
        with self._kept.changing() as library:
            library.put(self._kept.game, Shelf.PARTY, *changed)
        names = ", ".join(one.name for one in changed)
        return self._kept.warning or f"Written back to the party: {names}."

    def _add_foes(self) -> None:
        record = self._foe.value
        foes = self._kept.foes_of(self._groups.get(record, [Group(record)]))
        self._tracker.fight.play(self._tracker.game.add, foes)

    def _add_party(self) -> None:
        present = {one.record for one in self._tracker.fight.scene.combatants}
        absent = [one for one in self._kept.party() if one.record not in present]
        if not absent:
            raise RulesError("The whole party is in this fight already.")
        self._tracker.fight.play(self._tracker.game.add, absent)
