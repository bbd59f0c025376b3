"""Bringing the party and foes from the library into a fight."""

from typing import Generic

import ipywidgets as widgets

from aeious import RulesError
from aeious.fights.engine.scene import When, Who
from aeious.table import shelves
from aeious.table.encounters import Encounter, Group
from aeious_widgets.kit.form_parts import offer, section
from aeious_widgets.kit.inputs import menu, row
from aeious_widgets.tools.tracker.running_fight import RunningFight


class FromLibrary(Generic[Who, When]):
    def __init__(self, tracker: RunningFight[Who, When]) -> None:
        self._tracker, self._game = tracker, tracker.game.engine
        self._foe = menu("A foe or an encounter", [])
        self._offered: tuple[list[Encounter], list[Who]] = [], []
        party = tracker.button("Add the party", self._add_party)
        add = tracker.button("Add foes", self._add_foes)
        controls = {"foe": self._foe, "add": add, "party": party}
        self.form: widgets.Widget = section("library", controls, row(*controls.values()))

    def draw(self, *, afresh: bool) -> None:
        table = self._tracker.table
        encounters, foes = table.encounters(self._game), shelves.bestiary(table, self._game)
        if (encounters, foes) == self._offered and not afresh:
            return
        self._offered = encounters, foes
        options = [(f"{one.name} (encounter)", one.record) for one in encounters]
        options += [(shelves.label(one), one.record) for one in foes]
        offer(self._foe, options, prefer=options[0][1] if afresh else None)

    def _add_foes(self) -> None:
        table, record = self._tracker.table, self._foe.value
        found = table.thing(record)
        encounter = found if isinstance(found, Encounter) else Encounter(groups=(Group(record),))
        self._tracker.fight.play(self._tracker.game.add, table.foes_of(self._game, encounter))

    def _add_party(self) -> None:
        tracker = self._tracker
        present = {one.record for one in tracker.scene.combatants}
        party = shelves.party(tracker.table, self._game)
        if not (absent := [one for one in party if one.record not in present]):
            raise RulesError("The whole party is in this fight already.")
        tracker.fight.play(tracker.game.add, absent)
