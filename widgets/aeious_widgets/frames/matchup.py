"""A sample fight's figures, before and after some house rules."""

from collections.abc import Callable

from markupsafe import Markup

from aeious import AS_WRITTEN, Ruleset
from aeious_widgets.frames.effects import table_if_any
from aeious_widgets.live.markup import Content


def compared(
    caption: Content, figures: Callable[[Ruleset], dict[str, str]], rules: Ruleset
) -> Markup:
    """Only the figures that change."""
    before, after = figures(AS_WRITTEN), figures(rules)
    rows = [
        [name, before[name], after.get(name, "–")]
        for name in before
        if before[name] != after.get(name)
    ]
    return table_if_any(caption, ["Result", "Was", "Now"], rows)
