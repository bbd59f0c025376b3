"""Adding combatants from a typed roster or a file."""

from dataclasses import replace
from typing import Generic

import ipywidgets as widgets

from aeious import RulesError
from aeious.core.stats import stats_of
from aeious.fights import read_roster
from aeious.fights.engine.columns import columns_of
from aeious.fights.engine.scene import Game, When, Who
from aeious.settings.house_rules import text_of
from aeious.table import samples
from aeious_widgets.kit.form_parts import advice, section
from aeious_widgets.kit.inputs import pick, row
from aeious_widgets.tools.tracker.running_fight import RunningFight

_SIDES = [("No side", ""), (samples.PARTY, samples.PARTY), (samples.FOES, samples.FOES)]


def roster_box(game: Game[Who, When]) -> widgets.Textarea:
    sample = samples.first_lines(game)
    return widgets.Textarea(description="Type or paste a roster", placeholder=sample, rows=4)


def roster_advice(game: Game[Who, When]) -> str:
    stats = stats_of(game.combatant)
    titles = ", ".join(stats[name].title for name in columns_of(game))
    return (
        f"One combatant to a line. Only {stats['name'].title} and {stats[game.required].title} are "
        "needed. With a header, the columns may come in any order, and a Qty column makes copies. "
        f"Without one, the order is: {titles}."
    )


class RosterForm(Generic[Who, When]):
    def __init__(self, tracker: RunningFight[Who, When]) -> None:
        self._tracker, self._game = tracker, tracker.fight.game
        self._typed = roster_box(self._game)
        self._side, self._was_empty = pick("Side for anyone who has none", _SIDES), True
        add = tracker.button("Add to the fight", self._add_typed, "primary")
        controls = {"text": self._typed, "side": self._side, "add": add}
        hint = advice(f"{roster_advice(self._game)} For a CSV file, use “Open a file” below.")
        layout = self._typed, hint, row(self._side, add)
        self.form = section("roster", controls, *layout)

    def refresh(self) -> None:
        """Those who come later are most likely the foes of those who came first."""
        is_empty = not self._tracker.fight.scene.combatants
        if is_empty != self._was_empty:
            self._side.value, self._was_empty = "" if is_empty else samples.FOES, is_empty

    def _add_typed(self) -> str | None:
        news = self._add(self._typed.value)
        self._typed.value = ""
        return news

    def add_file(self, name: str, content: bytes) -> str:
        try:
            return self._add(text_of(content, "Save it as CSV, or paste it."))
        except RulesError as error:
            raise RulesError(f"{name}: {error}") from None

    def _add(self, text: str) -> str:
        roster, fight = read_roster(text, self._game), self._tracker.fight
        sided = [replace(one, side=one.side or self._side.value) for one in roster.combatants]
        fight.play(self._tracker.game.add, sided)
        return " ".join([fight.latest.text, *roster.notices])
