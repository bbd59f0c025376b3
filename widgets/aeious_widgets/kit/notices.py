"""What a calculator says under its answer about the roster that it read."""

from collections.abc import Sequence

from markupsafe import Markup

from aeious_widgets.live.markup import join, tag


def noticed(answer: Markup, notices: Sequence[str]) -> Markup:
    remark = tag("p", tag("strong", " ".join(notices)), cls="remark")
    return join(answer, " ", remark) if notices else answer
