"""How an edition differs from the rules as written."""

from markupsafe import Markup

from aeious import Label, Ruleset
from aeious.ruleset import GAMES, SETTINGS
from aeious.working import count
from aeious_widgets.kit.html_pieces import badge, setting_value, table
from aeious_widgets.kit.printed import Printed
from aeious_widgets.live.markup import Content, join, tag


def changes_table(rules: Ruleset, game: str) -> Markup:
    rows: list[list[Content]] = [
        [
            setting.title,
            join(setting_value(setting.default), badge(setting.label)),
            setting_value(rules.value(key)),
        ]
        for key, setting in SETTINGS.items()
        if key.startswith(f"{game}.") and rules.departs(key)
    ]
    if not rows:
        return tag("p", f"{GAMES[game]} is played as written.")
    caption = join(f"Changes to {GAMES[game]}", badge(Label.HOUSE_RULE))
    return table(caption, ["Setting", "Was", "Now"], rows)


def differences(rules: Ruleset) -> Printed:
    name = tag("p", "This edition is ", tag("strong", rules.title), ".") if rules.title else None
    tables = [changes_table(rules, game) for game in rules.games]
    return Printed(count(_changes(rules), "difference"), [name, tables])


def edition_notice(rules: Ruleset) -> Printed:
    """For the front page, so that nobody takes a table's edition for the game as written."""
    if not _changes(rules):
        return Printed("The rules as written", None)
    listed = tag("a", count(_changes(rules), "change"), href="reference/edition.html")
    title = tag("strong", rules.title or "A table's own edition")
    text = tag("p", badge(Label.HOUSE_RULE), " ", title, " makes ", listed, " to the rules.")
    return Printed("A table's own edition", tag("div", text, cls="callout house-rule"))


def _changes(rules: Ruleset) -> int:
    return sum(key.split(".")[0] in rules.games for key in rules.differences())
