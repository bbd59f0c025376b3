"""Both games' house-rules page: a rule set to edit, what its changes do, and Play."""

from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as widgets

from aeious import AS_WRITTEN, Ruleset
from aeious.settings.house_rules import write_rules
from aeious.settings.ruleset import GAMES
from aeious.table.ledger.changes import Change
from aeious.table.moves import noting
from aeious.table.rule_moves import (
    DRAFT,
    called,
    contradiction,
    rule_set,
    set_in_force,
)
from aeious.table.rule_sets import RuleSet
from aeious.tuning.balance import effects
from aeious_widgets.edition import RULES_FILE
from aeious_widgets.kit.files import download_link
from aeious_widgets.kit.inputs import row
from aeious_widgets.live.hosts import Host
from aeious_widgets.live.internals import css, set_classes
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.tree import Answer, Detail, name_controls, refusal_html, set_shown
from aeious_widgets.tools.arrivals.control import Arrivals
from aeious_widgets.tools.arrivals.sending import sending_rules
from aeious_widgets.tools.bench.change_report import effects_headline, effects_tables
from aeious_widgets.tools.bench.matchup import first_pair
from aeious_widgets.tools.bench.publishing import how_to_publish
from aeious_widgets.tools.bench.rule_editor import RuleEditor
from aeious_widgets.tools.bench.setting_controls import in_plain_words
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.reference.rule_sets import RuleSetMenu
from aeious_widgets.tools.safekeeping import Safekeeping
from aeious_widgets.tools.table_tool import TableTool


class Workbench(TableTool):
    resets_itself = True

    def __init__(self, game: Game[Any, Any], rules: Ruleset, published: Ruleset | None) -> None:
        super().__init__("workbench")  # one draft serves both games, so they share an Undo
        self.table.published = published or rules
        self._game, self._comparison = game, game.comparison()
        self._editor = RuleEditor(self, game)
        self._answer, self._picture, self._reasons = Answer(), Detail("picture"), Detail("reasons")
        self._download, self._sharing, self._notice = Detail(), Detail(), widgets.HTML()
        self._sets, self._safekeeping = RuleSetMenu("Rule set", self._choose), Safekeeping(self)
        # The build's answers make sets that no reader has, so those offer no menu.
        self._choice, self._is_kept = row(), False
        self._arrivals = Arrivals(self, arrived=self._edit_arrived, plays_rules=False)
        self._play = self.button("Play with these rules", self._put_in_force, "primary")
        self._give = self.button("Give these rules to your players", self._share)
        self._drawn = self._shared = self._editor.draft
        name_controls({"play": self._play, "give": self._give, **self._comparison.controls})
        name_controls({"set": self._sets}, in_link=False)
        for control in self._comparison.controls.values():
            control.observe(lambda _: self.refresh(), "value")
        self._lay_out()
        self.refresh()

    def _lay_out(self) -> None:
        settings, leading = self._editor.settings, self._game.leading_settings
        compared = self._comparison.controls.values()
        first = widgets.VBox([*settings.laid_out(leading), *compared], **css("controls"))
        more = widgets.VBox([*self._editor.starts, *settings.folds(leading)], **css("controls"))
        files = [self._choice, row(self._download, self._give), self._sharing, self._arrivals]
        files.append(how_to_publish())
        self.children = (
            self._answer,
            widgets.VBox([first, self._picture, more], **css("panel")),
            self._editor.changes,
            widgets.VBox(files, **css("draft")),
            self._reasons,
            widgets.VBox([self._notice, row(self._play, self.undo_button)], **css("deeds")),
            self._safekeeping,
        )
        set_classes(self, "workbench")
        self.prepared = [[one] for one in (*map(settings.by_key.get, leading), *compared)]

    def keep_in(self, host: Host) -> None:
        self._is_kept = True
        super().keep_in(host)

    def take_link(self, link: Mapping[str, str]) -> Mapping[str, str]:
        return self._editor.take_link(link)

    def draw(self) -> None:
        self._editor.draw()
        self._arrivals.draw()
        self._safekeeping.draw()
        self._drawn = draft = self._editor.draft
        is_in_force = draft == set_in_force(self.table)
        self._sets.show(self, draft.record)
        self._choice.children = [self._sets] if self._is_kept and self.table.rule_sets() else []
        self._play.disabled = bool(draft.unsettled) or is_in_force
        set_shown(self._give, is_in_force and bool(draft.record))
        if draft != self._shared:
            self._sharing.value = ""
        standing = (
            f"You play with {called(draft)}. A change starts a copy."
            if is_in_force
            else f"Editing {called(draft)}, which you do not play with yet."
        )
        self._notice.value = tag("div", self.news(standing), aria_live="polite")
        if draft.unsettled:
            self._show_contradiction(draft)
        else:
            self._show_effects(draft)

    def _show_contradiction(self, draft: RuleSet) -> None:
        # An answer and not a refusal, so that the link keeps the half-finished work.
        self._answer.show(refusal_html(f"That cannot work. {in_plain_words(contradiction(draft))}"))
        self._editor.settings.tell_effects({}, [], "")
        self._picture.value = self._reasons.value = self._download.value = ""

    def _show_effects(self, draft: RuleSet) -> None:
        game, rules, settings = self._game.name, draft.rules, self._editor.settings
        found = effects(game, AS_WRITTEN, rules)
        view = self._comparison.view(*first_pair(self.table, self._game.engine), rules)
        settings.tell_effects(draft.changes, found, "No figure that is measured here moves.")
        own = len(draft.changes.keys() & settings.by_key) + len(rules.content(game))
        self._answer.show(effects_headline(found, own, GAMES[game], view.answer))
        self._picture.value = view.picture
        self._reasons.value = join(effects_tables(found), view.tables)
        text = f"Download {RULES_FILE}"
        self._download.value = download_link(text, RULES_FILE, write_rules(rules))

    def _choose(self, record: str) -> None:
        def choose() -> None:
            self.table.apply(Change("", noting({DRAFT: rule_set(self.table, record).record})))

        self.attempt(choose)

    def _put_in_force(self) -> Content:
        if self._drawn != self._editor.draft:
            return "The draft has changed in another tab. Look it over, and press Play again."
        return self.play(self._drawn.record)

    def _share(self) -> None:
        self._shared = self._drawn
        self._sharing.value = sending_rules(self.host, self._drawn.rules)

    def _edit_arrived(self, records: Sequence[str]) -> None:
        for record in records:
            if isinstance(self.table.thing(record), RuleSet):
                self.table.apply(Change("", noting({DRAFT: record})))
