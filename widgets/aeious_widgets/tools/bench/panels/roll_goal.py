"""Goal seek on one roll: say what a roll should be, and choose a setting that does it."""

from collections.abc import Callable
from functools import partial

import ipywidgets as widgets

from aeious import Ruleset
from aeious.core.setting import Value
from aeious.settings.changes_in_words import setting_value
from aeious.settings.ruleset import SETTINGS
from aeious.tuning.balance import effects
from aeious.tuning.goals import ways_to
from aeious.tuning.measures import MEASURES
from aeious_widgets.kit.inputs import button, menu, number_box, row
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.tree import name_controls, refusal_html
from aeious_widgets.tools.bench.change_list import Lines
from aeious_widgets.tools.bench.change_report import shift_text, topics

Goal = tuple[str, int, int]
"""A measure's topic, a level or an SC, and the chance wanted."""


class GoalSeek(widgets.VBox):
    def __init__(self, game: str, example: Goal, apply: Callable[[str, Value], None]) -> None:
        self._game, self._apply = game, apply
        self._rules: Ruleset | None = None
        self._measures = {it.topic: it for it in MEASURES[game] if it.is_chance_on_a_scale}
        topic, case, wanted = example
        self._topic = menu("Which roll", self._measures, topic)
        self._case = number_box(self._measures[topic].scale, case)
        self._wanted = number_box("Goal, %", wanted, 0, 100)
        find = button("Find the settings", self._find)
        self._verdict, self._ways = widgets.HTML(), Lines("apply", "Apply")
        inputs = {"for": self._topic, "at": self._case, "chance": self._wanted}
        name_controls(inputs | {"find": find})
        for control in inputs.values():
            control.observe(self.forget, "value")
        super().__init__([row(*inputs.values()), find, self._verdict, self._ways])

    def use(self, rules: Ruleset | None) -> None:
        """None stands for rules that cannot work."""
        if rules != self._rules:
            self._rules = rules
            self.forget()

    def forget(self, _: object = None) -> None:
        """Withdraw ways that were found for another goal or other rules."""
        self._verdict.value = ""
        self._ways.show([])

    def _find(self) -> None:
        measure, case = self._measures[self._topic.value], self._case.value
        wanted = self._wanted.value
        if (rules := self._rules) is None:
            self._verdict.value = refusal_html("First fix the problem in the message above.")
            return
        ways, now = ways_to(measure, case, wanted, rules), measure.curve(rules)(case)
        outlook = f"{'Each of these' if ways else 'No single setting'} makes it {wanted}%."
        outlook = "That is the goal already." if now == wanted else outlook
        said = f"{measure.at(case)} {now}% of the time. {outlook}"
        self._verdict.value = tag("p", said, aria_live="polite")
        self._ways.show(
            (key, SETTINGS[key].title, self._way(rules, key, to), partial(self._apply, key, to))
            for key, to in ways.items()
        )

    def _way(self, rules: Ruleset, key: str, value: Value) -> Content:
        found = effects(self._game, rules, rules.changed({key: value}))
        felt = [
            f"{effect.measure.topic} {verb}: {shift_text(shift, effect.measure.scale)}."
            for effect in found
            for verb, shift in (("up", effect.gain), ("down", effect.loss))
            if shift and effect.measure.scale
        ]
        if others := topics(effect for effect in found if not effect.measure.scale):
            felt.append(f"Also changed: {', '.join(others)}.")
        change = f": {setting_value(rules.value(key))} → {setting_value(value)}"
        return join(tag("strong", SETTINGS[key].title), change, [tag("small", it) for it in felt])
