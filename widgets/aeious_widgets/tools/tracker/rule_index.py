"""A game's rules as a list to look things up in, made from its GM screen and its notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from markupsafe import Markup

from aeious import Label, Ruleset
from aeious.core.working import Note
from aeious_widgets.kit.printed import callout, rule_callout
from aeious_widgets.kit.spellings import respelled
from aeious_widgets.live.markup import plain_text
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.reference.screen import Sheet

_SHORTEST_STEM = 4
_OWN = frozenset({Label.HOUSE_RULE})


@dataclass(frozen=True)
class Rule:
    page: str
    title: str
    html: Markup
    labels: frozenset[Label]
    note_id: str = ""

    def bears(self, label: Label) -> bool:
        return label is not Label.RULE and label in self.labels

    @cached_property
    def words(self) -> str:
        return _words(f"{self.title} {plain_text(str(self.html).replace('<', ' <'))}")


class RuleIndex:
    def __init__(self, game: Game[Any, Any], rules: Ruleset) -> None:
        self.rules, self._game = rules, game
        self.all = list(_gathered(game, rules))

    def about(self, topic: str) -> list[Rule]:
        """A topic is a note's id, or a chapter's page without its game."""
        if note := next((rule for rule in self.all if rule.note_id == topic), None):
            return [note, *(r for r in self.all if r.page == note.page and not r.note_id)]
        return [rule for rule in self.all if rule.page == f"{self._game.name}/{topic}"]

    def bearing(self, label: Label) -> list[Rule]:
        return [rule for rule in self.all if rule.bears(label)]

    def search(self, query: str) -> list[Rule]:
        """Rules with every word, or with its short or long form. A match in a title comes first."""
        forms = {_words(a): _words(b) for a, b in self._game.short_forms.items()}
        forms |= {long: short for short, long in forms.items()}
        asked = _words(query)
        terms = [asked] if asked in forms else asked.split()
        patterns = [
            re.compile("|".join(map(_pattern, (term, forms.get(term, term))))) for term in terms
        ]
        found = [rule for rule in self.all if terms and all(p.search(rule.words) for p in patterns)]
        return sorted(found, key=lambda r: -sum(bool(p.search(_words(r.title))) for p in patterns))


def _gathered(game: Game[Any, Any], rules: Ruleset) -> Iterator[Rule]:
    sheet = Sheet(rules)
    game.screen(sheet)
    for own in rules.rules_in_words:
        if own.game == game.name and not own.fills:  # one that fills a gap comes with its note
            yield Rule(own.chapter, own.title, rule_callout(own), _OWN)
    for page, title, html, labels in sheet.plain_rules:
        yield Rule(f"{game.name}/{page}", title, html, labels)
    for chapter in game.chapters:
        for note in chapter.notes:
            html = callout(note, rules, inviting=False)
            yield Rule(
                f"{game.name}/{chapter.page}", note.title, html, _labels(note, rules), note.id
            )


def _labels(note: Note, rules: Ruleset) -> frozenset[Label]:
    """Its own, and that of any rule of the table's that fills it."""
    return frozenset({rules.stated(note).label, *(Label.HOUSE_RULE for _ in rules.filling(note))})


def _words(text: str) -> str:
    return respelled(" ".join(re.findall(r"\w+#?", text.casefold())))


def _pattern(term: str) -> str:
    """A short word is matched whole, so that PR does not find "print"."""
    ending = "" if len(term) >= _SHORTEST_STEM else r"s?(?!\S)"
    return rf"(?<!\S){re.escape(term)}{ending}"
