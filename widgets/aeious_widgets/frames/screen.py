"""What both GM screens share: a game's rules on one sheet of paper."""

from markupsafe import Markup

from aeious import Ruleset
from aeious.working import Note
from aeious_widgets.kit.html_pieces import badge
from aeious_widgets.kit.printed import note_text
from aeious_widgets.live.markup import Content, tag


class Sheet:
    """Writes a screen's lines, each under the label that it has in this edition."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules

    def rule(self, text: str, *keys: str) -> Markup:
        return tag("li", text, badge(self.rules.step(text, *keys).label))

    def note(self, note: Note) -> Markup:
        return tag("li", note_text(note, self.rules), badge(self.rules.step("", note=note).label))

    def block(self, title: str, *lines: Markup, below: Content = None) -> Markup:
        return tag("div", tag("h2", title), tag("ul", lines) if lines else None, below)
