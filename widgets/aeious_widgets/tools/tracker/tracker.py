"""A tracker's frame: one screen of status, list, result and actions."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from aeious import RulesError, Ruleset
from aeious.fights.engine.scene import Move, When, Who
from aeious.fights.engine.sides import likely_target
from aeious_widgets.kit.form_parts import advice
from aeious_widgets.kit.html_pieces import headline
from aeious_widgets.kit.inputs import fold, row
from aeious_widgets.live.hosts import Host
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.tree import Answer, set_shown
from aeious_widgets.tools.arrivals.control import Arrivals
from aeious_widgets.tools.conditions import ConditionForms
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.safekeeping import Safekeeping
from aeious_widgets.tools.table_tool import Action
from aeious_widgets.tools.tracker.ambush import Ambush, marked, no_target
from aeious_widgets.tools.tracker.editing import ClockForm, Editor
from aeious_widgets.tools.tracker.library_form import FromLibrary
from aeious_widgets.tools.tracker.line_up import LineUp
from aeious_widgets.tools.tracker.log import Log, working_of
from aeious_widgets.tools.tracker.one_offs import OneOffs
from aeious_widgets.tools.tracker.own_rolls import OwnRolls
from aeious_widgets.tools.tracker.own_tables import OwnTables, roll_for_nobody
from aeious_widgets.tools.tracker.pick import Pick
from aeious_widgets.tools.tracker.player_view import PlayerView
from aeious_widgets.tools.tracker.roster import RosterForm
from aeious_widgets.tools.tracker.rules_panel import RulesPanel
from aeious_widgets.tools.tracker.running_fight import RunningFight
from aeious_widgets.tools.tracker.stages import Stages
from aeious_widgets.tools.tracker.to_the_sheets import ToTheSheets
from aeious_widgets.tools.tracker.whole_fights import WholeFights


def area(name: str, *children: widgets.Widget) -> widgets.VBox:
    """A part of the screen, which tracker.css puts in its place."""
    return widgets.VBox(children, **css(name))


class Tracker(RunningFight[Who, When]):
    """A game's tracker builds its forms, calls `lay_out`, and supplies the methods left open."""

    def __init__(
        self,
        game: Game[Who, When],
        rules: Ruleset,
        rolling: Sequence[Callable[..., Move[Who, When]]],
    ) -> None:
        """`rolling` lists the game's own moves that take dice."""
        super().__init__(game, rules)
        self.add_class("tracker")
        self.one_offs = OneOffs()
        self.picked = Pick("picked", self._show_pick)
        self.picked_actor = Pick("actor", self._show_pick)
        self.rolls = OwnRolls(self, (*rolling, game.override, game.roll_table, roll_for_nobody))
        self._answer, self._warnings = Answer(), widgets.HTML(**css("warnings"))
        self._working, self._aim = widgets.HTML(), widgets.HTML(**css("aim"))
        self._line_up, self._log = LineUp(self._tap_row, self._tap_lead, self._take_off), Log()
        self._conditions = ConditionForms(game, self.attempt, self._play_on_picked)
        self._tables = OwnTables(self, self.rolls)
        self._sheets, self._fights = ToTheSheets(self), WholeFights(self)
        self._roster, self._library = RosterForm(self), FromLibrary(self)
        self.editor, self._clock = Editor(self, self.rolls), ClockForm(self)
        self._reference = RulesPanel(game, lambda: self.scene.rules)
        self._players = PlayerView(self)
        self._ambush = Ambush(self)
        self._arrivals = Arrivals(self, other=self._roster.add_file, other_name="a roster")
        self._safekeeping, self._table_drawn_at = Safekeeping(self), -1
        self._stages = Stages(self, self._fights, self._library.form, self._sheets)

    def lay_out(
        self,
        main: Sequence[widgets.Button],
        care: Sequence[widgets.Widget],
        more: Sequence[widgets.Widget],
        *,
        asking: Sequence[widgets.Widget] = (),
        folds: Sequence[widgets.Widget] = (),
    ) -> None:
        """`main` stays in view, `care` is for the picked row, and `more` is for the actor."""
        quick, *rarer = care
        states = fold("Ambushes and more conditions", self._ambush.form, *self._conditions.more)
        care = quick, self._conditions.offered, states, *rarer
        more = *more, self.rolls.setting, self._tables.form
        asking = self.rolls.form, *asking
        self._main, self._more = main, area("more", *more)
        self._care = area("care", *care)
        self._in_play = area("in-play", *folds, self._players.form, self._clock.form)
        self._hint = advice(
            "Tap someone's row to target, hurt, heal or edit them, or to give them a condition."
        )
        self._hint.add_class("hint")
        self._actions = area("actions", self._aim, row(*main, self.undo_button, self.redo_button))
        stages = self._stages
        dock = area("dock", *asking, stages.closing, self._hint, self._care, self._actions)
        board = area("board", self._line_up, dock, area("result", self._working), self._more)
        openers = *self._players.buttons, self._reference.opener
        adding = fold("Add combatants", stages.library.put_away, self._roster.form)
        folded = adding, self._arrivals, self._in_play, self._log.form, stages.between_fights
        rest = self._sheets.night, stages.library.in_front, *folded, self._fights.earlier
        self.children = [
            *(self._answer, self._warnings, self.picked, self.picked_actor, stages.opening),
            board,
            widgets.HBox([*openers, stages.end.put_away], **css("toolbar")),
            self._reference.panel,
            area("rest", *rest, advice(self._keys()).add_class("keys"), self._safekeeping),
        ]
        self.refresh()

    def status(self) -> tuple[str, Content]:
        """Where the fight stands, and a remark on it."""
        raise NotImplementedError

    def actor(self) -> Who | None:
        raise NotImplementedError

    def choose_actor(self, one: Who) -> None:
        raise NotImplementedError

    def show_controls(self, actor: Who | None) -> None:
        """Bring the game's own controls up to date with the scene."""
        raise NotImplementedError

    def moved_on(self) -> None:
        self.one_offs.clear()
        self.picked.take(None)

    def changed_fights(self) -> None:
        self.picked_actor.take(None)

    def is_running(self) -> bool:
        """Whether turns are still taken."""
        return self.scene.clock.fighting

    @property
    def keeps_screen_awake(self) -> bool:
        return bool(self.scene.combatants) and self.is_running()

    def target(self, actor: Who) -> Who | None:
        """The row that was tapped, or else a standing foe."""
        picked = self.picked.among(self.scene.combatants)
        if picked and picked is not actor and not picked.due:
            return picked
        likely = likely_target(self.scene, actor.id)
        return likely if likely and likely.standing else None

    def actor_id(self) -> int:
        if (actor := self.actor()) is None:
            raise RulesError("Nobody has a turn now.")
        return actor.id

    def target_id(self) -> int:
        if (target := self.target(self.scene[self.actor_id()])) is None:
            raise RulesError(
                f"{no_target(self.scene)} Tap a row to attack somebody else, "
                "or give the foes a Side of their own."
            )
        return target.id

    def picked_id(self) -> int:
        if (picked := self.picked.among(self.scene.combatants)) is None:
            raise RulesError("Tap somebody's row first.")
        return picked.id

    def aimed_id(self) -> int | None:
        """Whom a power or a spell falls on: the tapped row, even their own, or else the target."""
        aimed = self.picked.among(self.scene.combatants) or self.target(self.scene[self.actor_id()])
        return aimed.id if aimed else None

    def attack_in_words(self) -> str:
        return f"{self.scene[self.actor_id()].label} attacks {self.scene[self.target_id()].label}."

    def carry_out(self, action: Action) -> None:
        self.rolls.forget_news()  # or the last move's dice would stand beside other news
        super().carry_out(action)

    def last_words(self) -> Content:
        """A roll that is awaited is the news, and not the move before it."""
        return None if self.rolls.is_kept else super().last_words()

    def keep_in(self, host: Host) -> None:
        self._table_drawn_at = -1
        super().keep_in(host)

    def draw(self) -> None:
        self.rolls.draw()
        set_shown(self._actions, not self.rolls.is_waiting)
        self._show_status()
        self._show_warnings()
        self._working.value = working_of(self.fight.latest)
        for part in (*self._main, self._more, self._aim):
            set_shown(part, bool(self.scene.combatants) and self.is_running())
        set_shown(self._in_play, bool(self.scene.combatants))
        self._stages.draw()
        self._show_combatants()
        self._roster.refresh()
        self._clock.refresh()
        self._log.show(self.fight)
        self._fights.draw()
        self._arrivals.draw()
        self._reference.refresh()
        self._players.refresh()
        # These two go through every record, which a move in the fight seldom changes.
        if self._table_drawn_at != self.table.ledger.revision:
            self._library.draw(afresh=self._table_drawn_at < 0)
            self._safekeeping.draw()
            self._table_drawn_at = self.table.ledger.revision

    def _show_status(self) -> None:
        title, remark = self.status()
        if not self.scene.combatants:
            remark = "Nobody is here yet."
        news = tag("span", self._said or self.rolls.question()), self.rolls.last_dice()
        self._answer.show(join(headline(title, remark), tag("p", news, cls="news")))

    def _show_warnings(self) -> None:
        warnings = [self.rolls.warning] if self.rolls.warning else []
        if self.present.damage:
            warnings.append(
                f"Part of this fight cannot be read, so you see only the rest of it. "
                f"{self.present.damage} That part is kept, and you can download it "
                "from the page “Your table”."
            )
        elif self.present.has_other_versions:
            warnings.append("This fight has another version, which is under “Earlier fights”.")
        if self.scene.rules != self.rules:
            warnings.append(
                "This fight keeps the rules that it began with, and not the ones now in force."
            )
        self._warnings.value = join(tag("p", w, cls="warning", role="alert") for w in warnings)

    def _show_combatants(self) -> None:
        everyone, actor = self.scene.combatants, self.actor()
        picked, target = self.picked.among(everyone), self.target(actor) if actor else None
        if self.rolls.is_waiting:  # that action has its own target, whatever is tapped now
            target = None
        lines = marked(self.game.lines(self.scene), self.scene)
        in_turn = (actor, target) if self.is_running() else (None, None)
        self._line_up.show(lines, *in_turn, picked, self.scene.rules)
        aim = (tag("b", actor.label), " → ", tag("b", target.label)) if actor and target else None
        words = aim or (no_target(self.scene) if actor else "")
        hint = tag("small", "Tap a row for more.") if aim and picked is None else None
        # After the last roll the focus rests here, where one Enter too many presses nothing.
        self._aim.value = tag("p", words, " ", hint, tabindex=-1, cls="returns-focus")
        set_shown(self._care, picked is not None)
        set_shown(self._hint, bool(everyone) and picked is None)
        self.editor.show(picked)
        self._ambush.show(picked)
        if picked:
            self._conditions.show(picked.id, picked, self.scene.rules)
        self._tables.show(picked.id if picked else 0)
        self.show_controls(actor)

    def _show_pick(self, _: object = None) -> None:
        self.refresh()

    def _tap_row(self, who: int) -> None:
        one = self.scene[who]
        self.picked.take(None if self.picked.among([one]) else one)
        self._show_pick()

    def _take_off(self, who: int, name: str) -> None:
        self.attempt(lambda: self.fight.play(self.game.take_off, who, name))

    def _play_on_picked(self, move: Callable[..., Any], *args: Any, **options: Any) -> None:
        self.fight.play(move, self.picked_id(), *args, **options)

    def _tap_lead(self, who: int) -> None:
        self.attempt(lambda: self.choose_actor(self.scene[who]))

    def _keys(self) -> str:
        buttons = (*self._main, self.undo_button, self.redo_button, self._reference.opener)
        keys = ", ".join(f"{marks(one).shortcut.upper()} for {one.description}" for one in buttons)
        return (
            f"Keys: {keys}, 1 to 0 for the first ten rows, and D to type an amount to hurt or heal."
        )
