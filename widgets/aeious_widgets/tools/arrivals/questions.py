"""The choices to make when an update and this table have both changed the same things."""

from collections.abc import Sequence

import ipywidgets as widgets

from aeious.table.questions import Question
from aeious_widgets.kit.inputs import row
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import tag
from aeious_widgets.live.tree import name_controls, set_shown

_OURS, _THEIRS = "ours", "theirs"


class Questions(widgets.VBox):
    def __init__(self, *buttons: widgets.Button) -> None:
        self._choices: dict[Question, widgets.RadioButtons] = {}
        self._list = widgets.VBox()
        about = "Choose which to keep. The rest of the update is added for you."
        heading = tag("p", tag("strong", "These were changed both here and in the update. "), about)
        children = [widgets.HTML(heading), self._list, row(*buttons)]
        super().__init__(children, **css("questions", "comes-into-view"))
        set_shown(self, False)

    @property
    def asked(self) -> list[Question]:
        return list(self._choices)

    @property
    def theirs(self) -> list[Question]:
        return [one for one, choice in self._choices.items() if choice.value == _THEIRS]

    def ask(self, questions: Sequence[Question]) -> None:
        """A question that is on show already keeps its answer."""
        if list(questions) == self.asked:
            return
        self._choices = {one: self._choices.get(one) or _choice(one) for one in questions}
        named = {f"choice-{place}": one for place, one in enumerate(self._choices.values())}
        name_controls(named, in_link=False)
        self._list.children = list(named.values())
        set_shown(self, bool(questions))


def _choice(one: Question) -> widgets.RadioButtons:
    options = [(f"Yours: {one.ours}", _OURS), (f"Theirs: {one.theirs}", _THEIRS)]
    return widgets.RadioButtons(options=options, description=one.title)
