"""Links from a calculator to another page, on the site and in a notebook."""

from markupsafe import Markup

from aeious.core.stats import Stat
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.styles import for_site


def page_link(place: str, *words: Content, query: str = "", **attributes: object) -> Markup:
    """`place` is such as "altreal/loop#one-instant". A notebook has no use for a `query`."""
    page, mark, section = place.partition("#")
    ending = f"html{query}" if for_site() else "ipynb"
    return tag("a", words, href=f"../{page}.{ending}{mark}{section}", data_page=place, **attributes)


def explained(stat: Stat, game: str) -> Markup:
    """What a box is. Its rule opens in another tab, so that whatever is being typed stays put."""
    which = tag("span", f" for {stat.title}, in a new tab", cls="unseen")
    link = page_link(f"{game}/{stat.rule}", "See\xa0the\xa0rule", which, target="_blank")
    return join(stat.means, " ", link)
