"""What both GM screens share: a game's rules on one sheet of paper."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from markupsafe import Markup

from aeious import AS_WRITTEN, Label, Ruleset
from aeious.core.working import Note
from aeious_widgets.kit.changes import marked_words
from aeious_widgets.kit.html_pieces import badge
from aeious_widgets.kit.printed import is_tables_own, labelled_note, lines_of
from aeious_widgets.live.markup import Content, join, tag


class PlainRules(NamedTuple):
    """A chapter's block, less its notes, for looking rules up."""

    page: str
    title: str
    html: Markup
    labels: frozenset[Label]


class Sheet:
    """Writes a screen's lines, each under the label that it has in this edition."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self._shown: dict[Note, Markup] = {}
        self._labels: dict[Markup, Label] = {}
        self.plain_rules: list[PlainRules] = []

    def rule(self, words: str | Callable[[Ruleset], str]) -> Markup:
        """A line that depends on settings is a function of the rules, so that a change shows."""
        if isinstance(words, str):
            return tag("li", words)
        text, written = words(self.rules), words(AS_WRITTEN)
        label = Label.RULE if text == written else Label.HOUSE_RULE
        line = tag("li", marked_words(text, written), badge(label))
        self._labels[line] = label
        return line

    def note(self, note: Note) -> Markup:
        line = tag("li", labelled_note(note, self.rules))
        return self._shown.setdefault(note, line)

    def notes(self, *notes: Note) -> list[Markup]:
        return [self.note(note) for note in notes]

    def changed_notes(self, notes: Iterable[Note]) -> Markup | None:
        """A block of the rulings that the table has changed, and that no line above gives."""
        left_out = [note for note in notes if note not in self._shown]
        lines = [self.note(note) for note in left_out if is_tables_own(note, self.rules)]
        return self.block("Changed rulings", *lines) if lines else None

    def own_rules(self, game: str) -> Markup | None:
        """A block of the table's rules in words."""
        lines = [
            tag("li", tag("strong", own.title), ": ", lines_of(own.text), badge(Label.HOUSE_RULE))
            for own in self.rules.rules_in_words
            if own.game == game
        ]
        return self.block("At this table", *lines) if lines else None

    def effects(self, game: str, *notes: Note) -> Markup | None:
        """A block of the notes on effects, for a table that plays with any."""
        is_used = any(own.all_effects for own in self.rules.content(game))
        return self.block("Effects", *self.notes(*notes)) if is_used else None

    def own_tables(self, page: str, tables: Iterable[Markup]) -> Markup:
        """A block for each of the table's own tables, which belong to that chapter."""
        own = [PlainRules(page, "", table, frozenset({Label.HOUSE_RULE})) for table in tables]
        self.plain_rules += own
        return join(tag("div", one.html) for one in own)

    def chapter(
        self,
        page: str,
        title: str,
        *lines: Markup,
        below: Content = None,
        below_label: Label = Label.RULE,
    ) -> Markup:
        """The block that sums up one of the game's chapters."""
        if plain := [line for line in lines if line not in self._shown.values()]:
            labels = {below_label, *(self._labels.get(line, Label.RULE) for line in plain)}
            html = self.block(title, *plain, below=below)
            self.plain_rules.append(PlainRules(page, title, html, frozenset(labels)))
        return self.block(title, *lines, below=below)

    def block(self, title: str, *lines: Markup, below: Content = None) -> Markup:
        return tag("div", tag("h2", title), tag("ul", lines) if lines else None, below)
