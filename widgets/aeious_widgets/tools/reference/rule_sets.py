"""A table's rule sets: which is in force, and all that a GM can do with one."""

from collections.abc import Callable
from functools import partial

import ipywidgets as widgets
from markupsafe import Markup

from aeious.settings.changes_in_words import changes_between
from aeious.settings.house_rules import write_rules
from aeious.table import rule_moves
from aeious.table.ledger.changes import Change
from aeious.table.moves import noting
from aeious.table.rule_moves import DRAFT, PUBLISHED, called, rule_set, set_in_force
from aeious.table.rule_sets import RuleSet
from aeious_widgets.edition import RULES_FILE
from aeious_widgets.kit.inputs import fold, row
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.state import State
from aeious_widgets.live.tree import Detail, name_controls, set_shown
from aeious_widgets.tools.arrivals.sending import sending_rules
from aeious_widgets.tools.table_tool import TableTool

_IN_FORCE = "in-force"
"""Picks whichever set is in force."""


class RuleSetMenu(widgets.Dropdown):
    """The published rules and each of a table's sets. `take` gets the id of the one chosen."""

    def __init__(self, description: str, take: Callable[[str], object]) -> None:
        super().__init__(description=description)
        marks(self).take = take

    def show(self, tool: TableTool, chosen: str) -> None:
        table = tool.table
        in_force = set_in_force(table).record
        options = tuple(
            (f"{one.name} (in force)" if one.record == in_force else one.name, one.record)
            for one in (rule_set(table, PUBLISHED), *table.rule_sets())
        )
        if options != self.options:  # type: ignore[has-type]
            self.options = options
        self.value = chosen


class RuleSets(widgets.VBox):
    """The tool that holds it calls `draw` from its own."""

    def __init__(self, tool: TableTool) -> None:
        self._tool = tool
        self._shared: RuleSet | None = None
        self._picked, self._other = State("picked", in_link=False), State("other", in_link=False)
        self._picked.value = self._other.value = _IN_FORCE
        self._menu = RuleSetMenu("Rule set", self.pick)
        self._against = RuleSetMenu("Compared with", partial(setattr, self._other, "value"))
        self._comparison, self._sharing = Detail(), Detail()
        self._name = widgets.Text(description="Its name, which only you see")
        self._buttons = {
            "play": tool.button("Play with these rules", self._play, "primary"),
            "share": tool.button("Share", self._share),
            "download": tool.button("Download", self._download),
            "edit": tool.button("Edit", self._edit),
            "rename": tool.button("Rename", self._rename),
            "copy": tool.button("Copy", self._copy),
            "delete": tool.button("Delete", self._delete),
        }
        play, share, download, edit, rename, copy, delete = self._buttons.values()
        self._naming = row(self._name, rename).add_class("submits")
        more = fold("Edit, rename, copy or delete", self._naming, row(edit, copy, delete))
        parts = [row(self._menu, self._against), self._comparison, row(play, share, download)]
        states = (self._picked, self._other)
        super().__init__([*parts, self._sharing, more, *states], **css("rule-sets"))
        boxes = {"set": self._menu, "against": self._against, "name": self._name}
        name_controls({**self._buttons, **boxes}, in_link=False)
        name_controls({"rules": self})
        self._shown = rule_set(tool.table, PUBLISHED)
        self.draw()
        for state in states:
            state.observe(lambda _: self.draw(), "value")

    def pick(self, record: str) -> None:
        self._picked.value = record

    def draw(self) -> None:
        table, was = self._tool.table, self._shown
        self._shown = one = self._found(self._picked.value)
        other, is_in_force = self._found(self._other.value), one == set_in_force(table)
        if other == one:
            other = rule_set(table, PUBLISHED) if is_in_force else set_in_force(table)
        self._menu.show(self._tool, one.record)
        self._against.show(self._tool, other.record)
        set_shown(self._against, bool(table.rule_sets()))
        self._comparison.value = _comparison(one, other)
        if (was.record, was.name) != (one.record, one.name):
            self._name.value = one.name
        set_shown(self._naming, one.record != PUBLISHED)
        self._buttons["delete"].disabled = one.record == PUBLISHED
        self._buttons["play"].disabled = is_in_force or bool(one.unsettled)
        self._buttons["share"].disabled = self._buttons["download"].disabled = bool(one.unsettled)
        if self._shared != one:
            self._shared, self._sharing.value = None, ""

    def _found(self, record: str) -> RuleSet:
        table = self._tool.table
        is_there = record == PUBLISHED or isinstance(table.thing(record), RuleSet)
        return rule_set(table, record) if is_there else set_in_force(table)

    def _play(self) -> Content:
        said = self._tool.play(self._shown.record)
        self._picked.value = self._other.value = _IN_FORCE
        return said

    def _share(self) -> None:
        self._shared = self._shown
        self._sharing.value = sending_rules(self._tool.host, self._shown.rules)

    def _download(self) -> Content:
        return self._tool.host.offer(RULES_FILE, write_rules(self._shown.rules))

    def _edit(self) -> Content:
        one = rule_set(self._tool.table, self._shown.record)
        self._tool.table.apply(Change("", noting({DRAFT: one.record})))
        self._tool.host.go(f"{self._tool.table.published.games[0]}/workbench")
        return f"The house-rules pages now show {called(one)}."

    def _rename(self) -> Change:
        return rule_moves.renaming(self._tool.table, self._shown.record, self._name.value)

    def _copy(self) -> Content:
        change = rule_moves.copying(self._tool.table, self._shown.record)
        said = self._tool.make(change)
        self.pick(next(iter(change.edits)))
        return said

    def _delete(self) -> Content:
        said = self._tool.make(rule_moves.deleting(self._tool.table, self._shown.record))
        self.pick(PUBLISHED)  # which a second tap cannot delete
        return said


def _comparison(one: RuleSet, other: RuleSet) -> Markup:
    if one.unsettled:
        return tag("p", "Its settings contradict each other. Tap Edit to fix them.")
    if one == other:
        return join()
    lines = [tag("li", line) for line in changes_between(other.rules, one.rules)]
    if not lines:
        return tag("p", f"These are the same as {called(other)}.")
    return join(tag("p", f"How these differ from {called(other)}:"), tag("ul", lines))
