"""A table's house rules as plain text, for search."""

from collections.abc import Iterator
from dataclasses import fields

from aeious.settings.changes_in_words import setting_value
from aeious.settings.effects import in_words
from aeious.settings.entry import Entry
from aeious.settings.fight_content import D100Table
from aeious.settings.ruleset import GAMES, SETTINGS, Ruleset


def findable(rules: Ruleset) -> list[list[str]]:
    """The game, title and text of each changed setting and each entry, as JSON holds them."""
    found = []
    for game in GAMES:
        for key, setting in SETTINGS.items():
            if key.startswith(f"{game}.") and rules.departs(key):
                now, was = setting_value(rules.value(key)), setting_value(setting.default)
                found.append([game, setting.title, f"At this table: {now}. As written: {was}."])
        found += [[game, one.heading, " ".join(_sentences(one))] for one in rules.content(game)]
    return found


def _sentences(entry: Entry) -> Iterator[str]:
    if isinstance(entry, D100Table):
        yield " · ".join(f"{entry.shown(band.rolls)} {band.in_words()}" for band in entry.bands)
        return
    written = entry.to_table()
    for each in fields(entry):
        value = written.get(each.name)
        if value in (None, entry.heading) or each.name == "game" or each.metadata["choices"]:
            continue
        if each.name == "text":
            yield str(value)
        elif each.name == "effects":
            yield f"Effects: {in_words(entry.all_effects)}."
        else:
            said = "; ".join(map(str, value)) if isinstance(value, list) else value
            title, _, _how_to_type = each.metadata["ask"].partition(",")
            yield f"{title}: {said}."
