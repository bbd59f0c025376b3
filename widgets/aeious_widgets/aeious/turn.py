"""Build a turn, and see whether it is legal."""

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, Action, Ruleset, Speed, Step, reflex_allowance, review_turn
from aeious.period import COMMON_ACTIONS
from aeious.working import count
from aeious_widgets import calculator
from aeious_widgets.kit.html_pieces import badge, headline, pips, verdict
from aeious_widgets.kit.inputs import menu, open_slider
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.tree import set_shown

_ACTIONS = {
    action.name: action
    for action in (*COMMON_ACTIONS, Action("Another REFLEX power", Speed.REFLEX))
}
_OPTIONS = [("(nothing)", ""), *((f"{a.speed}: {name}", name) for name, a in _ACTIONS.items())]
_FIRST_TURN = ("Glance", "Half move", "Attack", "", "", "", "", "")


@calculator
def turn_calculator(action_slots: int = 4, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    slots = open_slider("Action Slots (A#)", action_slots, 0, 20)
    spent = open_slider("Slots already spent", 0, 0, 20)
    menus = [menu(f"Action {n}", _OPTIONS, name) for n, name in enumerate(_FIRST_TURN, start=1)]

    def solve() -> View:
        filled = [place for place, choice in enumerate(menus) if choice.value]
        for place, choice in enumerate(menus):
            set_shown(choice, place <= max(filled, default=-1) + 1)
        actions = [_ACTIONS[menus[place].value] for place in filled]
        review = review_turn(actions, slots.value, spent.value, rules=rules)
        allowance = count(reflex_allowance(slots.value, rules=rules), "Reflex action")
        left = f"{count(review.slots_left, 'slot')} left"
        answer = headline("A legal turn", f"{left}. Up to {allowance} in a turn.")
        if broken := next(filter(None, review.objections), None):
            answer = headline("Not legal", join(broken.text, badge(broken.label)))
        judged = [_judged(*pair) for pair in zip(actions, review.objections, strict=True)]
        meter = tag("p", pips(review.slots_left, slots.value), " ", left)
        return View(answer, join(tag("ol", judged, cls="judged"), meter), review.leaves)

    named = {f"action{n}": choice for n, choice in enumerate(menus, start=1)}
    return Panel(solve, {"slots": slots, "spent": spent} | named, [slots], after=[*menus, spent])


def _judged(action: Action, objection: Step | None) -> Markup:
    finding = f"{action.speed}, for {'one slot' if action.slots else 'no slot'}."
    mark = verdict(f"{'✗' if objection else '✓'} {action.name}", good=not objection)
    reason = join(objection.text, badge(objection.label)) if objection else finding
    return tag("li", mark, tag("br"), reason)
