"""What both games' fights are made of: combatants and a clock, frozen at one moment."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count, islice
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeVar

from aeious.core.errors import PlainInts, RulesError, quoted, whole
from aeious.core.stats import stat, stats_of
from aeious.core.working import Shown, Summary, Working, as_text
from aeious.fights.engine.active_conditions import ActiveCondition
from aeious.fights.engine.deeds import Deed
from aeious.fights.engine.line_up import head_count, line_up
from aeious.outcomes import Carried, RollNeededError
from aeious.settings.effects import Unit
from aeious.settings.gear import Stock
from aeious.settings.ruleset import GAMES, Ruleset

MOST_COMBATANTS = 200
STAGING = ("hidden", "surprised", "due", "public_name")
"""The stats that set someone up for one fight. No sheet keeps them."""


@dataclass(frozen=True, kw_only=True)
class Combatant(PlainInts, Shown):
    id: int = 0
    """Given on joining, and never used again in that fight."""
    name: str = stat(
        "",
        "Name",
        "character",
        "combatant",
        "who",
        high=80,
        means="What everyone calls this character.",
        rule="sheet#changing-a-character",
    )
    namesake: int = 1
    side: str = stat("", "Side", "team", "party", high=80)
    notes: str = stat(
        "",
        "Notes",
        "note",
        "wounds",
        high=1000,
        means="Anything else, such as looks, gear or history.",
        rule="sheet#changing-a-character",
    )
    target: int = 0
    """Whom they last attacked."""
    record: str = ""
    """Their id in a library, if they come from one. A fight holds a copy."""
    revision: int = 0
    """Nothing sets it now, but the characters and fights that 0.2 stored have it."""
    band: int = 0
    """Shared by those who joined together. It stands in for a blank side."""
    arrived: tuple[int | None, ...] = ()
    """Their `lasting` stats on joining, which shows what the fight has changed."""
    hidden: bool = stat(False, "Hidden", "unseen", in_roster=False)
    """The players do not know of them, until they attack or are attacked."""
    surprised: bool = stat(False, "Surprised", "surprise", in_roster=False)
    """They lose their first instant or period, and have no defence in it but armor."""
    due: int = stat(0, "Due", "arrives", in_roster=False)
    """The instant or period at whose start they arrive. 0 once they are here."""
    public_name: str = stat("", "Public name", "shown as", high=80, in_roster=False)
    """What the player view calls them, if not their name."""
    conditions: tuple[ActiveCondition, ...] = stat((), "Conditions", in_roster=False)
    arrived_with: tuple[str, ...] = ()
    """The `mark` of each condition that they had on joining."""
    entrance: int = 0
    """With `id`, it gives the order in which the players first saw everyone."""

    game: ClassVar[str] = ""
    lasting: ClassVar[tuple[str, ...]] = ()
    """The numbers that outlast a fight, as `lasting_conditions` do."""

    @property
    def lasting_conditions(self) -> tuple[ActiveCondition, ...]:
        return tuple(one for one in self.conditions if one.unit is Unit.REMOVED)

    def worn(self, rules: Ruleset) -> tuple[Carried, ...]:
        """The effects of what they wear."""
        return ()

    def turns_a_round(self, rules: Ruleset) -> int:
        """How many turns they usually have in an instant or period."""
        return 1

    @property
    def standing(self) -> bool:
        return True

    @property
    def takes_part(self) -> bool:
        """False while they have yet to arrive, or are surprised."""
        return not (self.due or self.surprised)

    @property
    def in_sight(self) -> bool:
        """False while they have yet to arrive, or are hidden."""
        return not (self.due or self.hidden)

    def placed(self, scene: "Scene[Any, Any]") -> Self:
        """With the turns that are theirs now, once they start or cease to take part."""
        return self

    def out_of_combat(self) -> Self:
        """With all that outlasts the fight in their `lasting` stats."""
        return self

    def marked_by(self, fought: Self) -> Self:
        """A sheet that has taken a fight's changes, with its `lasting` stats made to agree."""
        return self

    def full(self, name: str) -> int:
        """The most that a pool or a monitor holds. 0 for one that is not counted."""
        if name not in (known := pools_of(self)):
            raise RulesError(f"A pool is one of {', '.join(known)}, not {quoted(name)}.")
        return max(getattr(self, f"most_{name}") or 0, getattr(self, name) or 0)

    @property
    def label(self) -> str:
        return self.label_as(self.namesake)

    def label_as(self, namesake: int) -> str:
        return self.name if namesake == 1 else f"{self.name} ({namesake})"

    def summary(self) -> Summary:
        headings, (name, *values) = line_up([self])
        stats = (f"{title} {value}" for title, value in zip(headings[1:], values, strict=True))
        return Summary(", ".join((name, *stats)) or "Nobody")


Who = TypeVar("Who", bound=Combatant)


def pools_of(who: Combatant) -> tuple[str, ...]:
    kind: type = type(who)
    return _pools_of(kind)


@cache
def _pools_of(kind: type) -> tuple[str, ...]:
    stats = stats_of(kind)
    return tuple(name for name in stats if f"most_{name}" in stats)


