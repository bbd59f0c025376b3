"""The GM's word on any number: a combatant's stats, and the clock."""

from typing import Generic

from aeious.core.stats import stats_of
from aeious.fights.engine.moves import removing, set_clock
from aeious.fights.engine.scene import When, Who
from aeious_widgets.kit.form_parts import section
from aeious_widgets.kit.forms import Form, plain_stats
from aeious_widgets.kit.inputs import fold, row
from aeious_widgets.tools.tracker.own_rolls import OwnRolls
from aeious_widgets.tools.tracker.running_fight import RunningFight


class Editor(Generic[Who, When]):
    """For whoever is picked."""

    def __init__(self, tracker: RunningFight[Who, When], rolls: OwnRolls[Who, When]) -> None:
        self._tracker, self._rolls, game = tracker, rolls, tracker.fight.game
        self._stats = Form(plain_stats(stats_of(game.combatant)), gear=game.gear)
        apply = tracker.button("Apply the changes", self._override, "primary")
        remove = tracker.button("Remove from the fight", self._remove)
        boxes = self._stats.named
        controls = {**boxes, "apply": apply, "remove": remove}
        self.form = section("edit", controls, row(apply, remove), row(*boxes.values()))

    def show(self, picked: Who | None) -> None:
        if picked:
            self._stats.show(picked.id, picked)
        else:
            self._stats.drop_drafts()

    def _override(self) -> None:
        """A new PH may call for the death die."""
        tracker, who = self._tracker, self._tracker.picked_id()
        about = f"The GM changes {tracker.scene[who].label}."
        self._rolls.play(about, tracker.game.override, who=who, stats=self._stats.read())

    def _remove(self) -> None:
        self._tracker.fight.play(removing, self._tracker.picked_id())


class ClockForm(Generic[Who, When]):
    def __init__(self, tracker: RunningFight[Who, When]) -> None:
        self._tracker, self._time = tracker, Form(plain_stats(stats_of(tracker.fight.game.clock)))
        boxes, go = self._time.named, tracker.button("Set the clock", self._set, "primary")
        self.form = fold(
            "Change the clock", section("clock", {**boxes, "set": go}, row(*boxes.values(), go))
        )

    def refresh(self) -> None:
        self._time.show("clock", self._tracker.scene.clock)

    def _set(self) -> None:
        self._tracker.fight.play(set_clock, **self._time.read())
        self._time.drop_drafts()
