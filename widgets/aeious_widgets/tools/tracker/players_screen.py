"""What the players see of a fight. It reads no sentence of the GM's log, and no note or Side."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from aeious.core.dice import show_roll
from aeious.fights import Fight
from aeious.fights.engine.active_conditions import ActiveCondition
from aeious.fights.engine.deeds import Act, Deed, Outcome
from aeious.fights.engine.in_sight import is_players, last_deed, public_labels
from aeious.fights.engine.scene import Scene, When, Who
from aeious_widgets.live.markup import join, tag
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.game_parts import Seat
from aeious_widgets.tools.tracker.line_up import listed

PAUSED = tag("h1", "The GM will be right back")

_DOES = {
    Act.ATTACK: "attacks",
    Act.TURN: "acts",
    Act.HOLD: "holds an action",
    Act.EVADE: "prepares to evade",
    Act.READY: "readies a weapon",
    Act.SKILL: "uses",
    Act.POWER: "uses",
    Act.POWER_OFF: "turns off",
    Act.FORM: "changes form",
    Act.HURT: "is hurt",
    Act.HEAL: "is healed",
    Act.FIRST_AID: "gets first aid",
}
_UNNAMED = {Act.SKILL: "a skill", Act.POWER: "a power", Act.POWER_OFF: "a power"}
_OF_AN_ATTACK = {
    Outcome.SUCCESS: "a hit",
    Outcome.CRITICAL: "a critical hit",
    Outcome.FAILURE: "a miss",
    Outcome.DODGED: "it is dodged",
}
_OF_A_CHECK = {Outcome.SUCCESS: "it works", Outcome.FAILURE: "it fails"}


def drawn(game: Game[Who, When], fight: Fight[Who, When]) -> Markup:
    seen, seated = game.seats(fight.scene)
    labels, deed = public_labels(seen), last_deed(fight, seen)
    actor = next((labels[seat.who.id] for seat in seated if seat.acting), None)
    rows = [_seat(seat, labels[seat.who.id], ours=is_players(seen, seat.who)) for seat in seated]
    seats = tag("ol", rows, cls="seats", style=_grid(len(seated)))
    last = _told(deed, seen, labels) if deed else None
    time = game.time(seen.clock) if seen.clock.fighting else "The fight is over"
    return join(
        tag("h1", time, tag("span", f"{actor} acts") if actor else None),
        seats if seated else tag("p", "Nobody is in the fight yet."),
        tag("section", last, cls="last", aria_label="The last result"),
    )


def _grid(seats: int) -> str:
    """A TV cannot be scrolled, so a long list takes more columns and smaller type."""
    columns = max(1, int((seats / 3) ** 0.5 + 0.3))
    return f"--columns:{columns};--rows:{max(6, -(-seats // columns))}"


def _seat(seat: Seat[Any], label: str, *, ours: bool) -> Markup:
    own = (*map(_condition, seat.who.conditions), seat.numbers)
    classes = ["party" if ours else "foe", *([] if seat.standing else ["fallen"])]
    return tag(
        "li",
        tag("strong", label),
        tag("span", listed(seat.state, *(own if ours else ()))),
        cls=" ".join(classes),
        aria_current=seat.acting and "true",
    )


def _condition(one: ActiveCondition) -> str:
    return f"{one.in_words() if one.names_its_source else one.name} ({one.time_left})"


def _told(deed: Deed, seen: Scene[Any, Any], labels: Mapping[int, str]) -> Markup:
    means = deed.means if is_players(seen, seen[deed.who]) else ""
    words, whom = [labels[deed.who], _DOES[deed.act]], labels.get(deed.whom, "")
    if deed.act in _UNNAMED:
        words += [means or _UNNAMED[deed.act], whom and f"on {whom}"]
    else:
        words += [whom, means and f"with {means}"]
    outcome = (_OF_AN_ATTACK if deed.act is Act.ATTACK else _OF_A_CHECK).get(deed.outcome)
    sentence = " ".join(filter(None, words)) + (f": {outcome}" if outcome else "")
    sentence += "." if deed.damage is None else f", {deed.damage:,} damage."
    dice = [tag("li", tag("b", show_roll(one.roll)), " ", one.name.value) for one in deed.rolls]
    return join(
        tag("small", f"In {seen.clock.unit} {deed.time:,}"),
        tag("p", sentence),
        tag("ul", dice, cls="rolled") if dice else None,
    )
