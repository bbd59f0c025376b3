"""Which rules a page follows."""

import os
from pathlib import Path

from aeious import AS_WRITTEN, Ruleset, load_rules

RULES_FILE = "house-rules.toml"
RULES_VARIABLE = "AEIOUS_RULES"
"""How the `aeious` command tells a page's kernel which file it chose."""


def edition_rules() -> Ruleset:
    """The rules of the file that the command chose, or of the one beside _config.yml."""
    return rules_of(edition_folder(Path.cwd()))


def edition_folder(inside: Path) -> Path:
    return next((up for up in (inside, *inside.parents) if (up / "_config.yml").exists()), inside)


def rules_of(edition: Path) -> Ruleset:
    if chosen := os.environ.get(RULES_VARIABLE):
        return load_rules(chosen)
    return load_rules(edition / RULES_FILE) if (edition / RULES_FILE).exists() else AS_WRITTEN
