"""Hiding, surprising and delaying whoever is picked, and how the GM's list shows it."""

from collections.abc import Sequence
from typing import Any, Generic

import ipywidgets as widgets

from aeious.fights.engine.ambush import staging
from aeious.fights.engine.in_sight import public_labels
from aeious.fights.engine.scene import Scene, When, Who
from aeious_widgets.kit.form_parts import section
from aeious_widgets.kit.inputs import row
from aeious_widgets.live.marks import marks
from aeious_widgets.live.tree import set_shown
from aeious_widgets.tools.game_parts import Line
from aeious_widgets.tools.tracker.line_up import listed
from aeious_widgets.tools.tracker.running_fight import RunningFight


class Ambush(Generic[Who, When]):
    def __init__(self, tracker: RunningFight[Who, When]) -> None:
        self._tracker = tracker
        self._buttons = {
            "hide": tracker.button("Hide", self._hide),
            "surprise": tracker.button("Surprise", self._surprise),
            "delay": tracker.button("Delay", self._delay),
            "arrive": tracker.button("Bring in", lambda: self._stage(due=0)),
        }
        in_a_row = row(*self._buttons.values()).add_class("ambush")
        self.form: widgets.Widget = section("ambush", self._buttons, in_a_row)

    def show(self, picked: Who | None) -> None:
        if picked is None:
            return
        buttons = self._buttons
        buttons["hide"].description = "Reveal" if picked.hidden else "Hide"
        buttons["surprise"].description = "Alert" if picked.surprised else "Surprise"
        set_shown(buttons["arrive"], bool(picked.due))
        for button in buttons.values():
            marks(button).subject = str(picked.id)

    def _picked(self) -> Who:
        return self._tracker.scene[self._tracker.picked_id()]

    def _hide(self) -> None:
        self._stage(hidden=not self._picked().hidden)

    def _surprise(self) -> None:
        self._stage(surprised=not self._picked().surprised)

    def _delay(self) -> None:
        self._stage(due=max(self._picked().due, self._tracker.scene.clock.now) + 1)

    def _stage(self, **state: Any) -> None:
        self._tracker.fight.play(staging, self._tracker.picked_id(), **state)


def marked(lines: Sequence[Line], scene: Scene[Any, Any]) -> list[Line]:
    """The lines, with each one's part in an ambush, and what the players call them."""
    labels = public_labels(scene)
    return [_marked(line, scene.clock.unit, labels.get(line.who.id)) for line in lines]


def _marked(line: Line, unit: str, public_label: str | None) -> Line:
    one = line.who
    if one.in_sight and not one.surprised and public_label == one.label:
        return line
    alarms = listed(
        line.alarms,
        f"due at {unit} {one.due:,}" if one.due else None,
        "hidden" if one.hidden else None,
        "surprised" if one.surprised else None,
    )
    seen_as = None if public_label in (None, one.label) else f"seen as {public_label}"
    return line._replace(alarms=alarms, remarks=listed(seen_as, line.remarks))


def no_target(scene: Scene[Any, Any]) -> str:
    unseen = any(one.standing and not one.in_sight for one in scene.combatants)
    return "No foe is in sight." if unseen else "No foe is standing."
