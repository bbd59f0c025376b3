"""The AltReal fight tracker."""

import ipywidgets as widgets

from aeious import AS_WRITTEN, RulesError, Ruleset
from aeious.fights import combat
from aeious.fights.altreal.fighters import CombatClock, Fighter
from aeious_widgets.altreal.game import GAME
from aeious_widgets.altreal.tracker_care import Care, CriticalEffects
from aeious_widgets.altreal.tracker_turn import ROLLING, Turn
from aeious_widgets.altreal.tracker_views import ladder, status_of
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.inputs import fold
from aeious_widgets.live.markup import Content
from aeious_widgets.tools.tracker.tracker import Tracker


@calculator
def combat_tracker(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    return CombatTracker(rules)


class CombatTracker(Tracker[Fighter, CombatClock]):
    def __init__(self, rules: Ruleset) -> None:
        super().__init__(GAME, rules, (*ROLLING, combat.hurt))
        self._turn, self._tending, self._critical = Turn(self), Care(self), CriticalEffects(self)
        self._ladder = widgets.HTML()
        self.lay_out(
            self._turn.main,
            self._tending.forms,
            self._turn.forms,
            asking=[self._critical.form],
            folds=[fold("The turns to come", self._ladder)],
        )

    def status(self) -> tuple[str, Content]:
        return status_of(self.scene, self._turn.holder())

    def actor(self) -> Fighter | None:
        return self._turn.holder() or combat.acting(self.scene)

    def choose_actor(self, one: Fighter) -> None:
        """A second tap on a holder gives the turn back."""
        if not one.held and one is not combat.acting(self.scene):
            raise RulesError(f"{one.label} has no held action, and so must wait for their turn.")
        self.picked_actor.take(one if one.held and one is not self._turn.holder() else None)

    def is_running(self) -> bool:
        return combat.in_combat_time(self.scene)

    def moved_on(self) -> None:
        super().moved_on()
        self.picked_actor.take(None)

    def show_controls(self, actor: Fighter | None) -> None:
        self._turn.show(actor)
        self._tending.show(self.picked.among(self.scene.combatants))
        self._critical.show()
        self._ladder.value = ladder(self.scene)
