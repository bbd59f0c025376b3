"""The AEIOUS period tracker."""

from typing import Any

import ipywidgets as widgets

from aeious import AS_WRITTEN, RulesError, Ruleset
from aeious.core.working import count
from aeious.fights.aeious.characters import Character, Period, PeriodClock
from aeious_widgets.aeious.game import GAME
from aeious_widgets.aeious.tracker_care import Care
from aeious_widgets.aeious.tracker_turn import Turn
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.live.markup import Content
from aeious_widgets.tools.tracker.tracker import Tracker

_MOST_NAMED = 3


@calculator
def period_tracker(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    return PeriodTracker(rules)


class PeriodTracker(Tracker[Character, PeriodClock]):
    def __init__(self, rules: Ruleset) -> None:
        super().__init__(GAME, rules)
        self._turn, self._tending = Turn(self), Care(self)
        self.lay_out(self._turn.main, self._tending.forms, self._turn.forms)

    def status(self) -> tuple[str, Content]:
        everyone, actor = self.scene.combatants, self.actor()
        title = f"Period {self.scene.clock.period}" + (f": {actor.label}" if actor else "")
        spent = [one.label for one in everyone if one.standing and not one.slots_left]
        names = ", ".join(spent) if len(spent) <= _MOST_NAMED else count(len(spent), "character")
        remark = f"{count(sum(one.slots_left for one in everyone), 'slot')} left in all."
        return title, remark + f" Cannot defend: {names}." * bool(spent)

    def actor(self) -> Character | None:
        """The GM's choice, or else whoever is in the middle of a turn, or else the first."""
        standing = [one for one in self.scene.combatants if one.standing]
        chosen = self.picked_actor.among(standing)
        return chosen or next(
            filter(_on_the_offensive, standing), standing[0] if standing else None
        )

    def choose_actor(self, one: Character) -> None:
        if not one.standing:
            raise RulesError(f"{one.label} is out. Heal them first.")
        self.picked_actor.take(one)

    def make_move(self, move: Any, /, *args: Any, **options: Any) -> None:
        actor = self.actor()
        super().make_move(move, *args, **options)
        self.picked_actor.take(actor)  # the GM alone passes the turn on

    def taken_back(self, undone: Period) -> None:
        """Whoever took the action is about to act again."""
        turns = {one.id: one.turn for one in self.scene.combatants}
        for one in filter(_on_the_offensive, undone.combatants):
            if one.turn != turns.get(one.id) or one.spent != self.scene[one.id].spent:
                self.picked_actor.take(one)

    def show_controls(self, actor: Character | None) -> None:
        self._turn.show(actor)
        self._tending.show(self.picked.among(self.scene.combatants))


def _on_the_offensive(one: Character) -> bool:
    return bool(one.turn) and not any(action.defends for action in one.turn)
