"""How an edition differs from the rules as written."""

from markupsafe import Markup

from aeious import AS_WRITTEN, Label, Ruleset
from aeious.core.working import count
from aeious.settings.content import notes_of
from aeious.settings.ruleset import GAMES, SETTINGS
from aeious_widgets.kit.html_pieces import badge, setting_value, table
from aeious_widgets.kit.printed import Printed, attack_tables, callout, rule_callout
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
    boxes += attack_tables(rules) if game == "altreal" else []
    heading = tag("p", tag("strong", f"{GAMES[game]} in this table's words"))
    return join(heading, boxes) if boxes else None


def changes_in_words(rules: Ruleset) -> list[str]:
    """A short plain line for each way in which these differ from the rules as written."""
    return _game_changes(AS_WRITTEN, rules)


def changes_between(old: Ruleset, new: Ruleset) -> list[str]:
    """The same for a reader who goes from one table's rules to another's."""
    renamed = f"Title: {new.title or 'none'} (was {old.title or 'none'})"
    return [renamed] * (old.title != new.title) + _game_changes(old, new)


def _game_changes(old: Ruleset, new: Ruleset) -> list[str]:
    lines = []
    for game, name in GAMES.items():
        if (game in old.games) != (game in new.games):
            lines.append(f"{name} is {'included' if game in new.games else 'left out'}")
        for key, setting in SETTINGS.items():
            if key.startswith(f"{game}.") and old.value(key) != new.value(key):
                was, now = (setting_value(rules.value(key)) for rules in (old, new))
                lines.append(f"{name}, {setting.title}: {now} (was {was})")
        before, after = (
            {(type(entry), entry.identity): entry for entry in rules.content(game)}
            for rules in (old, new)
        )
        for which, entry in (before | after).items():
            if before.get(which) != after.get(which):
                done = (
                    "dropped" if which not in after else "changed" if which in before else "added"
                )
                lines.append(f"{name}, {entry.called} {done}: {entry.heading}")
    return lines


def edition_differences(rules: Ruleset) -> Printed:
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
    settings = sum(key.split(".")[0] in rules.games for key in rules.differences())
    return settings + sum(len(rules.content(game)) for game in rules.games)


differences = edition_differences  # as released pages import it
