"""What every tracker does with its game's present fight: play in it, keep it, undo and redo."""

from typing import Generic

from aeious import RulesError, Ruleset
from aeious.fights import Fight
from aeious.fights.engine.scene import Scene, When, Who
from aeious.table.fight_logs import fight_shelf
from aeious.table.ledger.changes import Change, PastChange
from aeious.table.ledger.lines import SHELF
from aeious.table.present_fight import PresentFight
from aeious_widgets.live.hosts import Host
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content
from aeious_widgets.live.tree import name_controls
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.handing_over import tracker_of
from aeious_widgets.tools.table_tool import Action, TableTool
from aeious_widgets.tools.tracker.rules_panel import refusal

_MOVED_ON = "This fight has moved on in another tab, so that was not applied."


class RunningFight(TableTool, Generic[Who, When]):
    """An action may play in `fight`, and whatever it has played is kept."""

    offers_link = False
    is_wide = True

    def __init__(self, game: Game[Who, When], rules: Ruleset) -> None:
        super().__init__(tracker_of(game.name))
        self.game, self.rules = game, rules
        self.keeps = (SHELF, fight_shelf(game.name))
        self.present = PresentFight(self.table, game.equipped(rules), rules)
        self.redo_button = self.button("Redo", self._redo)
        marks(self.undo_button).shortcut, marks(self.redo_button).shortcut = "u", "r"
        name_controls({"redo": self.redo_button})
        self._was_refused = False
        self._undoing: PastChange | None = None
        self._redoing: PastChange | None = None

    @property
    def fight(self) -> Fight[Who, When]:
        return self.present.fight

    @property
    def scene(self) -> Scene[Who, When]:
        return self.fight.scene

    def picked_id(self) -> int:
        raise NotImplementedError

    def moved_on(self) -> None:
        """Drop whatever was meant for one action only."""

    def only_chose_actor(self, before: Scene[Who, When]) -> bool:
        """A target or a roll may be entered before the GM says who acts, and must outlast that."""
        return False

    def changed_fights(self) -> None:
        """Called when another fight is shown, whose combatants use the same ids."""

    def attempt(self, action: Action) -> None:
        try:
            self.carry_out(action)
        except RulesError as error:
            self._said = refusal(error)
            self.refresh()

    def carry_out(self, action: Action) -> None:
        if self.present.is_behind:
            self._was_refused = True
            raise RulesError(_MOVED_ON)
        fight, before = self.fight, self.fight.latest
        outcome = action()
        if fight.latest is not before:
            self.present.keep(self.undo_scope)
            if not self.only_chose_actor(before.scene):
                self.moved_on()
            outcome = outcome or fight.latest.text
        self._said = self.make(outcome) if isinstance(outcome, Change) else outcome
        self._catch_up()
        self.refresh()

    def keep_in(self, host: Host) -> None:
        self.host, self.present = host, PresentFight(host.table, self.fight.game, self.rules)
        self._said = self.last_words()
        super().keep_in(host)

    def follow_table(self) -> None:
        """Only here does it take up another tab's play, so no tap acts on a scene unseen."""
        if self._catch_up() and not self._was_refused:
            self._said = self.last_words()
        if self._was_refused or self._drawn_at != self.table.revision:
            self.refresh()
        self._was_refused = False

    def refresh(self) -> None:
        self.draw()
        self._drawn_at = self.table.revision
        last, undone = self.table.last_change(self.undo_scope), self._last_undoing()
        if last and undone and undone.stamp < last.stamp:
            undone = None
        self._undoing = self.present.change_to_undo(last)
        self._redoing = self.present.change_to_redo(undone)
        self.undo_button.disabled = not (self._undoing or self.fight.can_undo)
        self.redo_button.disabled = not (self._redoing or self.fight.can_redo)

    def _catch_up(self) -> bool:
        if not self.present.is_behind:
            return False
        record, _ = self.present.place
        self.present.catch_up()
        self.moved_on()
        if self.present.place[0] != record:
            self.changed_fights()
        return True

    def last_words(self) -> Content:
        return self.fight.latest.text if self.scene.combatants else None

    def _last_undoing(self) -> PastChange | None:
        """The change that this tracker's last Undo made, unless Redo has reversed it."""
        undone = self.table.ledger.history.taken_back()
        for change in undone.values():  # newest first
            original = self.table.ledger.history.get(change.undoes)
            if change.tool == self.undo_scope and original and not self._is_undoing(original):
                return change
        return None

    def _is_undoing(self, change: PastChange) -> bool:
        """Undo and Redo take each other back in turn, so every other one is an Undo."""
        earlier = self.table.ledger.history.get(change.undoes)
        return earlier is not None and not self._is_undoing(earlier)

    def _undo(self) -> Content:
        if self._undoing:
            return self.table.take_back(self._undoing.id)
        undone = self.fight.latest
        self.fight.undo()
        return f"Undone: {undone.text}"

    def _redo(self) -> Content:
        if self._redoing:
            return self.table.take_back(self._redoing.id)
        self.fight.redo()
        return None
