"""A sample fight's figures, before and after some house rules."""

from collections.abc import Callable

from markupsafe import Markup

from aeious import AS_WRITTEN, Ruleset
from aeious_widgets.kit.html_pieces import table
from aeious_widgets.live.markup import Content


def compared(
    caption: Content, figures: Callable[[Ruleset], dict[str, str]], rules: Ruleset
) -> Markup:
    before, after = figures(AS_WRITTEN), figures(rules)
    rows = [[name, before[name], after.get(name, "–")] for name in before]
    return table(caption, ["Result", "Was", "Now"], rows)
