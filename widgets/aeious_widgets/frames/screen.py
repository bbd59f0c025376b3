"""What both GM screens share: a game's rules on one sheet of paper."""

from markupsafe import Markup

from aeious import Label, Ruleset
from aeious.working import Note
from aeious_widgets.kit.html_pieces import badge
from aeious_widgets.kit.printed import lines_of, note_label, note_text
from aeious_widgets.live.markup import Content, tag


class Sheet:
    """Writes a screen's lines, each under the label that it has in this edition."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules

    def rule(self, text: str, *keys: str) -> Markup:
        return tag("li", text, badge(self.rules.step(text, *keys).label))

    def note(self, note: Note) -> Markup:
        text = lines_of(note_text(note, self.rules))
        return tag("li", text, badge(note_label(note, self.rules)))

    def own_rules(self, game: str) -> Markup | None:
        """A block of the table's rules in words, if it has any."""
        lines = [
            tag("li", tag("strong", own.title), ": ", lines_of(own.text), badge(Label.HOUSE_RULE))
            for own in self.rules.rules_in_words
            if own.game == game
        ]
        return self.block("At this table", *lines) if lines else None

    def block(self, title: str, *lines: Markup, below: Content = None) -> Markup:
        return tag("div", tag("h2", title), tag("ul", lines) if lines else None, below)
