"""Rulesets in which one setting is changed."""

from contextlib import suppress

from aeious import AS_WRITTEN, RulesError
from aeious.settings.ruleset import SETTINGS


def tunings(key):
    """The nearest changes first, then the extremes. Those that the rules refuse are left out."""
    setting = SETTINGS[key]
    if isinstance(setting.default, bool):
        values = [not setting.default]
    else:
        values = setting.choices or (
            setting.default + 1,
            setting.default - 1,
            setting.low,
            setting.high,
        )
    found = []
    for value in dict.fromkeys(values):
        with suppress(RulesError):
            if value != setting.default:
                found.append(AS_WRITTEN.changed({key: value}))
    assert found, key
    return found


def all_changed(choose):
    """Every setting takes the value that `choose` picks, where the rules allow it."""
    rules = AS_WRITTEN
    for setting in [*SETTINGS.values()] * 2:  # one may have to wait for a later one to make room
        with suppress(RulesError):
            rules = rules.changed({setting.key: choose(_values(setting))})
    return rules


def _values(setting):
    if isinstance(setting.default, bool):
        return [False, True]
    return setting.choices or range(setting.low, setting.high + 1)
