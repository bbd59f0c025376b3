"""All that a calculator and its controls can declare to the page, the build, print and search."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum

import ipywidgets as widgets

from aeious_widgets.live.hosts import Host


class Role(StrEnum):
    """What a calculator is for. The form's `data-role` says it to print and search."""

    RULE = "rule"
    """It shows a rule at work."""
    QUIZ = "quiz"
    STORY = "story"
    TOOL = "tool"
    """It serves a table. A page with nothing but tools is left out of print."""
    RULES_IN_FORCE = "rules-in-force"
    """It receives and hands on a table's rules."""

    @property
    def prints_as_figure(self) -> bool:
        return self not in (Role.QUIZ, Role.RULES_IN_FORCE)

    @property
    def only_uses_rules(self) -> bool:
        """Search puts a page with nothing but these below the chapter that teaches the rule."""
        return self in (Role.STORY, Role.TOOL)


class Abilities:
    """A calculator's outermost widget inherits this, and overrides what is different for it."""

    role: Role = Role.RULE
    keeps: tuple[str, ...] = ()
    """The shelves of the table's store that it needs. With any, it is given a host."""
    shows_table: bool = True
    """False for one that only adds to what it `keeps`, so its built answer suits every reader."""
    prepared: bool | Sequence[Sequence[widgets.Widget]] = True
    """The groups of controls whose answers the build works out. True chooses the usual ones."""
    prepared_stops: int | None = None
    """For dear answers, how many of a slider's stops are prepared: those nearest its start."""
    offers_link: bool = True
    """False for one that only receives links."""
    resets_itself: bool = False
    """Whether it has a Reset button of its own."""
    opens_on_touch: bool = False
    """Whether Python leaves it unopened until the reader touches it."""
    is_wide: bool = False
    """Whether its page takes the whole window, with the book's menu put away."""
    situation: str = ""
    """Words to put before its answer on a page that is not running."""

    def keep_in(self, host: Host) -> None:
        """Show this host's table from now on. It is called before a link's values are set."""

    def link_followed(self, link: Mapping[str, str]) -> None:
        """A link has set these controls. What it leaves out may mean something too."""

    def take_link(self, link: Mapping[str, str]) -> Mapping[str, str]:
        """Take the values of a link that mean something only together, and give back the rest."""
        return link

    def follow_table(self) -> None:
        """Show what others have done to the table. It is called after the reader's own events."""

    @property
    def filled_from_table(self) -> Collection[widgets.Widget]:
        """The controls whose last values a restarted Python does not take up."""
        return ()

    @property
    def keeps_screen_awake(self) -> bool:
        """Whether the device should stay on, as it should in a fight."""
        return False

    @property
    def unfinished(self) -> bool:
        """Whether it has a long job under way."""
        return False

    def go_on(self) -> None:
        """Do a slice of the long job. The page calls this between the reader's events."""


def abilities_of(tree: widgets.Widget) -> Abilities:
    if isinstance(tree, Abilities):
        return tree
    usual = Abilities()
    usual.prepared = getattr(tree, "prepared", True)  # an author may set this on any widget
    return usual
