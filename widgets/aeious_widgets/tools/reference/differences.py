"""How an edition differs from the rules as written."""

from markupsafe import Markup

from aeious import Label, Ruleset
from aeious.core.working import count
from aeious.settings.changes_in_words import setting_value
from aeious.settings.content import notes_of
from aeious.settings.ruleset import GAMES, SETTINGS
from aeious_widgets.kit.archetypes import own_archetypes
from aeious_widgets.kit.html_pieces import badge, table
from aeious_widgets.kit.printed import Printed, callout, fight_tables, rule_callout
from aeious_widgets.live.markup import Content, join, tag


def changes_table(rules: Ruleset, game: str) -> Markup:
    """One game's changed settings, and then the table's own words."""
    rows: list[list[Content]] = [
        [
            setting.title,
            join(setting_value(setting.default), badge(setting.label)),
            setting_value(rules.value(key)),
        ]
        for key, setting in SETTINGS.items()
        if key.startswith(f"{game}.") and rules.departs(key)
    ]
    caption = join(f"Changes to {GAMES[game]}", badge(Label.HOUSE_RULE))
    settings = table(caption, ["Setting", "Was", "Now"], rows) if rows else None
    return join(settings, _words(rules, game)) or tag("p", f"{GAMES[game]} is played as written.")


def _words(rules: Ruleset, game: str) -> Markup | None:
    notes = (notes_of(game)[own.note] for own in rules.rewordings if own.game == game)
    boxes = [callout(note, rules) for note in notes]
    boxes += [rule_callout(own) for own in rules.rules_in_words if own.game == game]
    boxes += [*fight_tables(rules, game), *own_archetypes(rules, game)]
    heading = tag("p", tag("strong", f"{GAMES[game]} in this table's words"))
    return join(heading, boxes) if boxes else None


def edition_differences(rules: Ruleset) -> Printed:
    name = tag("p", "This edition is ", tag("strong", rules.title), ".") if rules.title else None
    # A game that is left out may still have its pages, and they follow its changes.
    games = [game for game in GAMES if game in rules.games or _changes_to(rules, game)]
    tables = [changes_table(rules, game) for game in games]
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
    return sum(_changes_to(rules, game) for game in GAMES)


def _changes_to(rules: Ruleset, game: str) -> int:
    settings = sum(key.startswith(f"{game}.") for key in rules.differences())
    return settings + len(rules.content(game))


differences = edition_differences  # as released pages import it
