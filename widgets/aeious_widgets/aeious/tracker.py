"""The AEIOUS fight tracker."""

import ipywidgets as widgets

from aeious import AS_WRITTEN, Ruleset
from aeious.core.working import count
from aeious.fights import period
from aeious.fights.aeious.characters import Character, Period, PeriodClock
from aeious_widgets.aeious.game import GAME
from aeious_widgets.aeious.tracker_care import Care
from aeious_widgets.aeious.tracker_turn import ROLLING, Turn
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.live.markup import Content
from aeious_widgets.tools.tracker.tracker import Tracker

_MOST_NAMED = 3


@calculator
def period_tracker(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    return PeriodTracker(rules)


class PeriodTracker(Tracker[Character, PeriodClock]):
    def __init__(self, rules: Ruleset) -> None:
        super().__init__(GAME, rules, ROLLING)
        self._turn, self._tending = Turn(self), Care(self)
        self.lay_out(self._turn.main, self._tending.forms, self._turn.forms)

    def status(self) -> tuple[str, Content]:
        everyone, actor, now = self.scene.combatants, self.actor(), self.scene.clock.period
        if not self.is_running():
            return "The fight is over", f"It ended in period {now}."
        spent = [one.label for one in everyone if one.standing and not (one.slots_left or one.due)]
        names = ", ".join(spent) if len(spent) <= _MOST_NAMED else count(len(spent), "character")
        remark = f"{count(sum(one.slots_left for one in everyone), 'slot')} left in all."
        if spent:
            remark += f" Cannot defend: {names}."
        return f"Period {now}" + (f": {actor.label}" if actor else ""), remark

    def actor(self) -> Character | None:
        return period.acting(self.scene)

    def choose_actor(self, one: Character) -> None:
        if one is not self.actor():
            self.fight.play(period.give_turn, one.id)

    def only_chose_actor(self, before: Period) -> bool:
        now = self.scene
        return before.clock != now.clock and before.at(acting=now.clock.acting) == now

    def show_controls(self, actor: Character | None) -> None:
        self._turn.show(actor)
        self._tending.show(self.picked.among(self.scene.combatants))
