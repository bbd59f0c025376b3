"""What both games' guides are made of: an archetype, and then questions in turn."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple

from aeious.core.errors import whole
from aeious.fights.engine.scene import Who
from aeious.settings.archetypes import Archetype
from aeious.settings.ruleset import Ruleset


@dataclass(frozen=True)
class Start(Generic[Who]):
    archetype: Archetype
    foe: Who
    """Whom the chances in a fight are measured against."""
    rules: Ruleset

    @property
    def a_foe(self) -> str:
        """Such as "an orc"."""
        name = self.foe.name.lower()
        return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


@dataclass(frozen=True)
class Option(Generic[Who]):
    title: str
    effect: str
    """In plain words, for someone who has read no rule."""
    who: Who
    """The character once it is chosen."""


@dataclass(frozen=True)
class Question(Generic[Who]):
    key: str
    """It names the answer in a link, so it never changes."""
    asks: str
    about: str
    options: Callable[[Who, Start[Who]], list[Option[Who]]]
    """An archetype may leave it none."""
    die: int = 0
    """If a die answers it, its sides. There is then an option for each face."""


class Swing(NamedTuple):
    hits: bool
    told: str


@dataclass(frozen=True)
class Guide(Generic[Who]):
    kind: type[Who]
    ours: Sequence[Archetype]
    questions: Sequence[Question[Who]]
    in_words: Callable[[Who, Start[Who]], list[str]]
    """What a character can do, in plain sentences."""
    swing: Callable[[Who, Start[Who], int], Swing]
    """What a roll to attack the foe comes to."""

    def archetypes(self, rules: Ruleset) -> list[Archetype]:
        """The table's own come first, and one with the name of ours takes its place."""
        own = [one for one in rules.archetypes if one.game == self.kind.game]
        taken = {one.identity for one in own}
        return [*own, *(one for one in self.ours if one.identity not in taken)]

    def answered(
        self, start: Start[Who], answers: Mapping[str, int]
    ) -> tuple[Who, dict[str, list[Option[Who]]]]:
        """The character, and the options that each question offered on the way.

        An answer counts from 1. With none, a choice takes its first option, and a roll waits.
        """
        archetype = start.archetype
        stats: dict[str, Any] = {"notes": f"{archetype.name}.", **archetype.numbers}
        who, offered = self.kind(**stats), {}
        for question in self.questions:
            offered[question.key] = options = question.options(who, start)
            answer = answers.get(question.key, None if question.die else 1)
            if options and answer is not None:
                who = options[whole(answer, "The answer", 1, len(options)) - 1].who
        return who, offered


def noting(who: Who, line: str) -> Who:
    return replace(who, notes=f"{who.notes}\n{line}")
