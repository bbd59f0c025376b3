"""One instant's ladder of turns."""

from collections.abc import Callable

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, Ruleset
from aeious.altreal import turn_ivs
from aeious.altreal.loop import by_starting_iv, iv_caution, ladder, loop_working, rungs, tie_ruling
from aeious.core.working import count
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.html_pieces import headline, table
from aeious_widgets.kit.inputs import open_slider
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.kit.python_lines import recorded
from aeious_widgets.live.markup import Content, join, tag

_YOU = "You"


@calculator
def loop_calculator(iv: int = 47, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    # Imported here, so that the page's prose follows new rules without waiting for them.
    from aeious.fights import combat
    from aeious.fights.engine.roster import read_roster
    from aeious_widgets.kit.notices import noticed

    yours = open_slider("Your IV", iv, 0, max(80, rules.altreal.highest_iv + 20))
    others = widgets.Textarea(
        "Bor 38\nBandit 27", description="Everyone else: a name and an IV on each line", rows=3
    )

    def solve() -> View:
        roster = read_roster(others.value, combat.equipped(rules), shorthand=True)
        everyone = [(_YOU, yours.value), *((one.name, one.iv) for one in roster.combatants)]
        own = recorded(turn_ivs, "yours")(yours.value, rules=rules)
        turns = recorded(ladder, "turns")(by_starting_iv(everyone), rules)
        steps = [loop_working(yours.value, rules)]
        steps += filter(None, (iv_caution(name, start, rules) for name, start in everyone))
        steps += filter(None, [tie_ruling(turns, rules)])
        listed: Callable[[range], list[int]] = list
        answer = headline(
            f"You get {count(recorded(len)(own), 'turn')}",
            f"On IV {', '.join(map(str, recorded(listed)(own)))}." if own else None,
            f"The instant has {count(recorded(len)(turns), 'turn')} in all.",
        )
        return View(noticed(answer, roster.notices), _ladder_table(turns), steps)

    return Panel(solve, {"iv": yours, "others": others})


def _ladder_table(turns: list[tuple[int, str]]) -> Markup:
    rows: list[list[Content]] = [
        [iv, join(tag("span", name, cls=f"chip{' own' * (name == _YOU)}") for name in tied)]
        for iv, tied in rungs(turns).items()
    ]
    return table("The instant, from the top", ["IV", "Who acts"], rows, cls="wordy ladder")
