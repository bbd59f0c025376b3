"""An example of play as it is written: its steps, and how they are played out on a real fight."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from aeious import Label, RulesError, Step
from aeious.fights import Fight
from aeious.fights.engine.scene import Dice, Game, Move, Scene, When, Who
from aeious.table import samples
from aeious_widgets.kit.html_pieces import badge, working
from aeious_widgets.live.markup import Content, tag


@dataclass(frozen=True)
class Die:
    label: str
    roll: int
    """How it falls until the reader changes it."""
    sides: int = 100


@dataclass(frozen=True)
class Beat(Generic[Who, When]):
    """One step of the story."""

    title: str
    chapter: tuple[str, str]
    """The page that has its rule, and the words of the link to it."""
    tell: Callable[["Telling[Who, When]"], None]
    dice: Mapping[str, Die] = field(default_factory=dict)
    """Every roll that it could call for, by the engine's name for it."""
    question: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    """Each option's words, by its name in a link. The story takes the first unless told."""


@dataclass(frozen=True)
class Script(Generic[Who, When]):
    cast: Sequence[str]
    """The samples who are there at the start."""
    beats: Sequence[Beat[Who, When]]
    state: Callable[[Who], Content]


@dataclass(frozen=True)
class AskedDice(Dice):
    """Asks for each roll only when the engine calls for it, and remembers which those were."""

    ask: Callable[[str], int] = int
    used: dict[str, int] = field(default_factory=dict)

    def roll(self, name: str, sides: int = 100) -> int:
        self.used[name] = Dice({name: self.ask(name)}).roll(name, sides)
        return self.used[name]


class Telling(Generic[Who, When]):
    """A step being told. What is said before its first move stands above the dice."""

    def __init__(
        self, fight: Fight[Who, When], facts: set[str], dice: AskedDice, choice: str
    ) -> None:
        """`facts` is what earlier steps have settled that a fight does not record."""
        self._fight, self.facts, self.dice, self._choice = fight, facts, dice, choice
        self.lead: list[Content] = []
        self.outcome: list[Content] = []
        self.working: list[Step] = []
        self.has_chosen = False
        self._page = self.lead

    @property
    def scene(self) -> Scene[Who, When]:
        return self._fight.scene

    def __getitem__(self, name: str) -> Who:
        return next(one for one in self.scene.combatants if one.name == name)

    def choose(self) -> str:
        """The reader's choice, which is offered only in a step that asks for it."""
        self.has_chosen, self._page = True, self.outcome
        return self._choice

    def say(self, *parts: str | Label) -> None:
        """A paragraph. A term that it explains goes between asterisks."""
        self._page.append(tag("p", [_words(part) for part in parts]))

    def play(self, move: Callable[..., Move[Who, When]], /, *args: Any, **options: Any) -> bool:
        """Make a move. If the table's rules forbid it, the story says so and goes on."""
        self._page = self.outcome
        try:
            self._fight.play(move, *args, **options)
        except RulesError as error:
            self.say(f"The rules do not allow it. {error}")
            return False
        self.working += [Step(self._fight.latest.text), *self._fight.latest.working]
        return True

    def play_unseen(self, move: Callable[..., Move[Who, When]], /, *args: Any) -> None:
        """A move that only the fight's log needs to show."""
        self._fight.play(move, *args)

    def result(self) -> Content:
        return self.outcome, working(self.working) if self.working else None


def cast(game: Game[Who, When], *names: str) -> list[Who]:
    everyone = {one.name: one for one in (*samples.heroes(game), *samples.foes(game))}
    return [everyone[name] for name in names]


def _words(part: str | Label) -> Content:
    if isinstance(part, Label):
        return badge(part)
    return [tag("dfn", run) if place % 2 else run for place, run in enumerate(part.split("*"))]
