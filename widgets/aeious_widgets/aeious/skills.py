"""A Skill's spread over its aptitudes and fortes."""

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, Ruleset, skill_spread
from aeious.dice import ROLLS
from aeious.skills import Share, Spread
from aeious.working import number
from aeious_widgets import calculator
from aeious_widgets.aeious.check import to_roll
from aeious_widgets.kit.html_pieces import headline, table
from aeious_widgets.kit.inputs import LevelInput, pick
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.kit.roll_pictures import svg
from aeious_widgets.live.markup import Content, join, tag

_FOCUS = [("Even", "even"), ("Specialised", "specialised"), ("With a forte", "forte")]


@calculator
def skill_calculator(level: int = 400, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    level_input, focus = LevelInput("Skill level", level), pick("Spread", _FOCUS, "forte")

    def solve() -> View:
        spread = skill_spread(
            level_input.value,
            specialised=focus.value != "even",
            forte=focus.value == "forte",
            rules=rules,
        )
        shares = (*spread.fortes, *spread.aptitudes)
        best = shares[0]
        rows: list[list[Content]] = [
            [share.name, share.how_many, number(share.level), share.check.target]
            for share in shares
        ]
        return View(
            headline(to_roll(best.check), f"{best.name}, at level {number(best.level)}."),
            _picture(spread),
            spread.working,
            table("The whole spread", ["Part", "How many", "Level", "Target"], rows),
        )

    return Panel(solve, {"level": level_input, "spread": focus})


def _picture(spread: Spread) -> Markup:
    """A column for each aptitude and forte, as tall as its target."""
    groups = [
        ("Aptitudes’ targets", spread.aptitudes, "grade-d"),
        ("Fortes", spread.fortes, "grade-a"),
    ]
    columns = sum(share.how_many for share in (*spread.aptitudes, *spread.fortes))
    width = 320 // (columns + bool(spread.fortes))
    shapes, left = [], 0
    for title, shares, style in groups:
        if shares:
            shapes.append(tag("text", title, x=left + 1, y=134, cls="start"))
        for share in shares:
            shapes.append(_columns(share, left, width, style))
            left += width * share.how_many
        left += width
    description = "A column for each aptitude and forte, as tall as its target in the table."
    return svg(description, 320, 140, tag("g", shapes, cls="axes"), cls="plot")


def _columns(share: Share, left: int, width: int, style: str) -> Markup:
    target, base = share.check.target, len(ROLLS) + 18
    starts = range(left, left + width * share.how_many, width)
    outline = "".join(f"M{x + 1} {base}v-{target}h{width - 2}v{target}z" for x in starts)
    figures = [tag("text", target, x=x + width // 2, y=base - target - 4) for x in starts]
    return join(tag("path", d=outline, cls=f"band {style}"), figures)
