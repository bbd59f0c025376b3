from contextlib import suppress

from hypothesis import strategies as st

from aeious import AS_WRITTEN, RulesError
from aeious.settings.ruleset import SETTINGS


def _change(setting):
    values = (
        st.booleans()
        if isinstance(setting.default, bool)
        else st.integers(setting.low, setting.high)
    )
    values = st.sampled_from(setting.choices) if setting.choices else values
    return values.map(lambda value: {setting.key: value})


def _applied(changes):
    rules = AS_WRITTEN
    for change in changes:
        with suppress(RulesError):  # it contradicts an earlier one
            rules = rules.changed(change)
    return rules


rulesets = st.lists(st.one_of(*map(_change, SETTINGS.values())), max_size=30).map(_applied)
