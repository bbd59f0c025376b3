"""A sample fight's figures, before and after some house rules."""

from collections.abc import Callable

from markupsafe import Markup

from aeious import AS_WRITTEN, Ruleset
from aeious.fights.engine.scene import Who
from aeious_widgets.live.markup import Content
from aeious_widgets.tools.bench.change_report import table_if_any


def names_apart(hero: Who, foe: Who) -> tuple[str, str]:
    return hero.name, foe.name + " (the foe)" * (foe.name == hero.name)


def compared(
    caption: Content, figures: Callable[[Ruleset], dict[str, str]], rules: Ruleset
) -> Markup:
    """Only the figures that change."""
    before, after = figures(AS_WRITTEN), figures(rules)
    rows = [
        [name, before.get(name, "–"), after.get(name, "–")]
        for name in before | after
        if before.get(name) != after.get(name)
    ]
    return table_if_any(caption, ["Result", "Was", "Now"], rows, cls="named")
