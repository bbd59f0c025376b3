"""What a panel of the bench is given, and what it supplies."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Any

import ipywidgets as widgets

from aeious import Ruleset
from aeious.fights.forecasting.trials import Arena
from aeious_widgets.kit.python_lines import Line
from aeious_widgets.tools.bench.forecast_cast import Cast
from aeious_widgets.tools.bench.runner import Job
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.table_tool import TableTool


@dataclass(frozen=True)
class Setup:
    """The fight on the bench, and the rules that it is fought under."""

    cast: Cast
    number: int
    """Of `cast.foe`."""
    targeting: str
    seed: int
    before: Ruleset
    after: Ruleset
    """The draft, which the sliders show."""
    arena: Arena = field(default_factory=Arena, compare=False)
    """It has the setup's seed. Hand it to every job, so that no fight is played twice."""

    @property
    def everyone(self) -> list[Any]:
        """The heroes come first."""
        return self.cast.combatants(self.number)


class Frame(TableTool):
    """The bench, as its panels see it."""

    @abstractmethod
    def go_to_setting(self, key: str) -> None:
        """Bring that setting's control into view."""


class Study(widgets.VBox):
    """One panel. Its named controls are its share of the link, under its `key` as a prefix.

    Only the panel in view is drawn and given time. The bench observes its controls.
    """

    key: str
    title: str

    def __init__(self, bench: Frame, game: Game[Any, Any]) -> None:
        super().__init__()
        self.bench, self.game = bench, game

    @abstractmethod
    def job_for(self, setup: Setup) -> Job | None:
        """The work that answers its controls: the same object for as long as the question stands.

        It is called at each redraw and plays nothing. A RulesError is shown in place of a result.
        """

    @abstractmethod
    def show(self) -> None:
        """Draw the result so far, which may be none yet. It is called after every slice."""

    @abstractmethod
    def withdraw(self) -> None:
        """Take the result away, since its question has been refused."""

    def take_link(self, link: dict[str, str]) -> None:
        """Remove from a link, before its values are set, any that must be read here."""

    def lines(self) -> list[Line]:
        """The calls that give its result, for "Show as Python". With none, the fight's show."""
        return []
