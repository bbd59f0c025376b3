"""A tracker's frame: one screen of status, list, result and actions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic

import ipywidgets as widgets

from aeious import RulesError, Ruleset
from aeious.fights import Fight
from aeious.fights.engine.entries import Entry
from aeious.fights.engine.scene import Move, Scene, When, Who
from aeious.fights.engine.sides import is_decided, likely_target
from aeious_widgets.kit.form_parts import advice
from aeious_widgets.kit.html_pieces import headline
from aeious_widgets.kit.inputs import button, row
from aeious_widgets.live.abilities import Abilities, Role
from aeious_widgets.live.hosts import OWN, Host, PageHost
from aeious_widgets.live.internals import css
from aeious_widgets.live.journals import StaleError
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.tree import Answer, name_controls, set_shown
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.kept_library import LIBRARY, STAGED, KeptLibrary
from aeious_widgets.tools.tracker.autosave import STORAGE_ADVICE, Autosave
from aeious_widgets.tools.tracker.editing import ClockForm, Editor
from aeious_widgets.tools.tracker.forms import Pick
from aeious_widgets.tools.tracker.library_form import FromLibrary
from aeious_widgets.tools.tracker.line_up import LineUp
from aeious_widgets.tools.tracker.log import Log, dice_of, working_of
from aeious_widgets.tools.tracker.one_offs import OneOffs
from aeious_widgets.tools.tracker.player_view import PlayerView
from aeious_widgets.tools.tracker.roster import RosterForm
from aeious_widgets.tools.tracker.rules_panel import RulesPanel, refusal
from aeious_widgets.tools.tracker.whole_fights import WholeFights


def area(name: str, *children: widgets.Widget) -> widgets.VBox:
    """A part of the screen, which tracker.css puts in its place."""
    return widgets.VBox(children, **css(name))


class Tracker(Abilities, widgets.VBox, Generic[Who, When]):
    """A game's tracker builds its forms, calls `lay_out`, and supplies the methods left open."""

    role = Role.TOOL
    journals = (OWN, LIBRARY, STAGED)

    def __init__(self, game: Game[Who, When], rules: Ruleset) -> None:
        super().__init__(**css("tracker"))
        self.game, self.rules = game, rules
        self.fight = Fight(game.equipped(rules), rules=rules)
        self.one_offs = OneOffs()
        self.picked = Pick("picked", self._show_pick)
        self.picked_actor = Pick("actor", self._show_pick)
        self.autosave = Autosave(PageHost())
        self._news: Content = None
        self._thrown: tuple[Entry[Who, When] | None, Content] = None, None
        self._answer, self._warnings = Answer(), widgets.HTML(**css("warnings"))
        self._working, self._aim = widgets.HTML(), widgets.HTML(**css("aim"))
        self._line_up, self._log = LineUp(self._tap_row, self._tap_lead), Log()
        self._roster, self._library = RosterForm(self), FromLibrary(self)
        self.editor, self._clock = Editor(self), ClockForm(self)
        self._undoing = self.button("Undo", self._undo, shortcut="u")
        self._redoing = self.button("Redo", self._redo, shortcut="r")
        self._reference = RulesPanel(game, lambda: self.scene.rules)
        self._players = PlayerView(game, lambda: self.fight)
        self._fights = WholeFights(self)
        openers = self._players.opener, self._reference.opener
        self.toolbar = widgets.HBox([*self._fights.buttons, *openers], **css("toolbar"))
        name_controls({"undo": self._undoing, "redo": self._redoing})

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
        self._main, self._care, self._more = main, area("care", *care), area("more", *more)
        self._in_play = area("in-play", *folds, self._clock.form)
        self._hint = advice("Tap a row to target, hurt, heal, edit or remove.")
        self._hint.add_class("hint")
        actions = area("actions", self._aim, row(*main, self._undoing, self._redoing))
        rest = self._library.form, self._roster.form, self._in_play, self._log.form
        self.children = [
            *(self._answer, self._warnings, self.picked, self.picked_actor, self._line_up),
            area("dock", *asking, self._library.offer, self._hint, self._care, actions),
            *(area("result", self._working), self._more, self.toolbar, self._reference.panel),
            area("rest", *rest, advice(self._keys()), advice(STORAGE_ADVICE)),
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

    def taken_back(self, undone: Scene[Who, When]) -> None:
        """Called after Undo, with the scene that it left."""

    def moved_on(self) -> None:
        """Drop whatever was meant for one action only."""
        self.one_offs.clear()
        self.picked.take(None)

    def is_over(self) -> bool:
        return is_decided(self.scene)

    @property
    def scene(self) -> Scene[Who, When]:
        return self.fight.scene

    def target(self, actor: Who) -> Who | None:
        """The row that was tapped, or else a standing foe."""
        if (picked := self.picked.among(self.scene.combatants)) and picked is not actor:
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
                "No foe is standing. Tap a row to attack somebody else, "
                "or give the foes a Side of their own."
            )
        return target.id

    def picked_id(self) -> int:
        if (picked := self.picked.among(self.scene.combatants)) is None:
            raise RulesError("Tap somebody's row first.")
        return picked.id

    def button(
        self, text: str, action: Callable[[], str | None], style: str = "", shortcut: str = ""
    ) -> widgets.Button:
        made = button(text, partial(self.attempt, action), style)
        if shortcut:
            marks(made).shortcut = shortcut
        return made

    def action(
        self, text: str, action: Callable[[], str | None], style: str = "", shortcut: str = ""
    ) -> widgets.Button:
        """A button that spends something, so that a double tap counts once."""
        made = self.button(text, action, style, shortcut)
        made.add_class("once")
        return made

    def play(self, move: Callable[..., Move[Who, When]], /, *args: Any, **options: Any) -> None:
        """Make a move, and keep its dice to show."""

        def noted(scene: Scene[Who, When]) -> Move[Who, When]:
            made = move(scene, *args, **options)
            return replace(made, working=(*made.working, *self.one_offs.typed()))

        self.fight.play(noted)
        self._thrown = self.fight.latest, dice_of(self.one_offs.thrown)

    def attempt(self, action: Callable[[], str | None]) -> None:
        """Do something to the fight and autosave it, or say why it is refused."""
        before = self.fight.latest
        self.one_offs.begin()
        try:
            news: Content = action()
        except RulesError as error:
            news = refusal(error)
        if self.fight.latest is not before:
            self.moved_on()
            news = self._keep() or news or self.fight.latest.text
        self.refresh(news)

    def refresh(self, news: Content = None) -> None:
        scene, latest, self._news = self.scene, self.fight.latest, news
        self._show_status()
        self._show_warnings()
        self._working.value = working_of(latest)
        self._undoing.disabled = not self.fight.can_undo
        self._redoing.disabled = not self.fight.can_redo
        for part in (*self._main, self._more, self._in_play):
            set_shown(part, bool(scene.combatants))
        self._show_combatants()
        self._roster.refresh()
        self._library.refresh(is_over=self.is_over())
        self._clock.refresh()
        self._log.show(self.fight)
        self._reference.refresh()
        self._players.refresh()

    def _show_status(self) -> None:
        title, remark = self.status()
        if not self.scene.combatants:
            remark = "Nobody is here yet. Add combatants, or load the example."
        entry, dice = self._thrown
        news = tag("span", self._news), dice if entry is self.fight.latest else None
        self._answer.show(join(headline(title, remark), tag("p", news, cls="news")))

    def _show_warnings(self) -> None:
        warnings = [self.autosave.warning]
        if self.scene.rules != self.rules:
            warnings.append(
                "This fight keeps the rules that it began with, which differ from this edition's."
            )
        self._warnings.value = join(tag("p", w, cls="warning", role="alert") for w in warnings if w)

    def _show_combatants(self) -> None:
        everyone, actor = self.scene.combatants, self.actor()
        picked, target = self.picked.among(everyone), self.target(actor) if actor else None
        self._line_up.show(self.game.lines(self.scene), actor, target, picked)
        aim = (tag("b", actor.label), " → ", tag("b", target.label)) if actor and target else None
        self._aim.value = tag("p", aim or ("No foe is standing." if actor else ""))
        set_shown(self._care, picked is not None)
        set_shown(self._hint, bool(everyone) and picked is None)
        self.editor.show(picked)
        self.show_controls(actor)

    def _show_pick(self, _: object = None) -> None:
        self.refresh(self._news)

    def _tap_row(self, who: int) -> None:
        one = self.scene[who]
        self.picked.take(None if self.picked.among([one]) else one)
        self._show_pick()

    def _tap_lead(self, who: int) -> None:
        self.attempt(lambda: self.choose_actor(self.scene[who]))

    def _keys(self) -> str:
        buttons = (*self._main, self._undoing, self._redoing, self._reference.opener)
        keys = ", ".join(f"{marks(one).shortcut.upper()} for {one.description}" for one in buttons)
        return f"Keys: {keys}, 1 to 0 for the first ten rows, and D for the picked row's amount."

    def keep_in(self, host: Host) -> None:
        """Autosave there from now on, and take up whatever it holds."""
        self.autosave.host, kept = host, KeptLibrary(self.fight.game, host)
        self._library.read(kept)
        self._restore()
        self._fights.take_staged(kept)

    def _restore(self) -> None:
        self.fight = Fight(self.fight.game, rules=self.rules)
        self.autosave.restore(self.fight)
        self.refresh(self.fight.latest.text if self.scene.combatants else None)

    def _keep(self) -> Content:
        try:
            self.autosave.write(self.fight)
        except StaleError:
            self._restore()
            moved_on = "This fight has moved on in another notebook, so that was not applied."
            return tag("strong", moved_on, cls="refusal")
        return None

    def _undo(self) -> str:
        undone = self.fight.latest
        self.fight.undo()
        self.taken_back(undone.scene)
        return f"Undone: {undone.text}"

    def _redo(self) -> None:
        self.fight.redo()
