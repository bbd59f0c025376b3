"""How one table's rules differ from another's, in short plain lines."""

from aeious.core.working import number
from aeious.settings.ruleset import AS_WRITTEN, GAMES, SETTINGS, Ruleset


def setting_value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return number(value) if isinstance(value, int) else str(value)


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
