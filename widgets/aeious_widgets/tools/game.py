"""All that differs between the games, as the shared tools need it. It is no plug-in system."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from aeious import Ruleset
from aeious.core.stats import Stat
from aeious.creation.guide import Guide
from aeious.fights.engine import scene
from aeious.fights.engine.scene import Move, Scene, When, Who
from aeious.table import samples
from aeious_widgets.tools.game_parts import Chapter, Comparison, Line, Rollable, Seat
from aeious_widgets.tools.reference.screen import Sheet


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[Who, When]):
    engine: scene.Game[Who, When]
    equipped: Callable[[Ruleset], scene.Game[Who, When]]
    """The engine, with any gear that these rules let a roster name."""

    # A fight, in the tracker, the player view and the story
    add: Callable[[Scene[Who, When], Iterable[Who]], Move[Who, When]]
    override: Callable[..., Move[Who, When]]
    """Takes a scene, `who`, `stats` and `dice`."""
    end_fight: Callable[..., Move[Who, When]]
    """Takes a scene, and `resume`."""
    put_on: Callable[..., Move[Who, When]]
    take_off: Callable[[Scene[Who, When], int, str], Move[Who, When]]
    """These two are for conditions, which a sheet changes by the same moves."""
    roll_table: Callable[..., Move[Who, When]]
    time: Callable[[When], str]
    """Such as "Instant 3"."""
    lines: Callable[[Scene[Who, When]], list[Line]]
    """Everyone as the GM sees them, in an order that play does not change."""
    seats: Callable[[Scene[Who, When]], tuple[Scene[Who, When], list[Seat[Who]]]]
    """The scene as the players know it, and everyone in it as they see them."""

    # A character, on the sheet and in the library
    summary: Sequence[str]
    """The stats that a row of the library shows."""
    pools: tuple[str, ...]
    wounds: tuple[str, ...]
    """The rest of their condition, which a sheet shows in boxes."""
    facts: tuple[str, ...]
    """The stats that a player looks up, and does not roll."""
    roll_terms: Sequence[Stat]
    """What a line to roll shows, and the boxes that change it."""
    has_luck: bool = False
    choices: Mapping[str, Sequence[tuple[str, Any]]] = field(default_factory=dict)
    """The labels and values of each stat that is picked from a menu."""
    blank_tables: Sequence[tuple[str, Sequence[str], int]]
    """For a blank sheet: each table's title, its head, and how many rows it has."""
    rollables: Callable[[Who, int, int, Ruleset], list[Rollable[Who]]]
    """What they can roll, with a modifier and some Luck."""
    losing: Callable[[Who, str, int, Ruleset], Who]
    """The character after losing an amount from a pool."""
    regaining: Callable[[Who, str, int], Who]
    caution: Callable[[Who, Ruleset], str] = field(default=lambda who, rules: "")
    """What on their sheet the rules do not allow."""
    condition: Callable[[Who], str]
    """Their wounds in words, apart from the pools. It is "" for someone who has none."""
    guide: Callable[[], Guide[Who]]
    """How a first character is made. It measures them against the `sample_foe`."""

    # The bench
    sample_foe: str
    sample_foes: int
    """How many of them give the sample heroes a close fight."""
    unfit: Callable[[Who], str] = field(default=lambda who: "")
    """What on their sheet makes nonsense of a forecast, in words to follow their name."""
    leading_settings: Sequence[str]
    presets: Mapping[str, Mapping[str, object]]
    goal: tuple[str, int, int]
    """What goal seek opens with: a measure's topic, a level or an SC, and the chance wanted."""
    comparison: Callable[[], Comparison[Who]]

    # Looking rules up
    screen: Callable[[Sheet], object]
    chapters: Sequence[Chapter]
    short_forms: Mapping[str, str]

    @property
    def name(self) -> str:
        return self.engine.name

    @property
    def usual_foe(self) -> Who:
        return next(one for one in samples.foes(self.engine) if one.name == self.sample_foe)
