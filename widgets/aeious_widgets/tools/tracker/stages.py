"""The controls that come forward at one stage of a fight, and are put away for the rest of it."""

from dataclasses import replace
from typing import Any

import ipywidgets as widgets

from aeious.fights.engine.scene import Scene
from aeious.fights.engine.sides import is_decided, side_names
from aeious_widgets.kit.inputs import fold, row
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import tag
from aeious_widgets.live.tree import name_controls, set_shown
from aeious_widgets.tools.tracker.running_fight import RunningFight
from aeious_widgets.tools.tracker.to_the_sheets import ToTheSheets
from aeious_widgets.tools.tracker.whole_fights import WholeFights

_WELCOME = (
    "The tracker keeps the turns, rolls the dice and counts the wounds. "
    "Try our example fight, or add your own party and foes below."
)


class Movable:
    """A widget with two places in the layout. It stands in one at a time, under the same name."""

    def __init__(self, widget: widgets.Widget) -> None:
        self._widget = widget
        self.in_front, self.put_away = widgets.HBox(**css("place")), widgets.HBox(**css("place"))

    def bring_forward(self, is_wanted: bool) -> None:
        self.in_front.children = [self._widget] if is_wanted else []
        self.put_away.children = [] if is_wanted else [self._widget]


class Stages:
    """`opening` shows in an empty tracker, and `closing` once the fight is decided or ended."""

    def __init__(
        self,
        tracker: RunningFight[Any, Any],
        fights: WholeFights[Any, Any],
        library: widgets.Widget,
        sheets: ToTheSheets[Any, Any],
    ) -> None:
        self._tracker, self._fights, self._sheets = tracker, fights, sheets
        self._ending = tracker.button("End the fight", self._end_or_resume)
        name_controls({"end": self._ending})
        self.end, self.library = Movable(self._ending), Movable(library)
        self._example, self._new = Movable(fights.example), Movable(fights.new)
        self._verdict, welcome = widgets.HTML(), widgets.HTML(tag("p", _WELCOME))
        self.opening = widgets.HBox([welcome, self._example.in_front], **css("opening"))
        outcome = row(self._verdict, self.end.in_front, self._new.in_front)
        self.closing = widgets.VBox([outcome, sheets.offer], **css("asking", "closing"))
        self.between_fights = fold(
            "New fight, save or end the night",
            row(self._new.put_away, self._example.put_away, fights.save),
            row(sheets.write, sheets.ending),
        )

    def draw(self) -> None:
        scene = self._tracker.scene
        is_empty, is_ended = not scene.combatants, not scene.clock.fighting
        outcome = "" if is_empty else verdict(scene)
        set_shown(self.opening, is_empty)
        self._example.bring_forward(is_empty)
        self._fights.example.button_style = "primary" if is_empty else ""
        self.library.bring_forward(not has_begun(scene))
        set_shown(self.closing, bool(outcome))
        self._verdict.value = tag("p", outcome)
        self._sheets.draw(is_over=bool(outcome))
        set_shown(self._ending, not is_empty)
        self._ending.description = "Resume the fight" if is_ended else "End the fight"
        self.end.bring_forward(bool(outcome) and not is_ended)
        self._new.bring_forward(bool(outcome) and is_ended)

    def _end_or_resume(self) -> None:
        tracker = self._tracker
        tracker.fight.play(tracker.game.end_fight, resume=not tracker.scene.clock.fighting)


def has_begun(scene: Scene[Any, Any]) -> bool:
    """Whether anything has moved the clock, apart from people joining."""
    return bool(replace(scene.clock, joined=0) != type(scene.clock)())


def verdict(scene: Scene[Any, Any]) -> str:
    """How the fight has come out. It is "" while that is open."""
    if not is_decided(scene) or (len(scene.combatants) < 2 and not has_begun(scene)):
        return "" if scene.clock.fighting else "You have ended the fight."
    standing = [one for one in scene.combatants if one.standing]
    if not standing:
        return "Nobody is left standing."
    if len(standing) == 1:
        return f"Only {standing[0].label} is left standing."
    [name] = side_names(standing).values()
    return "Only one side is left standing" + (f": {name}." if name else ".")