@dataclass(frozen=True, kw_only=True)
class Clock(PlainInts):
    joined: int = 0
    fighting: bool = True
    """False once the GM has ended the fight."""
    players_side: str = "party"
    """Whose numbers the player view shows."""

    unit: ClassVar[str] = ""
    """The field that counts time: "instant" or "period"."""

    @property
    def now(self) -> int:
        return int(getattr(self, self.unit))


When = TypeVar("When", bound=Clock)


@dataclass(frozen=True)
class Scene(Shown, Generic[Who, When]):
    rules: Ruleset
    clock: When
    combatants: tuple[Who, ...] = ()

    def __getitem__(self, who: int) -> Who:
        for combatant in self.combatants:
            if combatant.id == who:
                return combatant
        raise RulesError(f"There is no combatant number {quoted(who)} in this fight.")

    @property
    def last_entrance(self) -> int:
        return max((one.entrance for one in self.combatants), default=0)

    def having(self, *changed: Who) -> "Scene[Who, When]":
        """The scene with new states for some of its combatants."""
        by_id = {one.id: one for one in changed}
        return replace(self, combatants=tuple(by_id.get(one.id, one) for one in self.combatants))

    def changing(self, who: int, /, **stats: Any) -> "Scene[Who, When]":
        return self.having(replace(self[who], **stats))

    def at(self, **time: Any) -> "Scene[Who, When]":
        return replace(self, clock=replace(self.clock, **time))

    def joined_by(self, newcomers: Iterable[Who]) -> "Scene[Who, When]":
        scene, newcomers = self, list(islice(newcomers, MOST_COMBATANTS + 1))
        band = self.clock.joined + len(newcomers)
        entrance = self.last_entrance
        for newcomer in newcomers:
            if len(scene.combatants) == MOST_COMBATANTS:
                raise RulesError(f"A fight holds {MOST_COMBATANTS} combatants at most.")
            scene = scene.at(joined=scene.clock.joined + 1)
            arrived = tuple(getattr(newcomer, name) for name in newcomer.lasting)
            newcomer = replace(newcomer, id=scene.clock.joined, band=band, arrived=arrived)
            marks = tuple(one.mark for one in newcomer.conditions)
            newcomer = scene.told_apart(replace(newcomer, arrived_with=marks, entrance=entrance))
            scene = replace(scene, combatants=(*scene.combatants, newcomer))
        return scene

    def without(self, who: int) -> "Scene[Who, When]":
        gone = self[who]
        return replace(self, combatants=tuple(one for one in self.combatants if one is not gone))

    def told_apart(self, named: Who) -> Who:
        """The combatant, numbered so that no other has the same label."""
        if not named.name.strip():
            raise RulesError("A combatant needs a name.")
        taken = {one.label for one in self.combatants if one.id != named.id}
        free = (number for number in count(1) if named.label_as(number) not in taken)
        return replace(named, namesake=next(free))

    def summary(self) -> Summary:
        time = [
            f"{about.title} {as_text(getattr(self.clock, name))}"
            for name, about in stats_of(type(self.clock)).items()
            if about.editable
        ]
        answer = ", ".join((*time, head_count(self.combatants)))
        return Summary(answer, (), line_up(self.combatants))


@dataclass(frozen=True)
class Move(Shown, Generic[Who, When]):
    """What a move leads to, and what the log says of it."""

    scene: Scene[Who, When]
    text: str
    working: Working = ()
    deed: Deed | None = None
    """What the players may know of it. With none, they learn nothing."""

    def summary(self) -> Summary:
        return Summary(self.text, self.working)


@dataclass(frozen=True)
class Game(Shown, Generic[Who, When]):
    name: str
    combatant: type[Who]
    clock: type[When]
    required: str
    """The one stat besides a name that a roster must give."""
    gear: Mapping[str, Stock] = field(default_factory=dict, compare=False)
    """By stat, what a roster may name in place of a number."""

    def summary(self) -> Summary:
        return Summary(GAMES[self.name])


@dataclass(frozen=True)
class Dice(Shown):
    """Rolls from the table, by name. With `random`, any others are rolled here."""

    typed: Mapping[str, int] = field(default_factory=dict)
    random: Random | None = None

    def of(self, who: Combatant) -> "Dice":
        """The dice in that combatant's hand. A tracker's dice go by it to know whom to ask."""
        return self

    def roll(self, name: str, sides: int = 100) -> int:
        if name in self.typed:
            return whole(self.typed[name], f"The {name} roll", 1, sides)
        if self.random is None:
            raise RollNeededError(name, sides)
        return self.random.randint(1, sides)

    def throw(self, name: str, sides: int, dice: int) -> int:
        """What some dice of one kind show together."""
        if dice == 1:
            return self.roll(name, sides)
        if name in self.typed:
            return whole(self.typed[name], f"The {name} roll ({dice}d{sides})", dice, dice * sides)
        if self.random is None:
            raise RollNeededError(name, sides, dice)
        return sum(self.random.randint(1, sides) for _ in range(dice))
