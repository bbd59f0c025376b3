"""What the panels share: a sentence that leads, a picture, and work that outlasts a redraw."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from markupsafe import Markup

from aeious.core.working import count
from aeious.fights import Trial
from aeious.fights.forecasting.dials import NUMBER
from aeious.fights.forecasting.jobs import Job
from aeious.fights.forecasting.trials import Arena
from aeious.table.samples import PARTY
from aeious_widgets.kit.html_pieces import headline
from aeious_widgets.live.markup import Content, tag
from aeious_widgets.live.tree import Detail
from aeious_widgets.tools.bench.study import Frame, Setup, Study
from aeious_widgets.tools.game import Game

Result = TypeVar("Result")


class FightStudy(Study, Generic[Result]):
    """A subclass lays out `finding` and `picture`, gives its work to `ask`, and supplies `draw`."""

    setup: Setup
    arena: Arena
    trial: Trial
    """The bench's fight, under the draft."""

    def __init__(self, bench: Frame, game: Game[Any, Any]) -> None:
        super().__init__(bench, game)
        self.finding, self.picture = Detail("finding"), Detail("figure")
        self.job: Job[Result] | None = None
        self._asked: object = None
        self._drawn: object = None
        self._taken: Setup | None = None
        self.add_class("study")

    @abstractmethod
    def draw(self, result: Result) -> None: ...

    def take_setup(self, setup: Setup) -> None:
        if setup != self._taken:
            self.trial = Trial(setup.everyone, setup.after, setup.targeting)
            self.setup = self._taken = setup
        self.arena, self._drawn = setup.arena, None

    def ask(self, question: object, start: Callable[[], Job[Result]]) -> Job[Result]:
        """The work in hand, unless the question or the dice are new."""
        if self.job is None or self._asked != (question, self.arena):
            self.job, self._asked = start(), (question, self.arena)
        return self.job

    @property
    def number_of_foes(self) -> str:
        """The key of that dial. It goes by the label, since a hero may have the foe's name."""
        return f"{self.trial.combatants[len(self.setup.cast.party)].label}.{NUMBER}"

    @property
    def is_done(self) -> bool:
        return self.job is not None and self.job.progress == 1

    def show(self) -> None:
        if self.job is None:
            return
        if (result := self.job.result()) is None:
            self.clear()
            self.say("Playing the first fights…")
        elif self._drawn != (result, self.is_done):  # many a slice ends with nothing new
            self._drawn = result, self.is_done
            self.draw(result)

    def withdraw(self) -> None:
        self.job = None
        self.clear()

    def clear(self) -> None:
        self.finding.value = self.picture.value = ""

    def say(self, answer: Content, *remarks: Content) -> None:
        """It is read aloud only when it is final, since it changes with every slice."""
        said = headline(answer, *remarks)
        self.finding.value = tag(
            "div", said, aria_live="polite", aria_busy="false" if self.is_done else "true"
        )

    def options(self, fights: int) -> dict[str, object]:
        """The keywords that make a notebook's call play the same fights."""
        dice = {"side": PARTY, "fights": fights, "seed": self.setup.seed}
        return {**dice, "targeting": self.setup.targeting, "rules": self.setup.after}


def percent(share: float) -> str:
    """No number of fights proves a certainty."""
    whole = round(100 * share)
    return "under 1%" if whole == 0 else "over 99%" if whole == 100 else f"{whole}%"


def does(change: float) -> str:
    whole = max(1, round(100 * abs(change)))
    return f"{'gives' if change > 0 else 'costs'} the party about {count(whole, 'point')}"


def footnote(*sentences: str) -> Markup:
    return tag("p", " ".join(filter(None, sentences)), cls="footnote")


def folded(title: str, content: Content) -> Markup:
    return tag("details", tag("summary", title), content)
