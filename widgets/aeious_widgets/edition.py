"""Which rules a page follows."""

from aeious import AS_WRITTEN, Ruleset


def edition_rules() -> Ruleset:
    return AS_WRITTEN
