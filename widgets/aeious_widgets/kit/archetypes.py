"""A table's own archetypes, as the page of differences lists them."""

from markupsafe import Markup

from aeious import Label, Ruleset
from aeious_widgets.kit.html_pieces import badge, table
from aeious_widgets.kit.printed import lines_of
from aeious_widgets.live.markup import Content, join


def own_archetypes(rules: Ruleset, game: str) -> list[Markup]:
    rows: list[list[Content]] = []
    for own in rules.archetypes:
        if own.game == game:
            lines = filter(None, (own.text, own.stats, *own.skills, *own.signatures))
            rows.append([own.name, lines_of("\n".join(lines))])
    caption, head = join("Archetypes", badge(Label.HOUSE_RULE)), ["Name", "What it starts with"]
    return [table(caption, head, rows, cls="own-conditions wordy")] if rows else []
