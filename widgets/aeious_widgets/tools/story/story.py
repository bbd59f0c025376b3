"""An example of play on the page: change a die or a choice, and the rest of the story follows."""

from functools import partial
from typing import Generic

import ipywidgets as widgets

from aeious import RulesError, Ruleset
from aeious.core.dice import show_roll
from aeious.fights import Fight
from aeious.fights.engine.scene import Scene, When, Who
from aeious.table.fights import keeping_fight
from aeious.table.ledger.lines import SHELF
from aeious_widgets.kit.inputs import RollInput, button, number_box, pick
from aeious_widgets.live.abilities import Abilities, Role
from aeious_widgets.live.hosts import Host, PageHost
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.styles import for_site
from aeious_widgets.live.tree import Answer, Detail, name_controls, refusal_html, set_shown
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.handing_over import hand_over
from aeious_widgets.tools.story.scripted_fight import AskedDice, Beat, Die, Script, Telling, cast


class _UnreadableDieError(Exception):
    """Not a RulesError, which the story would tell as a move that the rules forbid."""


class _Step(widgets.VBox, Generic[Who, When]):
    def __init__(self, number: int, beat: Beat[Who, When], game: str) -> None:
        self._beat = beat
        self._dice = {name: _die_input(die) for name, die in beat.dice.items()}
        options = [(words, name) for name, words in beat.options.items()]
        self._choices = [pick(beat.question, options)] if options else []
        self.inputs = [*self._choices, *self._dice.values()]
        self._lead, self._result = Detail("told"), Detail("told", "result-of")
        self._asked: set[str] = set()
        page, words = f"{game}/{beat.chapter[0]}", f"The rule: {beat.chapter[1]}"
        address = f"../{page}.{'html' if for_site() else 'ipynb'}"
        title = tag("h2", tag("span", number, cls="step-number"), " ", beat.title)
        dice = widgets.HBox(list(self._dice.values()), **css("throws"))
        link = widgets.HTML(tag("a", words, href=address, data_page=page, cls="chapter"))
        parts = [widgets.HTML(title), self._lead, *self._choices, dice, self._result, link]
        super().__init__(parts, **css("beat"))
        name_controls({name.lower(): control for name, control in self._dice.items()})
        for choice in self._choices:
            name_controls({"choice": choice})

    def tell(self, fight: Fight[Who, When], facts: set[str]) -> str:
        """Play this step. If one of its dice cannot be read, say why."""
        choice = self._choices[0].value if self._choices else ""
        telling, problem = Telling(fight, facts, AskedDice(ask=self._roll), choice), ""
        self._asked = set()
        try:
            self._beat.tell(telling)
        except _UnreadableDieError as error:
            problem = str(error)
        self._lead.value = join(telling.lead)
        self._result.value = refusal_html(problem) if problem else join(telling.result())
        for name, control in self._dice.items():
            set_shown(control, name in self._asked)
        for control in self._choices:
            set_shown(control, telling.has_chosen)
        return problem

    def _roll(self, name: str) -> int:
        self._asked.add(name)
        control, label = self._dice[name], self._beat.dice[name].label
        try:
            roll = control.roll if isinstance(control, RollInput) else control.value
        except RulesError as error:
            raise _UnreadableDieError(f"{label}: {error}") from None
        if roll is None:
            raise _UnreadableDieError(f"{label}: type a roll, and the story goes on.")
        return int(roll)


class Story(Abilities, widgets.VBox, Generic[Who, When]):
    role = Role.STORY
    keeps = (SHELF,)

    def __init__(self, game: Game[Who, When], script: Script[Who, When], rules: Ruleset) -> None:
        self._game, self._script, self._rules = game, script, rules
        self._host: Host = PageHost()
        self._steps = [_Step(n, beat, game.name) for n, beat in enumerate(script.beats, 1)]
        self._pace = pick("Read it", [("All at once", "whole"), ("A step at a time", "steps")])
        self._pace.add_class("pace")
        self._reached, self._answer = 1, Answer()
        self._next = button("Next step", self._step_on, "primary")
        self._run = button("Open this fight in the tracker", self._hand_over, "primary")
        parts = [self._pace, *self._steps, self._answer, self._run, self._next]
        super().__init__(parts, **css("story"))
        name_controls({f"step{n}": step for n, step in enumerate(self._steps, 1)})
        name_controls({"pace": self._pace, "next": self._next, "run": self._run})
        for control in (one for step in self._steps for one in step.inputs):
            control.observe(self._retell, "value")
        self._pace.observe(self._begin, "value")
        self._retell()

    def keep_in(self, host: Host) -> None:
        self._host = host

    def _retell(self, _: object = None) -> None:
        self.fight, self._problem = Fight(self._game.engine), ""
        everyone = cast(self._game.engine, *self._script.cast)
        self.fight.start(lambda scene: self._game.add(scene, everyone), rules=self._rules)
        self._scenes: list[Scene[Who, When]] = []
        facts: set[str] = set()
        for step in self._steps:
            set_shown(step, not self._problem)
            if not self._problem:
                self._problem = step.tell(self.fight, facts)
                self._scenes.append(self.fight.scene)
        self._show_progress()

    def _show_progress(self) -> None:
        is_walking, last = self._pace.value == "steps", len(self._steps)
        reached = self._reached if is_walking else last
        for number, step in enumerate(self._steps, 1):
            # A class and not `set_shown`, so that the steps ahead still print.
            is_ahead = number > reached and not self._problem
            (step.add_class if is_ahead else step.remove_class)("ahead")
        self._next.description = "Next step" if reached < last else "Back to the first step"
        self._next.button_style = "primary" if reached < last else ""
        set_shown(self._next, is_walking and not self._problem)
        set_shown(self._run, reached == last and not self._problem)
        if self._problem:
            self._answer.refuse(f"The story waits at step {len(self._scenes)}. {self._problem}")
            return
        scene = self._scenes[reached - 1]
        title = f"After step {reached} of {last}: {self._game.time(scene.clock).lower()}"
        states = map(partial(_state, self._script), scene.combatants)
        self._answer.show(join(tag("p", title, cls="headline"), states))

    def _begin(self, _: object) -> None:
        self._reached = 1
        self._show_progress()

    def _step_on(self) -> None:
        self._reached = self._reached % len(self._steps) + 1
        self._show_progress()

    def _hand_over(self) -> None:
        if self._problem:
            return
        edits = keeping_fight(self._host.table, self.fight)
        hand_over(self._host, self._game.name, edits, "The example of play is opened.")


def _state(script: Script[Who, When], one: Who) -> str:
    return tag("p", tag("b", one.label), ": ", script.state(one), cls="state")


def _die_input(die: Die) -> widgets.Widget:
    if die.sides == 100:
        return RollInput(die.label, "Roll", show_roll(die.roll))
    return number_box(die.label, min(die.roll, die.sides), 1, die.sides)
