"""Goal seek: say what the party's chance should be, or one roll's, and find what gives it."""

from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from aeious import RulesError
from aeious.core.setting import Value
from aeious.core.stats import stats_of
from aeious.fights import seek_chance
from aeious.fights.engine.sides import is_on
from aeious.fights.forecasting.dials import NUMBER
from aeious.fights.forecasting.estimates import roughly, share_margin
from aeious.fights.forecasting.jobs import Job
from aeious.fights.forecasting.seeking import Found, Seeking
from aeious.settings.changes_in_words import setting_value
from aeious.settings.ruleset import SETTINGS
from aeious.table.balancing import saving_foes
from aeious.table.ledger.changes import Change
from aeious.table.rule_moves import editing
from aeious.table.samples import FOES, PARTY
from aeious_widgets.kit.inputs import number_box, pick, row
from aeious_widgets.kit.line_plots import Axis, Plot
from aeious_widgets.kit.python_lines import Line
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.tree import name_controls, set_shown
from aeious_widgets.tools.bench.panels.contenders import foes_in_words
from aeious_widgets.tools.bench.panels.dial_menu import DialMenu
from aeious_widgets.tools.bench.panels.fight_study import FightStudy, footnote, percent
from aeious_widgets.tools.bench.panels.pictures import chance_table
from aeious_widgets.tools.bench.panels.roll_goal import GoalSeek
from aeious_widgets.tools.bench.study import Frame, Setup
from aeious_widgets.tools.game import Game

FIGHTS = 2000
_FIGHT, _ROLL = "fight", "roll"


class Goal(FightStudy[Found]):
    key, title = "goal", "Goal"

    def __init__(self, bench: Frame, game: Game[Any, Any]) -> None:
        super().__init__(bench, game)
        self._kind = pick("Set a goal for", [("This fight", _FIGHT), ("One roll", _ROLL)])
        self._wanted = number_box("The party's chance to win, %", 70, 1, 99)
        self._menu = DialMenu("by", "By changing")
        self._save = bench.button("Save as an encounter", self._save_foes, "primary")
        self._take = bench.button("Put it in the draft", self._take_setting, "primary")
        self._found: Found | None = None
        self._roll = GoalSeek(game.name, game.goal, self._apply)
        name_controls({"kind": self._kind, "party": self._wanted})
        name_controls({"save": self._save, "take": self._take})
        asking = [self._wanted, self._menu]
        acting = row(self._save, self._take)
        self._fight = widgets.VBox([self.finding, *asking, acting, self.picture])
        self.children = (self._kind, self._fight, self._roll)
        set_shown(self._roll, False)

    def job_for(self, setup: Setup) -> Job[Found] | None:
        self.take_setup(setup)
        is_fight = self._kind.value == _FIGHT
        set_shown(self._fight, is_fight)
        set_shown(self._roll, not is_fight)
        self._roll.use(setup.after)
        if not is_fight:
            self.job = None
            self.clear()
            return None
        self._dial = dial = self._menu.draw(self.trial, self.number_of_foes)
        set_shown(self._take, dial.key in SETTINGS)
        set_shown(self._save, dial.key not in SETTINGS)
        asked = self.trial, dial.key, self._wanted.value / 100
        return self.ask(asked, lambda: Seeking(*asked, side=PARTY, fights=FIGHTS, arena=self.arena))

    def withdraw(self) -> None:
        super().withdraw()
        self._roll.use(None)

    def clear(self) -> None:
        super().clear()
        self._found = None
        self._save.disabled = self._take.disabled = True

    def draw(self, result: Found) -> None:
        self._found = found = result
        heroes = {one.label for one in self.trial.combatants if is_on(one, PARTY)}
        changes_party = found.key not in SETTINGS and found.key.rpartition(".")[0] in heroes
        self._save.disabled = not found.is_confirmed or changes_party
        self._take.disabled = not found.is_confirmed or found.value == self._dial.now
        by_hand = (
            "It is a change to the party, so make it on their sheets." if changes_party else ""
        )
        self.say(*self._verdict(found), by_hand)
        key = "The dashed line is the goal, and each ring is a value that the search tried."
        if self._dial.choices:
            tried = {it: (wins, share_margin(wins, FIGHTS)) for it, wins in found.tried.items()}
            picture = chance_table(found.title, tried, found.goal)
            self.picture.value = join(picture, footnote("The upright line is the goal."))
        else:
            self.picture.value = join(_search_plot(found), footnote(key))

    def lines(self) -> list[Line]:
        if self.job is None:
            return []
        asked = self.setup.everyone, self._dial.key, self._wanted.value / 100
        return [Line("found", seek_chance, asked, self.options(FIGHTS))]

    def _verdict(self, found: Found) -> tuple[str, ...]:
        goal, now = f"{self._wanted.value}%", self._dial.now
        who, _, what = found.key.rpartition(".")
        title = f"“{found.title}”" if found.key in SETTINGS else found.title
        way = f"{title} at {setting_value(found.value)}"
        way = f"{who} × {found.value}" if what == NUMBER else way
        if not found.is_confirmed:
            return f"Looking for {goal}…", f"So far, {way} gives {percent(found.wins)}."
        gives = roughly(found.wins, found.margin)
        check = f"Checked with new dice, the party wins {gives} of {found.fights:,} fights."
        present = "" if now is None else f"It is {setting_value(now)} now."
        present = "That is what you have now." if found.value == now else present
        if found.is_met:
            return f"{way} gives the party about {goal}", present, check
        if found.is_in_reach:
            finer = "Changing a foe's stat may come closer." if what == NUMBER else ""
            return f"{way} comes nearest to {goal}", present, check, finer
        return f"{title} alone cannot give {goal}", f"The nearest is {way}.", check

    def _confirmed(self) -> Found:
        if not self._found or not self._found.is_confirmed:
            raise RulesError("The search has not finished yet.")
        return self._found

    def _save_foes(self) -> Change:
        found = self._confirmed()
        foes = [one for one in found.trial.combatants if is_on(one, FOES)]
        stat = stats_of(type(foes[0])).get(found.key.rpartition(".")[2])
        mark = f"{stat.title} {setting_value(found.value)}" if stat else ""
        name = f"{foes_in_words(foes)[:60]} for {round(100 * found.wins)}%"
        return saving_foes(self.bench.table, self.game.engine, name, foes, mark)

    def _take_setting(self) -> Change:
        found = self._confirmed()
        return self._setting(found.key, found.value)

    def _apply(self, key: str, value: Value) -> None:
        self.bench.attempt(lambda: self._setting(key, value))

    def _setting(self, key: str, value: Value) -> Change:
        text = f"“{SETTINGS[key].title}” is {setting_value(value)}."
        return editing(self.bench.table, {key: value}, text)


def _search_plot(found: Found) -> Markup:
    tried = [(int(value), 100 * wins) for value, wins in found.tried.items()]
    low, high = tried[0][0], max(tried[-1][0], tried[0][0] + 1)
    plot = Plot(Axis(found.title, low, high), Axis("The party wins, %", 0, 100))
    (left, goal), (right, _) = (plot.at(end, 100 * found.goal) for end in (low, high))
    places = (plot.at(*point) for point in tried)
    return plot.draw(
        found.summary().answer,
        tag("path", d=f"M{left} {goal}H{right}", cls="goal"),
        plot.line(tried, 0),
        [tag("circle", cx=across, cy=up, r=3, cls="tried") for across, up in places],
        plot.marker(int(found.value), 100 * found.wins),
    )
