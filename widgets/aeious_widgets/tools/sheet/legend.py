"""What the sheet's own boxes mean, where they are no stat of a character."""

from collections.abc import Iterable

from markupsafe import Markup

from aeious.core.stats import Stat
from aeious_widgets.kit.page_links import explained
from aeious_widgets.live.markup import tag

_PLAYING = "sheet#playing-from-the-sheet"
OWN_ROLL = Stat(
    int, "Own roll", means="To use real dice, type what they show, then tap a line.", rule=_PLAYING
)
AMOUNT = Stat(
    int, "Amount", means="How much each tap of − or + takes or gives back.", rule=_PLAYING
)


def legend(stats: Iterable[Stat], game: str) -> Markup:
    """For boxes that have no room for words beside them."""
    lines = [
        tag("div", tag("dt", one.title), tag("dd", explained(one, game), cls="help"))
        for one in stats
    ]
    return tag("dl", lines, cls="legend")
