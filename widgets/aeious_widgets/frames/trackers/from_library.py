"""Bringing the party, a foe or an encounter from the library into a fight."""

from typing import Generic

import ipywidgets as widgets

from aeious import RulesError
from aeious.fights.library import Group
from aeious.fights.scene import When, Who
from aeious_widgets.frames.kept_library import KeptLibrary
from aeious_widgets.frames.trackers.forms import offer, section
from aeious_widgets.frames.trackers.roster import Keeper
from aeious_widgets.kit.inputs import menu, row


class FromLibrary(Generic[Who, When]):
    def __init__(self, tracker: Keeper[Who, When]) -> None:
        self._tracker = tracker
        self._foe = menu("A foe or an encounter", [])
        party = tracker.button("Add the party", self._add_party)
        add = tracker.button("Add foes", self._add_foes)
        controls = {"party": party, "foe": self._foe, "add": add}
        self.form: widgets.Widget = section("library", controls, row(self._foe, add, party))
        self.read(KeptLibrary(tracker.fight.game))

    def read(self, kept: KeptLibrary[Who, When]) -> None:
        self._kept = kept
        encounters = kept.library.encounters(kept.game)
        self._groups = {one.record: one.groups for one in encounters}
        options = [(f"{one.name} (encounter)", one.record) for one in encounters]
        options += [(kept.label(one), one.record) for one in kept.bestiary()]
        offer(self._foe, options, prefer=options[0][1])

    def _add_foes(self) -> None:
        record = self._foe.value
        foes = self._kept.foes_of(self._groups.get(record, [Group(record)]))
        self._tracker.fight.play(self._tracker.add, foes)

    def _add_party(self) -> None:
        present = {one.record for one in self._tracker.fight.scene.combatants}
        absent = [one for one in self._kept.party() if one.record not in present]
        if not absent:
            raise RulesError("The whole party is in this fight already.")
        self._tracker.fight.play(self._tracker.add, absent)
