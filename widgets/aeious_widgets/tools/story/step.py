"""One step of a story on the page: its prose and its choice, with its dice and working folded."""

from typing import Generic

import ipywidgets as widgets

from aeious import RulesError
from aeious.core.dice import read_roll, show_roll
from aeious.core.errors import read_number
from aeious.fights import Fight
from aeious.fights.engine.scene import When, Who
from aeious_widgets.kit.html_pieces import working
from aeious_widgets.kit.inputs import RollInput, digits_box, fold, pick
from aeious_widgets.kit.page_links import page_link
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.tree import Detail, name_controls, refusal_html, set_shown
from aeious_widgets.tools.story.dice import AskedDice, Die
from aeious_widgets.tools.story.scripted_fight import Beat, Telling


class _UnreadableDieError(Exception):
    """The reader's slip. A RulesError would be the script's."""


class StoryStep(widgets.VBox, Generic[Who, When]):
    def __init__(self, number: int, beat: Beat[Who, When], game: str) -> None:
        self._beat = beat
        self._dice = {name: _die_input(die) for name, die in beat.dice.items()}
        options = [(words, name) for name, words in beat.options.items()]
        self.choices = [pick(beat.question, options)] if options else []
        self.inputs = [*self.choices, *self._dice.values()]
        # Not Details, which fade while they wait: a story stays readable.
        self._lead, self._outcome = widgets.HTML(**css("told")), widgets.HTML(**css("told"))
        self._working = Detail()
        self._asked: set[str] = set()
        page, topic = beat.chapter
        link = page_link(f"{game}/{page}", f"Read about {topic}", cls="chapter")
        numeral = tag("span", number, cls="step-number")
        title = tag("h2", numeral, " ", beat.title, id=f"{game}-story-step-{number}")
        behind = fold(
            "Dice and working" if beat.dice else "The rules behind this",
            widgets.HBox(list(self._dice.values()), **css("throws")),
            self._working,
            widgets.HTML(link).add_class("cross-reference"),
        )
        parts = [widgets.HTML(title), self._lead, *self.choices, self._outcome, behind]
        super().__init__(parts, **css("beat"))
        name_controls({name.lower().replace(" ", "-"): die for name, die in self._dice.items()})
        for choice in self.choices:
            name_controls({"choice": choice})

    def tell(self, fight: Fight[Who, When], facts: set[str]) -> str:
        """Play this step. If one of its dice cannot be read, say why."""
        choice = self.choices[0].value if self.choices else ""
        telling, problem = Telling(fight, facts, AskedDice(ask=self._roll), choice), ""
        self._asked = set()
        try:
            self._beat.tell(telling)
        except _UnreadableDieError as error:
            problem = str(error)
        self._lead.value = join(telling.lead)
        self._outcome.value = refusal_html(problem) if problem else join(telling.outcome)
        self._working.value = working(telling.working) if telling.working else ""
        for name, control in self._dice.items():
            set_shown(control, name in self._asked)
        for control in self.choices:
            set_shown(control, telling.has_chosen)
        return problem

    def _roll(self, name: str) -> int | None:
        if name not in self._dice:
            return None
        self._asked.add(name)
        typed, die = self._dice[name].value, self._beat.dice[name]
        if not typed.strip():
            raise _UnreadableDieError(f"{die.label}: type a roll, and the story goes on.")
        try:
            return (
                read_roll(typed) if die.sides == 100 else read_number(typed, "A roll", 1, die.sides)
            )
        except RulesError as error:
            raise _UnreadableDieError(f"{die.label}: {error}") from None


def _die_input(die: Die) -> widgets.Widget:
    if die.sides == 100:
        return RollInput(die.label, "Roll", show_roll(die.roll))
    return digits_box(die.label, min(die.roll, die.sides), f"1–{die.sides}")
