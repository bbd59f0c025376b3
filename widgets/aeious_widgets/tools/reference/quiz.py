"""Generated questions. A question's number is its seed, so a link reproduces it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random

import ipywidgets as widgets

from aeious import RulesError, Ruleset, Step
from aeious.core.errors import quoted, read_number
from aeious.core.working import with_and, with_capital
from aeious_widgets.kit.html_pieces import verdict, working
from aeious_widgets.kit.inputs import DICE, button, digits_box, row
from aeious_widgets.live.abilities import Abilities, Role
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.state import NumberState
from aeious_widgets.live.tree import Answer, Detail, name_controls, set_shown

_LAST_QUESTION, _MOST_CHOICES, _LONGEST_STREAK = 999_999, 7, 999_999
_MOST_DRAWS = 50  # house rules can leave a topic with only one question


@dataclass(frozen=True)
class Question:
    prompt: str
    answer: str | tuple[int, ...]
    """One of the choices, or a number for each of the quiz's boxes."""
    working: Sequence[Step]
    choices: Sequence[str] = ()

    @property
    def solution(self) -> str:
        if isinstance(self.answer, str):
            return f"“{self.answer}”"
        return with_and(f"{value:,}" for value in self.answer)


Asker = Callable[[Random, Ruleset], Question]


def asker_for(topics: Mapping[str, Asker], topic: str) -> Asker:
    if topic not in topics:
        raise RulesError(f"The topic must be one of {', '.join(topics)}, not {quoted(topic)}.")
    return topics[topic]


class Quiz(Abilities, widgets.VBox):
    role = Role.QUIZ

    def __init__(
        self, ask: Asker, rules: Ruleset, blanks: Sequence[str] = ("Your answer",)
    ) -> None:
        self._ask, self._rules = ask, rules
        self._answer, self._help = Answer(), Detail()
        self._number = NumberState("question", 1, _LAST_QUESTION, in_link=True)
        # Which choice was made, from 1, or 1 for checked boxes. The link holds this and not the
        # verdict, so that a reload under other rules judges it again.
        self._reply = NumberState("reply", 0, _MOST_CHOICES, in_link=True)
        self._streak = NumberState("streak", 0, _LONGEST_STREAK, in_link=True)
        self._boxes = [digits_box(blank) for blank in blanks]
        self._choices = [button("", partial(self._give, n + 1)) for n in range(_MOST_CHOICES)]
        check = button("Check", partial(self._give, 1), "primary")
        skip = button("Next question", self._next)
        name_controls({"check": check, "next": skip})
        name_controls({f"answer{n}": box for n, box in enumerate(self._boxes, start=1)})
        name_controls({f"choice{n}": one for n, one in enumerate(self._choices, start=1)})
        self._typing = widgets.HBox([*self._boxes, check], **css("submits", "blanks"))
        self._choosing = row(*self._choices)
        parts = [self._number, self._answer, self._typing, self._choosing, self._help, skip]
        # A link sets these two last, since a new question or new typing withdraws a reply.
        super().__init__([*parts, self._reply, self._streak], **css("quiz"))
        self._number.observe(self._pose, "value")
        for box in self._boxes:
            box.observe(self._withdraw, "value")
        for state in (self._reply, self._streak):
            state.observe(self._show_verdict, "value")
        self._pose()

    def _next(self) -> None:
        """Many numbers give the same question, so draw until it is another."""
        for _ in range(_MOST_DRAWS):
            drawn = DICE.randint(1, _LAST_QUESTION)
            if self._ask(Random(drawn), self._rules).prompt != self.question.prompt:
                break
        self._number.value = drawn

    def _pose(self, _: object = None) -> None:
        question = self._ask(Random(self._number.value), self._rules)
        self.question: Question = question
        self._withdraw()
        self._judged = False
        for box in self._boxes:
            box.value = ""
        for place, choice in enumerate(self._choices):
            set_shown(choice, place < len(question.choices))
            if place < len(question.choices):
                choice.description = with_capital(question.choices[place])
        set_shown(self._typing, not question.choices)
        set_shown(self._choosing, bool(question.choices))
        # The id makes the page draw a new, closed fold for a new question.
        reveal = tag("summary", "Show the answer")
        fold_id = f"solution-{self._ask.__name__}-{self._number.value}"
        self._help.value = tag("details", reveal, self._solution(), id=fold_id)

    def _withdraw(self, _: object = None) -> None:
        """A verdict is for the text that it judged."""
        self._reply.value = 0
        self._say()

    def _give(self, reply: int) -> None:
        if not self._judged:
            with suppress(RulesError):  # the verdict says what is wrong with it
                longer = min(self._streak.value + 1, _LONGEST_STREAK)
                self._streak.value = longer if self._is_right(reply) else 0
        self._reply.value = reply

    def _is_right(self, reply: int) -> bool:
        if choices := self.question.choices:
            return reply <= len(choices) and choices[reply - 1] == self.question.answer
        if not all(box.value.strip() for box in self._boxes):
            several = len(self._boxes) > 1
            raise RulesError("Fill in every box first." if several else "Type your answer first.")
        typed = [read_number(box.value.rstrip("% "), box.description) for box in self._boxes]
        # 00 is how the dice show 100.
        rolls = [
            100 if b.value.strip() == "00" else n for b, n in zip(self._boxes, typed, strict=True)
        ]
        return self.question.answer in (tuple(typed), tuple(rolls))

    def _show_verdict(self, _: object) -> None:
        if not self._reply.value:
            self._say()
            return
        try:
            is_right = self._is_right(self._reply.value)
        except RulesError as error:
            self._say(str(error))
            return
        self._judged = True
        if is_right:
            streak = self._streak.value
            self._say(
                verdict("Right.", good=True),
                f" That makes {streak} in a row." if streak > 1 else "",
            )
        else:
            self._say(
                verdict("Not quite.", good=False), f" The answer is {self.question.solution}."
            )
            self._help.value = working(self.question.working)

    def _solution(self) -> Content:
        return join(
            tag("p", "The answer is ", tag("strong", self.question.solution), "."),
            working(self.question.working),
        )

    def _say(self, *remark: Content) -> None:
        prompt = tag("p", self.question.prompt, cls="prompt")
        self._answer.show(join(prompt, tag("p", *remark, cls="remark")))
