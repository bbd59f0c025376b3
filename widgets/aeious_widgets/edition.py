"""Which rules a page follows."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from aeious import AS_WRITTEN, Ruleset, load_rules

RULES_FILE = "house-rules.toml"
RULES_VARIABLE = "AEIOUS_RULES"
"""How the `aeious` command tells a page's kernel which file it chose."""

_followed: list[tuple[Ruleset, Ruleset]] = []


def edition_rules() -> Ruleset:
    """The rules in force: the reader's table's on the site, or else the published ones."""
    return _followed[-1][0] if _followed else published_rules()


def published_rules() -> Ruleset:
    """The rules of the file that the command chose, or of the one beside _config.yml."""
    return _followed[-1][1] if _followed else rules_of(edition_folder(Path.cwd()))


def published_behind(arguments: Mapping[str, object]) -> Ruleset:
    """The site's own rules, given the arguments of a calculator on one of its pages."""
    if _followed:
        return published_rules()
    # No page has run under other rules, so the calculator is as it was built.
    given = (arguments.get("published"), *arguments.values())
    return next((rules for rules in given if isinstance(rules, Ruleset)), AS_WRITTEN)


def follow(rules: Ruleset, published: Ruleset) -> None:
    """For the browser, whose rules are in no file."""
    _followed[:] = [(rules, published)]


@contextmanager
def following(rules: Ruleset, published: Ruleset) -> Iterator[None]:
    """The same, for a while."""
    _followed.append((rules, published))
    try:
        yield
    finally:
        _followed.pop()


def edition_folder(inside: Path) -> Path:
    return next((up for up in (inside, *inside.parents) if (up / "_config.yml").exists()), inside)


def rules_file(edition: Path) -> Path:
    return Path(os.environ.get(RULES_VARIABLE) or edition / RULES_FILE)


def rules_of(edition: Path) -> Ruleset:
    is_chosen = os.environ.get(RULES_VARIABLE) or rules_file(edition).exists()
    return load_rules(rules_file(edition)) if is_chosen else AS_WRITTEN
