"""A turn: its shape, and whether one that the reader builds is legal."""

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, Action, Ruleset, Speed, Step, reflex_allowance, review_turn
from aeious.core.working import count
from aeious.period import ATTACK, COMMON_ACTIONS, DEFEND
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.html_pieces import badge, headline, pips, verdict
from aeious_widgets.kit.inputs import menu, open_slider
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.kit.python_lines import recorded
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.tree import set_shown

_ACTIONS = {
    action.name: action
    for action in (*COMMON_ACTIONS, Action("Another REFLEX power", Speed.REFLEX))
}
_OPTIONS = [("(nothing)", ""), *((f"{a.speed}: {name}", name) for name, a in _ACTIONS.items())]
_REFLEX_KEYS = ("aeious.reflex_divisor", "aeious.reflex_rounds_up")
_MOST_DRAWN = 3  # that fit beside a Full action on a phone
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
        review = recorded(review_turn, "review")(actions, slots.value, spent.value, rules=rules)
        reflexes = recorded(reflex_allowance, "reflexes")(slots.value, rules=rules)
        allowance = count(reflexes, "Reflex action")
        left = f"{count(review.slots_left, 'slot')} left"
        answer = headline("A legal turn", f"{left}. Up to {allowance} in a turn.")
        if broken := next(filter(None, review.objections), None):
            answer = headline("Not legal", join(broken.text, badge(broken.label)))
        judged = [_judged(*pair) for pair in zip(actions, review.objections, strict=True)]
        meter = tag("p", pips(review.slots_left, slots.value), " ", left)
        return View(answer, join(tag("ol", judged, cls="judged"), meter), review.leaves)

    named = {f"action{n}": choice for n, choice in enumerate(menus, start=1)}
    return Panel(solve, {"slots": slots, "spent": spent} | named, [slots], after=[*menus, spent])


@calculator
def turn_shape(action_slots: int = 4, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    """How many actions of each speed fit in a turn, and in what order."""
    slots = open_slider("Action Slots (A#)", action_slots, 0, 20)

    def solve() -> View:
        reflexes = recorded(reflex_allowance, "reflexes")(slots.value, rules=rules)
        allowance = count(reflexes, "Reflex action")
        lanes = {
            "Slots for the period": join(pips(slots.value, slots.value), f" {slots.value}"),
            "A turn on offence": _lane(ATTACK, slots.value, rules),
            "A turn on defence": _lane(DEFEND, slots.value, rules),
            "At any moment": tag("span", "Special actions, any number", cls="act special"),
        }
        rows = [join(tag("dt", name), tag("dd", lane)) for name, lane in lanes.items()]
        remark = f"Each may bring up to {allowance}." if slots.value else None
        answer = headline(f"{count(slots.value, 'Full action')} a period", remark)
        steps = [rules.step(f"A# {slots.value} allows {allowance} in a turn.", *_REFLEX_KEYS)]
        picture = tag("dl", rows, cls="turn-shape")
        return View(answer, picture, steps if rules.departs(*_REFLEX_KEYS) else ())

    return Panel(solve, {"slots": slots})


def _lane(full: Action, slots: int, rules: Ruleset) -> Markup:
    """The fullest turn round this action, in the order that the rules allow."""
    if not review_turn([full], slots, rules=rules).legal:
        return join("No slot, so no Full action")
    drawn = [tag("span", f"Full: {full.name.lower()}", cls="act full")]
    if allowance := reflex_allowance(slots, rules=rules):
        names = ["Reflex"] * allowance if allowance <= _MOST_DRAWN else [f"Reflex × {allowance:,}"]
        reflexes = join([tag("span", name, cls="act"), " "] for name in names)
        come_first = review_turn([_ACTIONS["Glance"], full], slots, rules=rules).legal
        drawn.insert(0 if come_first else 1, reflexes)
    return join(" → ").join(drawn)


def _judged(action: Action, objection: Step | None) -> Markup:
    finding = f"{action.speed}, for {'one slot' if action.slots else 'no slot'}."
    mark = verdict(f"{'✗' if objection else '✓'} {action.name}", good=not objection)
    reason = join(objection.text, badge(objection.label)) if objection else finding
    return tag("li", mark, tag("br"), reason)
