"""What a calculator says under its answer about the roster that it read."""

from collections.abc import Sequence

from markupsafe import Markup

from aeious.odds.distribution import leaving_out
from aeious_widgets.live.markup import join, tag


def not_counted(*effects: str) -> list[str]:
    """The notice that names what an exact answer has left out, if anything."""
    return [step.text for step in leaving_out(list(dict.fromkeys(filter(None, effects))))]


def noticed(answer: Markup, notices: Sequence[str]) -> Markup:
    remark = tag("p", tag("strong", " ".join(notices)), cls="remark")
    return join(answer, " ", remark) if notices else answer
