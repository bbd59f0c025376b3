"""How a forecast is fast with no rule of its own: it asks the engine each question once."""

from collections.abc import Callable
from typing import TypeVar

Question = TypeVar("Question")
Answer = TypeVar("Answer")


class Remembered(dict[Question, Answer]):
    """A function's answers, looked up at the speed of a dict."""

    def __init__(self, ask: Callable[[Question], Answer]) -> None:
        self._ask = ask

    def __missing__(self, question: Question) -> Answer:
        self[question] = answer = self._ask(question)
        return answer
