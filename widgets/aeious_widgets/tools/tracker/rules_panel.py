"""The rules, in a panel over a fight. scripts/rules-panel.js opens it from a label or a refusal."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from aeious import Label, RulesError, Ruleset
from aeious_widgets.kit.html_pieces import badge
from aeious_widgets.kit.inputs import button
from aeious_widgets.kit.page_links import page_link
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.state import State
from aeious_widgets.live.tree import is_hidden, name_controls, set_shown
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.tracker.rule_index import Rule, RuleIndex

_LONGEST_SEARCH = 200


def refusal(error: RulesError) -> Markup:
    """Its message, and the way to the rule behind it if it has one."""
    way = tag("button", "See the rule", type="button", cls="see-rule", data_rule=error.topic)
    message = tag("strong", str(error), cls="refusal"), badge(Label(error.label or Label.RULE))
    return join(message, [" ", way] if error.topic else None)


class RulesPanel:
    """`opener` goes in a toolbar, and `panel` anywhere. `rules` gives the fight's own."""

    def __init__(self, game: Game[Any, Any], rules: Callable[[], Ruleset]) -> None:
        self._game, self._rules = game, rules
        self._index: RuleIndex | None = None
        self.opener = button("Rules", self._open)
        marks(self.opener).shortcut = "/"
        self._find = widgets.Text(description="Find a rule")
        self._about = State("rules-about", in_link=False)  # a topic or a label, from the script
        self._found = widgets.HTML(**css("found-rules"))
        close = button("Close", self._close)
        controls = {"open": self.opener, "find": self._find, "close": close}
        name_controls({f"rules-{name}": one for name, one in controls.items()}, in_link=False)
        self.panel = widgets.VBox(
            [widgets.HBox([self._find, close]), self._about, self._found],
            **css("rules-panel", "takes-keys"),
        )
        set_shown(self.panel, False)
        self._about.observe(self._look_up, "value")
        self._find.observe(self._search, "value")

    def refresh(self) -> None:
        """Follow the fight's rules, which change when another fight is opened."""
        if self._index and not is_hidden(self.panel) and self._index.rules != self._rules():
            self._draw()

    def _open(self) -> None:
        set_shown(self.panel, True)
        self._draw()

    def _close(self) -> None:
        set_shown(self.panel, False)
        self._about.value = self._find.value = ""

    def _look_up(self, _: object) -> None:
        if self._about.value:
            self._find.value = ""
            self._open()

    def _search(self, _: object) -> None:
        if self._find.value:
            self._about.value = ""
        if not is_hidden(self.panel):
            self._draw()

    def _draw(self) -> None:
        if self._index is None or self._index.rules != self._rules():
            self._index = RuleIndex(self._game, self._rules())
        remark, found = self._chosen(self._index)
        runs = groupby(found, lambda rule: rule.page)
        self._found.value = tag(
            "section",
            tag("p", remark, cls="advice", aria_live="polite"),
            [[[rule.html for rule in run], self._link(page)] for page, run in runs],
            aria_label="The rules of this fight",
            tabindex=0,
        )

    def _chosen(self, index: RuleIndex) -> tuple[str, Sequence[Rule]]:
        query, about = self._find.value.strip()[:_LONGEST_SEARCH], self._about.value
        if query:
            found = index.search(query)
            return f"{'Rules that mention' if found else 'No rule here mentions'} “{query}”.", found
        if about in set(Label):
            remark = "Here is every rule that is marked"
            return f"{remark} {about}.", index.bearing(Label(about))
        if about and (found := index.about(about)):
            return "These rules say why that was not allowed.", found
        pages = [f"{self._game.name}/{chapter.page}" for chapter in self._game.chapters]
        places = {page: place for place, page in enumerate(pages)}
        everything = sorted(index.all, key=lambda rule: places.get(rule.page, -1))
        return "These are the rules that this fight uses.", everything

    def _link(self, page: str) -> Content:
        if not page:
            return None
        titles = {f"{self._game.name}/{one.page}": one.title for one in self._game.chapters}
        return page_link(page, f"Chapter: {titles.get(page, page)}", cls="chapter")
