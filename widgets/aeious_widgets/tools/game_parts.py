"""The small things that a Game hands to the tools."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

import ipywidgets as widgets
from markupsafe import Markup

from aeious import Ruleset
from aeious.core.working import Note
from aeious.fights.engine.scene import Combatant, Who
from aeious_widgets.kit.panel import View
from aeious_widgets.live.markup import Content


@dataclass(frozen=True)
class Rolled(Generic[Who]):
    after: Who
    word: str
    good: bool
    against: str
    """Such as "target 40"."""


@dataclass(frozen=True)
class Rollable(Generic[Who]):
    """Something to roll from a sheet."""

    group: str
    name: str
    about: Content
    needs: Content
    """Its target or its bands."""
    roll: Callable[[Who, int], Rolled[Who]]


class Line(NamedTuple):
    """What a game says of one combatant in the tracker's list."""

    who: Combatant
    standing: bool
    lead: str
    """On the button that makes them the actor."""
    lead_meaning: str
    alarms: str
    remarks: str
    gauges: Markup


@dataclass(frozen=True)
class Seat(Generic[Who]):
    who: Who
    state: str
    """In words, since everybody sees it."""
    numbers: str
    """Shown only for the players' side."""
    standing: bool
    acting: bool = False


@dataclass(frozen=True)
class Chapter:
    page: str
    title: str
    notes: Sequence[Note]


@dataclass(frozen=True)
class Comparison(Generic[Who]):
    view: Callable[[Who, Who, Ruleset], View]
    """Shows a Ruleset beside the rules as written, with a hero and a foe for a sample matchup.

    Its answer is plain text, for the headline.
    """
    controls: Mapping[str, widgets.Widget]
    """Any that the view reads, by their keys in a link."""
    targets: Callable[[Who, Ruleset], Mapping[str, str]]
    """A hero's own exact figures under some rules, by name."""
