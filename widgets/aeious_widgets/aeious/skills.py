"""A Skill's spread over its aptitudes and fortes."""

from collections.abc import Sequence

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, Ruleset, skill_spread
from aeious.core.working import number
from aeious.skills import Share, Spread
from aeious_widgets.aeious.check import to_roll
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.html_pieces import headline
from aeious_widgets.kit.inputs import LevelInput, pick
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.kit.python_lines import recorded
from aeious_widgets.live.markup import tag

_FOCUS = [("Even", "even"), ("Specialised", "specialised"), ("With a forte", "forte")]


@calculator
def skill_calculator(level: int = 400, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    level_input, focus = LevelInput("Skill level", level), pick("Spread", _FOCUS, "forte")

    def solve() -> View:
        spread = recorded(skill_spread, "spread")(
            level_input.value,
            specialised=focus.value != "even",
            forte=focus.value == "forte",
            rules=rules,
        )
        best = (spread.fortes or spread.aptitudes)[0]
        return View(
            headline(to_roll(best.check), f"{best.name}, at level {number(best.level)}."),
            _tree(level_input.value, spread),
            spread.working,
        )

    return Panel(solve, {"level": level_input, "spread": focus})


def _tree(level: int, spread: Spread) -> Markup:
    """The Skill, its aptitudes under it, and any fortes under the specialisation."""
    first, *others = spread.aptitudes
    aptitudes = [_branch(first, spread.fortes), *map(_branch, others)]
    root = tag("div", tag("strong", "Skill"), f" level {number(level)}", cls="branch")
    return tag("ul", tag("li", root, tag("ul", aptitudes)), cls="skill-tree")


def _branch(share: Share, under: Sequence[Share] = ()) -> Markup:
    """It has a bar for each aptitude or forte, filled as far as its chance."""
    name = share.name + f" (×{share.how_many})" * (share.how_many > 1)
    figures = tag("span", f"level {number(share.level)}, target {share.check.target}")
    filled = f"--share:{float(share.check.chance):.0%}"
    bars = tag("span", [tag("span")] * share.how_many, cls="leaves", style=filled)
    label = tag("div", tag("strong", name), " ", figures, bars, cls="branch")
    return tag("li", label, tag("ul", map(_branch, under)) if under else None)
