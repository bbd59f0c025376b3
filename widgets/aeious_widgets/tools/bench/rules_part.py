"""The bench's part for rules: every slider, what its change does exactly, and the draft's files."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets

from aeious import AS_WRITTEN
from aeious.settings.house_rules import write_rules
from aeious.settings.ruleset import GAMES
from aeious.table.ledger.changes import Change
from aeious.table.moves import noting
from aeious.table.rule_moves import DRAFT, rule_set, set_in_force
from aeious.table.rule_sets import RuleSet
from aeious.tuning.balance import effects
from aeious_widgets.edition import RULES_FILE
from aeious_widgets.kit.files import download_link
from aeious_widgets.kit.inputs import row
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import join
from aeious_widgets.live.tree import Detail, name_controls, set_shown
from aeious_widgets.tools.arrivals.control import Arrivals
from aeious_widgets.tools.arrivals.sending import sending_rules
from aeious_widgets.tools.bench.change_report import effects_headline, effects_tables
from aeious_widgets.tools.bench.forecast_cast import Cast
from aeious_widgets.tools.bench.publishing import how_to_publish
from aeious_widgets.tools.bench.rule_editor import RuleEditor
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.game_parts import Comparison
from aeious_widgets.tools.reference.rule_sets import RuleSetMenu
from aeious_widgets.tools.table_tool import TableTool


class RulesPart(widgets.VBox):
    def __init__(
        self, tool: TableTool, game: Game[Any, Any], editor: RuleEditor, exact: Comparison[Any]
    ) -> None:
        self._tool, self._game, self._editor, self._exact = tool, game.name, editor, exact
        self._summary, self._picture = Detail("summary"), Detail("picture")
        self._reasons, self._download, self._sharing = Detail("reasons"), Detail(), Detail()
        self._sets, self._choice = RuleSetMenu("Rule set", self._choose), row()
        self._arrivals = Arrivals(tool, arrived=self._edit_arrived, plays_rules=False)
        self._give = tool.button("Give these rules to your players", self._share)
        self._shared = self._shown = editor.draft
        self._drawn: object = None
        name_controls({"give": self._give, **exact.controls})
        name_controls({"set": self._sets}, in_link=False)
        for control in exact.controls.values():
            control.observe(lambda _: tool.refresh(), "value")
        folds = [*editor.settings.folds(game.leading_settings), *editor.starts]
        pictured = widgets.VBox([self._summary, *exact.controls.values(), self._picture])
        files = [self._choice, row(self._download, self._give), self._sharing, self._arrivals]
        super().__init__(
            [
                widgets.VBox([widgets.VBox(folds, **css("controls")), pictured], **css("halves")),
                editor.changes,
                widgets.VBox([*files, how_to_publish()], **css("draft")),
                self._reasons,
            ]
        )

    def draw(self, cast: Cast, *, offers_sets: bool, is_in_view: bool) -> None:
        tool, draft = self._tool, self._editor.draft
        self._shown = draft
        self._arrivals.draw()
        self._sets.show(tool, draft.record)
        self._choice.children = [self._sets] if offers_sets and tool.table.rule_sets() else []
        set_shown(self._give, draft == set_in_force(tool.table) and bool(draft.record))
        if draft != self._shared:
            self._sharing.value = ""
        pair = (*cast.party, cast.foe)[0], cast.foe
        chosen = [control.value for control in self._exact.controls.values()]
        asked = draft, pair, chosen, is_in_view
        if asked != self._drawn:
            self._drawn = asked
            self._show_effects(draft, *pair, is_in_view=is_in_view)

    def _show_effects(self, draft: RuleSet, hero: Any, foe: Any, *, is_in_view: bool) -> None:
        game, rules, settings = self._game, draft.rules, self._editor.settings
        if draft.unsettled:
            settings.tell_effects({}, [], "")
            for detail in (self._summary, self._picture, self._reasons, self._download):
                detail.value = ""
            return
        found = effects(game, AS_WRITTEN, rules)
        settings.tell_effects(draft.changes, found, "This changes none of the figures shown here.")
        if not is_in_view:  # the leading sliders, and what is said under them, always are
            return
        view = self._exact.view(hero, foe, rules)
        own = len(draft.changes.keys() & settings.by_key) + len(rules.content(game))
        self._summary.value = effects_headline(found, own, GAMES[game], view.answer)
        self._picture.value = view.picture
        self._reasons.value = join(effects_tables(found), view.tables)
        text = f"Download {RULES_FILE}"
        self._download.value = download_link(text, RULES_FILE, write_rules(rules))

    def _choose(self, record: str) -> None:
        self._tool.attempt(lambda: self._edit(rule_set(self._tool.table, record).record))

    def _share(self) -> None:
        self._shared = self._shown
        self._sharing.value = sending_rules(self._tool.host, self._shown.rules)

    def _edit_arrived(self, records: Sequence[str]) -> None:
        for record in records:
            if isinstance(self._tool.table.thing(record), RuleSet):
                self._edit(record)

    def _edit(self, record: str) -> None:
        self._tool.table.apply(Change("", noting({DRAFT: record})))
