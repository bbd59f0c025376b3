"""A hero's conditions on their sheet. They change by the same moves as in a fight."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from aeious import Label, Ruleset, Step
from aeious.core.stats import Stat
from aeious.fights.engine.abilities import EFFECTS
from aeious.fights.engine.conditions import borne
from aeious.fights.engine.scene import Combatant, Move, Scene
from aeious.settings.effects import ROUND
from aeious_widgets.kit.html_pieces import working
from aeious_widgets.kit.inputs import fold
from aeious_widgets.kit.page_links import explained
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.tree import set_shown
from aeious_widgets.tools.conditions import ConditionForms, ConditionMarks, affected_numbers
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.sheet.owner import Owner


class SheetConditions(widgets.VBox):
    def __init__(self, game: Game[Any, Any], rules: Ruleset, owner: Owner[Any]) -> None:
        self._game, self._rules, self._owner = game, rules, owner
        self._marks = ConditionMarks(
            lambda name: owner.attempt(partial(self._play, game.take_off, name))
        )
        self._working = widgets.HTML()
        self._forms = ConditionForms(game, owner.attempt, self._play)
        rarer = fold("Change a time, or make one up", *self._forms.more)
        means = "Something that changes your numbers for a while, such as Dazed. A House rule."
        about = explained(Stat(str, "Conditions", means=means, rule=EFFECTS[game.name]), game.name)
        words = widgets.HTML(tag("small", about, cls="help"))
        more = fold("Put on a condition", words, self._forms.offered, rarer)
        super().__init__([self._marks, self._working, more], **css("sheet-conditions"))

    def show(self) -> None:
        who, rules = self._owner.who, self._rules
        self._marks.show(who.record, who.conditions, affected_numbers(who, rules))
        self._working.value = effects_on(who, rules)
        for part in (self._marks, self._working):
            set_shown(part, bool(who.conditions or self._working.value))
        self._forms.show(who.record, who, rules)

    def _play(self, move: Callable[..., Move[Any, Any]], *args: Any, **options: Any) -> Content:
        who = self._owner.who
        alone = Scene(self._rules, self._game.engine.clock(), (who,))
        made = move(alone, who.id, *args, **options)
        return self._owner.keep_condition(made.scene[who.id], made.text)


def effects_on(who: Combatant, rules: Ruleset) -> Markup:
    """The working that every line of the sheet shares."""
    steps = [
        Step(f"{one.source}: {one.effect.in_words(ROUND[who.game])}.", Label.HOUSE_RULE)
        for one in borne(who, rules)
    ]
    return working(steps) if steps else join()
