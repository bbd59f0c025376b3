"""An example of play on the page: change a die or a choice, and the rest of the story follows."""

from typing import Generic

import ipywidgets as widgets

from aeious import Ruleset
from aeious.fights import Fight
from aeious.fights.engine.scene import Scene, When, Who
from aeious.table.fights import keeping_fight
from aeious.table.ledger.lines import SHELF
from aeious_widgets.kit.inputs import button, pick
from aeious_widgets.live.abilities import Abilities, Role
from aeious_widgets.live.hosts import Host, PageHost
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.state import NumberState
from aeious_widgets.live.tree import Answer, name_controls, set_class, set_shown
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.handing_over import hand_over
from aeious_widgets.tools.story.scripted_fight import Script, cast
from aeious_widgets.tools.story.step import StoryStep


class Story(Abilities, widgets.VBox, Generic[Who, When]):
    role = Role.STORY
    keeps = (SHELF,)
    shows_table = False

    def __init__(self, game: Game[Who, When], script: Script[Who, When], rules: Ruleset) -> None:
        self._game, self._script, self._rules = game, script, rules
        self._host: Host = PageHost()
        self._steps = [StoryStep(n, beat, game.name) for n, beat in enumerate(script.beats, 1)]
        self._pace = pick("Read it", [("All at once", "whole"), ("A step at a time", "steps")])
        self._pace.add_class("pace")
        self._reached = NumberState("step", 1, len(self._steps), in_link=True)
        self._answer, self._next = Answer(), widgets.HTML(**css("pace", "onward"))
        self._run = button("Open this fight in the tracker", self._hand_over, "primary")
        parts = [self._pace, self._reached, *self._steps, self._answer, self._run, self._next]
        super().__init__(parts, **css("story"))
        name_controls({f"step{n}": step for n, step in enumerate(self._steps, 1)})
        name_controls({"pace": self._pace, "run": self._run})
        choices = [choice for step in self._steps for choice in step.choices]
        self.prepared = [[self._pace, self._reached], choices]
        for control in (one for step in self._steps for one in step.inputs):
            control.observe(self._retell, "value")
        for control in (self._pace, self._reached):
            control.observe(self._show_progress, "value")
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

    def _show_progress(self, _: object = None) -> None:
        is_walking, last = self._pace.value == "steps", len(self._steps)
        reached = self._reached.value if is_walking else last
        is_stuck = bool(self._problem) and reached >= len(self._scenes)
        for number, step in enumerate(self._steps, 1):
            # A class and not `set_shown`, so that the steps ahead still print.
            set_class(step, "ahead", on=number > reached)
            set_class(step, "comes-into-view", on=is_walking and 1 < number == reached)
        set_class(self._pace, "comes-into-view", on=is_walking and reached == 1)
        self._next.value = _onward(reached, last)
        set_shown(self._next, is_walking and not is_stuck)
        set_shown(self._run, reached == last and not is_stuck)
        if is_stuck:
            self._answer.refuse(f"The story waits at step {len(self._scenes)}. {self._problem}")
            return
        scene, state = self._scenes[reached - 1], self._script.state
        title = f"After step {reached} of {last}: {self._game.time(scene.clock).lower()}"
        states = (
            tag("p", tag("b", one.label), f": {state(one)}", cls="state")
            for one in scene.combatants
        )
        footnote = self._script.footnote and tag("p", self._script.footnote, cls="remark")
        self._answer.show(join(tag("p", title, cls="headline"), states, footnote))

    def _hand_over(self) -> None:
        if self._problem:
            return
        edits = keeping_fight(self._host.table, self.fight)
        hand_over(self._host, self._game.name, edits, "The example of play is opened.")


def _onward(reached: int, last: int) -> str:
    """A button that sets the step to a value. Unlike a click, that has a prepared answer."""
    if reached < last:
        return tag(
            "button", "Next step", type="button", data_key="step", value=reached + 1, cls="primary"
        )
    return tag("button", "Back to the first step", type="button", data_key="step", value=1)
