"""The pieces of HTML that answers are made of."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from markupsafe import Markup

from aeious import Label, Step
from aeious.core.working import percent
from aeious_widgets.live.markup import Content, html_of, join, tag


def headline(answer: Content, *remarks: Content) -> Markup:
    """The answer, large, with a line under it."""
    remark = [part for remark in remarks if remark for part in (remark, " ")][:-1]
    return join(tag("p", answer, cls="headline"), tag("p", remark, cls="remark"))


def label_class(label: Label) -> str:
    return label.lower().replace(" ", "-")


def badge(label: Label) -> Markup:
    """A label's mark. A plain Rule needs none."""
    if label is Label.RULE:
        return join()
    return join(" ", tag("span", str(label), cls=f"badge {label_class(label)}"))


def working(steps: Iterable[Step]) -> Markup:
    return tag("ol", [tag("li", step.text, badge(step.label)) for step in steps], cls="working")


def verdict(text: str, *, good: bool) -> Markup:
    return tag("strong", text, cls="verdict good" if good else "verdict bad")


def cells(contents: Iterable[Content]) -> Markup:
    return Markup("".join([f"<td>{html_of([content])}</td>" for content in contents]))


def table(
    caption: Content,
    head: Sequence[Content],
    rows: Iterable[Sequence[Content]],
    *,
    marked: int | None = None,
    cls: str = "",
) -> Markup:
    """A table whose first cell names each row. The row at `marked` stands out."""
    body = [
        tag(
            "tr",
            tag("th", first, scope="row"),
            cells(rest),
            aria_current=place == marked and "true",
        )
        for place, (first, *rest) in enumerate(rows)
    ]
    return table_of(caption, head, body, cls=cls)


def table_of(
    caption: Content, head: Sequence[Content], body: Iterable[Markup], *, cls: str
) -> Markup:
    """A table of rows that are already drawn."""
    return tag(
        "table",
        tag("caption", caption),
        tag("thead", tag("tr", [tag("th", cell, scope="col") for cell in head])),
        tag("tbody", body),
        cls=f"facts {cls}".strip(),
    )


def bar(share: float, style: str = "success") -> Markup:
    """A table cell's picture of its own number, from 0 to 1."""
    return tag("span", cls=f"bar-of {style}", style=f"width:{100 * share:.1f}%")


def pips(left: int, total: int) -> Markup:
    """Slots as dots, filled while unspent. Say the number beside them."""
    shown = min(total, 20)
    dots = "●" * min(left, shown) + "○" * max(0, shown - left)
    return tag("span", dots, cls="pips", aria_hidden="true")


def shaded(chance: Fraction, darkest: Fraction = Fraction(1)) -> Markup:
    """A table cell whose tint deepens with its chance."""
    return tag(
        "span", percent(chance), cls="shaded", style=f"--share:{float(chance / darkest):.0%}"
    )
