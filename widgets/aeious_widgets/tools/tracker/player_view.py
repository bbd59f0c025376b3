"""The GM's end of the player view. scripts/players.js takes it to a second window."""

from typing import Generic

import ipywidgets as widgets
from markupsafe import Markup

from aeious.fights.engine.in_sight import choosing_players_side, side_key
from aeious.fights.engine.scene import When, Who
from aeious.table import moves
from aeious.table.kinds import ABOUT
from aeious.table.ledger.changes import Change
from aeious_widgets.kit.form_parts import advice, offer, section
from aeious_widgets.kit.inputs import fold, menu
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import tag
from aeious_widgets.live.state import State
from aeious_widgets.live.tree import name_controls, set_shown
from aeious_widgets.tools.tracker.players_screen import PAUSED, drawn
from aeious_widgets.tools.tracker.running_fight import RunningFight


class PlayerView(Generic[Who, When]):
    """`buttons` go in a toolbar. Nothing is drawn until a window is watching."""

    def __init__(self, tracker: RunningFight[Who, When]) -> None:
        self._tracker = tracker
        # The table keeps the pause, so that neither Undo nor a reload can end it.
        self._pause_field = f"player view paused/{tracker.game.name}"
        self._watched = State("players-watched", in_link=False)  # the script fills it
        self._carrier = widgets.HTML(_opener(""))
        self._watched.observe(lambda _: self.refresh(), "value")
        self._pause = tracker.button("Pause the view", self._pause_or_resume)
        name_controls({"players-pause": self._pause})
        opener = widgets.HBox([self._carrier, self._watched], **css("to-players"))
        self.buttons = opener, self._pause

        self._side = menu("The players' side", [])
        self._sides: list[tuple[str, str]] = []
        marks(self._side).take = self._choose_side
        hint = advice(
            "The player view shows numbers and conditions for this side only. To hide a foe's real "
            "name, tap their row, open Edit, and fill in Public name."
        )
        controls = {"side": self._side}
        self.form = fold("What the players see", section("players", controls, self._side, hint))

    def refresh(self) -> None:
        is_paused, view = self._is_paused(), ""
        if self._watched.value:
            view = PAUSED if is_paused else drawn(self._tracker.game, self._tracker.fight)
        self._carrier.value = _opener(view)
        self._pause.description = "Resume the view" if is_paused else "Pause the view"
        set_shown(self._pause, is_paused or bool(self._watched.value))
        self._show_sides()

    def _show_sides(self) -> None:
        scene = self._tracker.scene
        names: dict[str, str] = {}
        for one in scene.combatants:
            names.setdefault(side_key(one), one.side.strip() or f"{one.label}'s side")
        names.setdefault(scene.clock.players_side, "None chosen")
        if (sides := [(name, key) for key, name in names.items()]) != self._sides:
            offer(self._side, sides)
            self._sides = sides
        self._side.value = scene.clock.players_side

    def _choose_side(self, key: str) -> None:
        if key != self._tracker.scene.clock.players_side:
            self._tracker.attempt(lambda: self._tracker.fight.play(choosing_players_side, key))

    def _is_paused(self) -> bool:
        return bool(self._tracker.table.fields(ABOUT).get(self._pause_field))

    def _pause_or_resume(self) -> str:
        was_paused = self._is_paused()
        self._tracker.table.apply(Change("", moves.noting({self._pause_field: not was_paused})))
        return "The player view is showing again." if was_paused else "The player view is paused."


def _opener(view: str) -> Markup:
    about = "Opens a second window, which you can move to a TV"
    return tag("button", "Player view", type="button", title=about, data_players=view)
