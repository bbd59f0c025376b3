"""A first character. The choices live in the page's address until the hero joins the party."""

from dataclasses import replace
from typing import Any, Generic

import ipywidgets as widgets

from aeious import Label, RulesError, Ruleset
from aeious.core.stats import stats_of
from aeious.creation.guide import Start
from aeious.fights.engine.scene import Who
from aeious.table.bookmarks import leave_bookmark
from aeious.table.characters import Shelf
from aeious.table.first_heroes import has_build, is_blank, namesake, rebuilding
from aeious.table.shelving import shelving
from aeious_widgets.kit.html_pieces import badge, headline, verdict
from aeious_widgets.kit.inputs import RollInput, row
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.state import State
from aeious_widgets.live.tree import Answer, name_controls, refusal_html, set_shown
from aeious_widgets.tools.first_character.steps import Choice, Roll, Step, cards, refuse
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.table_tool import TableTool


class FirstCharacter(TableTool, Generic[Who]):
    offers_link = False

    def __init__(self, game: Game[Who, Any], rules: Ruleset) -> None:
        super().__init__(f"{game.name}/first-character")
        self._game: Game[Who, Any] = game
        self._guide, self._rules = game.guide(), rules
        self._archetypes = {one.name: one for one in self._guide.archetypes(rules)}

        asks = "Who do you want to be?"
        labels = [(f"{name}\n{one.text}", name) for name, one in self._archetypes.items()]
        self._archetype = cards("archetype", asks, labels)
        self._name = widgets.Text(description="Name")
        self._hero = State("hero", in_link=True)
        """The record that these choices went to, so that Back finds them even once renamed."""
        self._steps = {
            one.key: (Roll if one.die else Choice)(one, self._choose)
            for one in self._guide.questions
        }
        self._roll, self._swing = RollInput(), widgets.HTML(**css("outcome-card"))
        self._archetype.observe(self._choose, "value")
        self._name.observe(self._rename, "value")
        for control in (self._roll, self._hero):
            control.observe(lambda _: self.attempt(lambda: None), "value")

        self._answer, self._news = Answer(), widgets.HTML()
        self._keep_button = self.button("", self._keep, "primary")
        self._rebuild_button = self.button("", self._rebuild)
        self._another_button = self.button("Make another character", self._start_another)
        buttons = {
            "keep": self._keep_button,
            "rebuild": self._rebuild_button,
            "another": self._another_button,
        }
        name_controls({"name": self._name, "roll": self._roll, **buttons})
        self._ending = row(*buttons.values(), self.undo_button)
        trial = "Two ten-sided dice give a number from 1 to 100, and low is good."
        self._first_step = Step(asks, "", self._archetype)
        self.children = [
            self._first_step,
            Step("What is your name?", "", self._name.add_class("plain")),
            *self._steps.values(),
            Step(f"Take a swing at {self._start.a_foe}", trial, self._roll, self._swing),
            widgets.VBox([self._answer, self._news, self._ending], **css("guided-end")),
            self._hero,
        ]
        self.add_class("first-character")
        self.prepared = [[self._archetype]]
        self._choose(None)

    @property
    def _start(self) -> Start[Who]:
        return Start(self._archetypes[self._archetype.value], self._game.usual_foe, self._rules)

    @property
    def _typed_name(self) -> str:
        return " ".join(self._name.value.split())

    def _choose(self, _: object) -> None:
        """Another archetype may have fewer options, so each step settles before the next."""
        answers: dict[str, int] = {}
        who, offered = self._guide.answered(self._start, answers)
        for key, step in self._steps.items():
            step.show(offered[key])
            if step.answer is not None:
                answers[key] = step.answer
                who, offered = self._guide.answered(self._start, answers)
        self._who: Who = who
        self._told = self._guide.in_words(who, self._start)
        self.attempt(lambda: None)

    def _rename(self, _: object) -> None:
        refuse(self._name, "")
        if (hero := self._known()) and not is_blank(hero):
            self._leave_hero()
        self.attempt(lambda: None)

    def _leave_hero(self) -> None:
        """The next character rolls their own dice."""
        self._hero.value = self._roll.value = ""
        for step in self._steps.values():
            if isinstance(step, Roll):
                step.clear()

    def _start_another(self) -> None:
        self._leave_hero()
        self._name.value = ""
        self._first_step.add_class("comes-into-view")

    def _in_party(self) -> Who | None:
        """The hero whom these choices have made already, or an empty sheet that waits for them."""
        known = self._known()
        if known and not is_blank(known):
            return known
        return namesake(self.table, self._game.engine, self._typed_name) or known

    def _known(self) -> Who | None:
        party = self.table.characters(self._game.engine, Shelf.PARTY)
        return next((one for one in party if one.record == self._hero.value), None)

    def draw(self) -> None:
        name, kind = self._typed_name, self._archetype.value
        about = tag("ul", [tag("li", line) for line in self._told])
        title = f"{name} the {kind}" if name else f"Your {kind}"
        self._answer.show(join(headline(title, badge(Label.HOUSE_RULE)), about))
        self._swing.value = self._swung()

        hero, advice = self._in_party(), ""
        made = hero if hero and not is_blank(hero) else None
        differs = made is not None and not has_build(made, replace(self._who, name=made.name))
        self._keep_button.description = "Keep this character and open the sheet"
        if made:
            advice = f"{made.name} is in your party."
            if differs:
                advice += " Remaking them also replaces any edits on their sheet."
            self._first_step.remove_class("comes-into-view")
            self._keep_button.description = f"Open {made.name}'s sheet"
            self._rebuild_button.description = f"Remake {made.name} with these choices"
        marks(self._rebuild_button).subject = made.record if made else ""
        set_shown(self._rebuild_button, differs)
        set_shown(self._another_button, made is not None)
        set_shown(self.undo_button, bool(made and self._said))
        self._news.value = self.news(advice) if advice or self._said else ""

    def _swung(self) -> str:
        try:
            if (roll := self._roll.roll) is None:
                return tag("p", "This roll is only for practice.")
        except RulesError as error:
            return refusal_html(str(error))
        hits, told = self._guide.swing(self._who, self._start, roll)
        return tag("p", verdict("A hit!" if hits else "A miss.", good=hits), told)

    def _finished(self, name: str) -> Who:
        stats = stats_of(type(self._who))
        try:
            if not stats["name"].decode(name):
                raise RulesError("Give your character a name first.")
        except RulesError as error:
            refuse(self._name, str(error), calling=True)
            raise
        for step in self._steps.values():
            step.insist()
        return replace(self._who, name=name)

    def _keep(self) -> Content:
        hero = self._in_party()
        if hero and not is_blank(hero):
            record = hero.record
        else:
            who, table = self._finished(self._typed_name), self.table
            change = (
                rebuilding(table, hero, who)
                if hero
                else shelving(table, self._game.engine, Shelf.PARTY, who)
            )
            self.make(change)
            [record] = change.edits
        self._hero.value, sheet = record, f"{self._game.name}/sheet"
        leave_bookmark(self.table, sheet, record)
        self.host.go(sheet)
        return None

    def _rebuild(self) -> Content:
        if (hero := self._in_party()) is None:
            raise RulesError("That character was deleted in another tab, so nothing has changed.")
        return self.make(rebuilding(self.table, hero, self._finished(hero.name)))
