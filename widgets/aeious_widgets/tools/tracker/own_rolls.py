"""Plays each move that may roll dice, and asks for the rolls that the table makes by hand."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, Generic
from zlib import crc32

import ipywidgets as widgets
from markupsafe import Markup

from aeious import RulesError, Step
from aeious.fights.engine.entries import Entry
from aeious.fights.engine.in_sight import is_players
from aeious.fights.engine.scene import Combatant, Move, Scene, When, Who
from aeious.outcomes import RollNeededError
from aeious.table import moves
from aeious.table.kinds import ABOUT
from aeious.table.ledger.changes import Change
from aeious_widgets.kit.form_parts import advice, section
from aeious_widgets.kit.inputs import fold, pick
from aeious_widgets.kit.roll_box import RollBox, as_shown
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import tag
from aeious_widgets.live.tree import name_controls, set_shown
from aeious_widgets.tools.tracker.asked_dice import AskedDice, Throw, WaitingMove
from aeious_widgets.tools.tracker.log import dice_of
from aeious_widgets.tools.tracker.running_fight import RunningFight

_BY_HAND = "dice by hand"
_NOBODY, _PLAYERS, _EVERYONE = "nobody", "players", "everyone"


class OwnRolls(Generic[Who, When]):
    """A move that waits for a roll has changed nothing in the fight."""

    def __init__(
        self, tracker: RunningFight[Who, When], rolling: Iterable[Callable[..., Move[Who, When]]]
    ) -> None:
        """`rolling` lists the moves that take `dice`. The table keeps only a move's name."""
        self._tracker, self._moves = tracker, {move.__name__: move for move in rolling}
        self._field = f"waiting move/{tracker.game.name}"
        self._waiting: WaitingMove | None = None
        self._asked_about = self._told = ""
        self._last: tuple[Entry[Who, When] | None, Sequence[Throw]] = None, ()
        self.warning = ""

        cancel = tracker.button("Cancel", self._cancel)
        name_controls({"cancel": cancel})
        self._about, self._box = widgets.HTML(), RollBox(self._take, cancel)
        self.form = widgets.VBox([self._about, self._box], **css("asking", "takes-focus"))

        options = [("Nobody", _NOBODY), ("The players", _PLAYERS), ("Everyone", _EVERYONE)]
        self._who = pick("Who rolls real dice?", options)
        marks(self._who).take = self._choose
        self._no_players = advice(
            "Nobody here is on the players' side. Choose that side under “What the players see”."
        )
        how = advice(
            "The tracker asks them for each roll when it is needed, and rolls for everyone else."
        )
        choice = section("dice", {"by-hand": self._who}, self._who, how, self._no_players)
        self.setting = fold("Roll your own dice", choice)

    @property
    def is_waiting(self) -> bool:
        return self._waiting is not None

    @property
    def is_kept(self) -> bool:
        """Whether the table has a move waiting at this point of the fight, drawn yet or not."""
        return self._kept().get("place") == self._place()

    def play(self, about: str, move: Callable[..., Move[Who, When]], /, **arguments: Any) -> None:
        """`about` is a sentence that says what is under way."""
        if self._kept():
            self.draw()  # another tab may have begun it
        if self._waiting:
            raise RulesError("Another action is waiting for a roll. Type that roll, or tap Cancel.")
        self._go_on(WaitingMove(self._place(), about, move.__name__, arguments))

    def forget_news(self) -> None:
        self._last, self.warning = (None, ()), ""

    def last_dice(self) -> Markup | None:
        entry, thrown = self._last
        return dice_of(thrown) if entry is self._tracker.fight.latest else None

    def question(self) -> str:
        return f"Waiting for {self._asked_about}." if self._waiting else ""

    def draw(self) -> None:
        before, kept, scene = self._waiting, self._kept(), self._tracker.scene
        self._waiting = None
        if self.is_kept:
            self._ask(kept)
        elif before and kept.get("place") == before.place:
            self.warning = f"The fight moved on, so this was not played: {self._told}"
        if not self._waiting:
            self._box.hide()
        set_shown(self.form, self.is_waiting)
        self._who.value = self._choice()
        has_players = any(is_players(scene, one) for one in scene.combatants)
        set_shown(self._no_players, self._choice() == _PLAYERS and not has_players)

    def _ask(self, kept: dict[str, Any]) -> None:
        """It tries the move, to learn which roll comes next."""
        try:
            waiting = WaitingMove(**kept)
            dice = AskedDice(so_far=waiting.rolls)
            self._moves[waiting.move](self._tracker.scene, dice=dice, **waiting.arguments)
        except RollNeededError as needed:
            so_far = f" So far: {self._listed(dice.thrown)}." if dice.thrown else ""
            self._waiting, self._told = waiting, waiting.about + so_far
            self._about.value = tag("p", self._told)
            self._asked_about = self._roll_called(needed.whose, needed.name)
            title = self._asked_about if needed.whose else f"The {needed.name} roll"
            self._box.ask(title, needed.dice, f"{crc32(waiting.as_json().encode()):x}")
        except (KeyError, TypeError, ValueError):  # another version of the book left it there
            return

    def _take(self, shown: int, was_typed: bool) -> None:
        def go_on() -> None:
            waiting = self._on_screen()
            self._go_on(replace(waiting, rolls=(*waiting.rolls, (shown, was_typed))))

        self._tracker.attempt(go_on)

    def _cancel(self) -> str:
        self._on_screen()
        self._keep(None)
        return "That action is cancelled, and nothing has changed."

    def _on_screen(self) -> WaitingMove:
        if self._waiting is None:
            raise RulesError("No roll is needed now.")
        if self._kept() != json.loads(self._waiting.as_json()):
            raise RulesError("Another tab has already dealt with that roll.")
        return self._waiting

    def _go_on(self, waiting: WaitingMove) -> None:
        dice = AskedDice(so_far=waiting.rolls, by_hand=self._rolls_by_hand)

        def logged(scene: Scene[Who, When]) -> Move[Who, When]:
            made = self._moves[waiting.move](scene, dice=dice, **waiting.arguments)
            if typed := [one for one in dice.thrown if one.was_typed]:
                return replace(
                    made, working=(*made.working, Step(f"Typed in: {self._listed(typed)}."))
                )
            return made

        try:
            self._tracker.fight.play(logged)
        except RollNeededError:
            self._keep(replace(waiting, rolls=[(one.shown, one.was_typed) for one in dice.thrown]))
        else:
            self._last = self._tracker.fight.latest, dice.thrown
            self._keep(None)

    def _rolls_by_hand(self, who: Combatant | None) -> bool:
        if self._choice() == _PLAYERS:
            return who is not None and is_players(self._tracker.scene, self._tracker.scene[who.id])
        return self._choice() == _EVERYONE

    def _choice(self) -> str:
        choice = self._tracker.table.fields(ABOUT).get(_BY_HAND)
        return choice if choice in (_PLAYERS, _EVERYONE) else _NOBODY

    def _choose(self, choice: str) -> None:
        self._tracker.table.apply(Change("", moves.noting({_BY_HAND: choice})))
        self._tracker.refresh()

    def _place(self) -> str:
        return "/".join(self._tracker.present.place)

    def _kept(self) -> dict[str, Any]:
        return dict(json.loads(self._tracker.table.fields(ABOUT).get(self._field) or "{}"))

    def _keep(self, waiting: WaitingMove | None) -> None:
        if waiting or self._kept():
            text = waiting.as_json() if waiting else None
            self._tracker.table.apply(Change("", moves.noting({self._field: text})))

    def _roll_called(self, whose: str, name: str) -> str:
        name = self._tracker.game.short_forms.get(name, name)
        return f"{whose}'s {name} roll" if whose else f"the {name} roll"

    def _listed(self, thrown: Iterable[Throw]) -> str:
        return ", ".join(
            f"{self._roll_called(one.whose, one.name)} {as_shown(one.shown, one.dice)}"
            for one in thrown
        )
