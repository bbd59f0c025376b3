"""A sheet in play: lines to tap, under the character's condition."""

from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, Generic

import ipywidgets as widgets

from aeious import RulesError, Ruleset
from aeious.core.dice import read_roll, roll_d100, show_roll
from aeious.core.errors import whole
from aeious.fights.engine.scene import Who
from aeious_widgets.kit.html_pieces import verdict
from aeious_widgets.kit.inputs import DICE, digits_box, number_in, row
from aeious_widgets.kit.printed import lines_of
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.tree import name_controls, refusal_html
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.game_parts import Rollable
from aeious_widgets.tools.sheet.conditions import SheetConditions
from aeious_widgets.tools.sheet.legend import AMOUNT, OWN_ROLL, legend
from aeious_widgets.tools.sheet.owner import Owner
from aeious_widgets.tools.sheet.paper import boxes, filled, paper_lines
from aeious_widgets.tools.sheet.upkeep import Upkeep


class _Row(widgets.HBox):
    """Its button lies under the whole line, and the result has a place of its own."""

    def __init__(self, place: int, button: widgets.Button) -> None:
        self.button = button
        self.about, self.needs, self.result = (
            widgets.HTML(**css(name)) for name in ("about", "needs", "rolled")
        )
        self.heading = widgets.HTML()
        name_controls({f"roll-{place}": self.button}, in_link=False)
        super().__init__([self.button, self.about, self.needs, self.result])
        self.add_class("sheet-line")


class PlayView(Generic[Who]):
    def __init__(self, game: Game[Who, Any], rules: Ruleset, owner: Owner[Who]) -> None:
        self._game: Game[Who, Any] = game
        self._owner: Owner[Who] = owner
        self._rules = rules
        self._modifier = widgets.Text(description="Modifier", placeholder="0")
        self._luck = digits_box("Add Luck", hint="0")
        self._own = digits_box(OWN_ROLL.title, hint="auto")
        named = {"modifier": self._modifier, "luck": self._luck, "own": self._own}
        name_controls(named, in_link=False)
        for box in (self._modifier, self._luck):
            box.observe(lambda _: owner.attempt(self._check_adjustments), "value")
        self.tray = row(self._modifier, *[self._luck] * game.has_luck, self._own)
        self._upkeep: Upkeep[Who] = Upkeep(game, rules, owner)
        self._conditions = SheetConditions(game, rules, owner)
        # The attacks come before all else, so that a phone shows something to roll at once.
        self._attacks, self._others = (widgets.VBox(**css("sheet-lines")) for _ in range(2))
        self._facts, self._caution = widgets.HTML(), widgets.HTML()
        key = widgets.HTML(legend((*game.roll_terms, OWN_ROLL, AMOUNT), game.name))
        self.box = widgets.VBox(
            [
                *(self._caution, self._attacks, self._upkeep, self._conditions),
                *(self._others, self._facts, key),
            ]
        )
        self.paper = widgets.HTML(**css("on-paper"))
        self._rows: list[_Row] = []
        self._lines: list[Rollable[Who]] = []
        self._drawn_for: object = None
        self._on_paper = join()

    def show(self) -> None:
        who = self._owner.who
        self._upkeep.show()
        self._conditions.show()
        # Spending changes no line, so a tap redraws none.
        pools = self._game.pools
        unspent: dict[str, Any] = {name: 0 for pool in pools for name in (pool, f"most_{pool}")}
        wanted = replace(who, **unspent), self._modifier.value, self._luck.value
        if wanted != self._drawn_for:
            self._drawn_for = wanted
            self._redraw(who)
        self.paper.value = filled(self._game, who, self._on_paper, self._rules)

    def wipe(self) -> None:
        for one in self._rows:
            one.result.value = ""

    def _redraw(self, who: Who) -> None:
        game = self._game
        notes = tag("p", lines_of(who.notes)) if who.notes else None
        self._facts.value = join(boxes(game, who, game.facts, self._rules, with_help=True), notes)
        self.wipe()
        try:
            lines, caution = game.rollables(who, 0, 0, self._rules), game.caution(who, self._rules)
        except RulesError as error:
            lines, caution = [], str(error)
        self._caution.value = caution and refusal_html(caution)
        self._on_paper = paper_lines(lines, who.notes)
        try:
            if any(adjustments := self._adjustments()):
                lines = game.rollables(who, *adjustments, self._rules)
        except RulesError:  # the answer says what is wrong
            lines = [replace(line, needs="") for line in lines]
        self._draw(who, lines)

    def _draw(self, who: Who, lines: list[Rollable[Who]]) -> None:
        for place in range(len(self._rows), len(lines)):
            self._rows.append(_Row(place, self._owner.button("", partial(self._roll, place))))
        groups: list[list[widgets.Widget]] = []
        group = None
        for one, line in zip(self._rows, lines, strict=False):
            one.button.description, marks(one.button).subject = line.name, who.record
            one.about.value, one.needs.value = join(line.about), join(line.needs)
            if line.group != group:
                one.heading.value, group = tag("p", line.group, cls="group"), line.group
                groups.append([one.heading])
            groups[-1].append(one)
        self._lines, self._attacks.children = lines, list(chain(*groups[:1]))
        self._others.children = list(chain(*groups[1:]))

    def _adjustments(self) -> tuple[int, int]:
        return number_in(self._modifier) or 0, whole(number_in(self._luck) or 0, "Luck", 0)

    def _check_adjustments(self) -> None:
        if any(adjustments := self._adjustments()):
            self._game.rollables(self._owner.who, *adjustments, self._rules)

    def _roll(self, place: int) -> Content:
        line, before, result = self._lines[place], self._owner.who, self._rows[place].result
        self.wipe()
        result.value = verdict("Not rolled", good=False)
        self._check_adjustments()
        roll = read_roll(self._own.value) if self._own.value.strip() else roll_d100(DICE)
        rolled = line.roll(before, roll)
        told = f"{line.name}: rolled {show_roll(roll)}, {rolled.against}. {rolled.word}."
        spent = self._upkeep.moved(before, rolled.after)
        said = self._owner.keep_condition(rolled.after, f"{told} {spent}".strip())
        self._own.value = self._luck.value = ""
        self.show()  # now, since a redraw wipes the results
        result.value = join(tag("b", show_roll(roll)), " ", verdict(rolled.word, good=rolled.good))
        return said
