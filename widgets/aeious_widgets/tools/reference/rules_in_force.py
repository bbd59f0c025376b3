"""The tool on "This edition": it takes rules from a link or a file, and lists a table's sets."""

from collections.abc import Sequence

import ipywidgets as widgets

from aeious import Ruleset
from aeious.core.working import count
from aeious.settings.changes_in_words import changes_in_words
from aeious.table.rule_moves import called, set_in_force
from aeious.table.rule_sets import RuleSet
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.inputs import row
from aeious_widgets.live.abilities import Role
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.tree import Answer
from aeious_widgets.tools.arrivals.control import Arrivals
from aeious_widgets.tools.reference.rule_sets import RuleSets
from aeious_widgets.tools.safekeeping import Safekeeping
from aeious_widgets.tools.table_tool import TableTool


@calculator
def rules_in_force(rules: Ruleset, published: Ruleset) -> widgets.Widget:
    """Takes a table's rules from a link or a file, and hands on any of its sets."""
    return _RulesInForce(published)


class _RulesInForce(TableTool):
    role = Role.RULES_IN_FORCE
    offers_link = False

    def __init__(self, published: Ruleset) -> None:
        super().__init__("rule sets")
        self.table.published = published
        self._answer, self._sets, self._safekeeping = Answer(), RuleSets(self), Safekeeping(self)
        self._arrivals = Arrivals(self, arrived=self._show_arrived, offers_play=False)
        standing = row(self._answer, self.undo_button).add_class("beside-undo")
        self.children = (standing, self._sets, self._arrivals, self._safekeeping)
        self.refresh()

    def draw(self) -> None:
        for part in (self._sets, self._arrivals, self._safekeeping):
            part.draw()
        one = set_in_force(self.table)
        name = tag("strong", one.name if one.record else called(one))
        changes = len(changes_in_words(one.rules))
        standing = tag(
            "p", "In force: ", name, f" ({count(changes, 'change')})." if changes else "."
        )
        self._answer.show(join(standing, self.news()))

    def _show_arrived(self, records: Sequence[str]) -> None:
        for record in records:
            if isinstance(self.table.thing(record), RuleSet):
                self._sets.pick(record)
