"""An example of play as it is written: its steps, and how they are played out on a real fight."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from markupsafe import Markup

from aeious import Label, Step
from aeious.core.dice import show_roll
from aeious.core.working import Note
from aeious.fights import Fight
from aeious.fights.engine.deeds import Deed
from aeious.fights.engine.scene import Game, Move, Scene, When, Who
from aeious.table import samples
from aeious_widgets.kit.html_pieces import badge
from aeious_widgets.kit.printed import note_html
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.tools.story.dice import AskedDice, Die, own_tables

_MARKED = re.compile(r"(\*.+?\*|\[\d+\])")


@dataclass(frozen=True)
class Beat(Generic[Who, When]):
    """One step of the story."""

    title: str
    chapter: tuple[str, str]
    """The page that has its rule, and the words of the link to it."""
    tell: Callable[["Telling[Who, When]"], None]
    dice: Mapping[str, Die] = field(default_factory=dict)
    """The rolls that the reader may change, by the engine's names for them."""
    question: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    """Each option's words, by its name in a link. The story takes the first unless told."""


@dataclass(frozen=True)
class Script(Generic[Who, When]):
    cast: Sequence[str]
    """The samples who are there at the start."""
    beats: Sequence[Beat[Who, When]]
    state: Callable[[Who], str]
    footnote: Content = None
    """It stands under everyone's state."""


class Telling(Generic[Who, When]):
    """A step being told. What is said before the reader's choice stands above that choice.

    In its text, a term that is explained goes between asterisks, and a roll between brackets.
    """

    def __init__(
        self, fight: Fight[Who, When], facts: set[str], dice: AskedDice, choice: str
    ) -> None:
        """`facts` is what earlier steps have settled that a fight does not record."""
        self._fight, self.facts, self.dice, self._choice = fight, facts, dice, choice
        self.rules = fight.scene.rules
        self.lead: list[Content] = []
        self.outcome: list[Content] = []
        self.working: list[Step] = []
        self.has_chosen = False

    @property
    def scene(self) -> Scene[Who, When]:
        return self._fight.scene

    @property
    def deed(self) -> Deed:
        """How the attack, skill or power that was just played came out."""
        if (deed := self._fight.latest.deed) is None:
            raise LookupError(f"Nobody did anything in “{self._fight.latest.text}”")
        return deed

    def __getitem__(self, name: str) -> Who:
        return next(one for one in self.scene.combatants if one.name == name)

    def choose(self) -> str:
        """The reader's choice, which is offered only in a step that asks for it."""
        self.has_chosen = True
        return self._choice

    def say(self, *sentences: str, cls: str | None = None) -> None:
        """A paragraph of the story. Blank sentences are left out."""
        spaced = [part for one in sentences if one for part in (" ", _words(one))][1:]
        (self.outcome if self.has_chosen else self.lead).append(tag("p", spaced, cls=cls))

    def teach(self, *sentences: str) -> None:
        """A paragraph that steps out of the story to give a rule."""
        self.say(*sentences, cls="lesson")

    def ruling(self, note: Note, words: str = "") -> Markup:
        """A note in the story's words, unless the table has its own words or has switched it."""
        is_ours = words and not (self.rules.rewording(note) or self.rules.departs(*note.keys))
        said = _words(words) if is_ours else note_html(note, self.rules)
        return labelled(said, self.rules.stated(note).label)

    def setting(self, key: str, words: str) -> Markup:
        """A sentence that quotes a setting, and is labelled once the table has changed that."""
        return labelled(words, self.rules.step(words, key).label)

    def rolled(self, name: str) -> str:
        """A d100 that this step has used, as a sentence shows it."""
        roll = self.dice.used[name]
        return f"[{show_roll(roll)}]" + (" (a hundred)" if roll == 100 else "")

    def play(self, move: Callable[..., Move[Who, When]], /, *args: Any, **options: Any) -> None:
        """Make a move. A script asks first whether it can, so a refusal is the script's fault."""
        self._fight.play(move, *args, **options)
        self.working += [Step(self._fight.latest.text), *self._fight.latest.working]

    def play_unseen(self, move: Callable[..., Move[Who, When]], /, *args: Any) -> None:
        """A move that only the fight's log needs to show."""
        self._fight.play(move, *args)

    def read_own_tables(self) -> None:
        """Say what the table's own tables gave, if this step rolled on any."""
        for name, table in own_tables(self.rules, self._fight.game.name).items():
            if roll := self.dice.used.get(name):
                row = join(f"The GM rolls on “{table.heading}”: {table.band(roll).in_words()}")
                self.say(labelled(row, Label.HOUSE_RULE))


def cast(game: Game[Who, When], *names: str) -> list[Who]:
    everyone = {one.name: one for one in (*samples.heroes(game), *samples.foes(game))}
    return [everyone[name] for name in names]


def labelled(words: str, label: Label) -> Markup:
    return join(_words(words), badge(label))


def _words(text: str) -> Markup:
    if isinstance(text, Markup):
        return text
    return join(
        tag("dfn" if run[0] == "*" else "b", run[1:-1]) if place % 2 else run
        for place, run in enumerate(_MARKED.split(text))
    )
