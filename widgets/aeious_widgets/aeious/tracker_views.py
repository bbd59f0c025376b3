"""An AEIOUS fight as the GM sees it, and as the players do."""

from functools import lru_cache

from aeious.core.working import count, number
from aeious.fights.aeious.characters import Character, Period
from aeious.fights.engine.in_sight import as_seen, is_players
from aeious_widgets.live.markup import join
from aeious_widgets.tools.game_parts import Line, Seat
from aeious_widgets.tools.tracker.line_up import gauge, listed


def lines_of(scene: Period) -> list[Line]:
    return [_line(one) for one in scene.combatants]


@lru_cache(maxsize=512)
def _line(one: Character) -> Line:
    is_spent = one.takes_part and not one.slots_left
    alarms = "out" if not one.standing else "cannot defend" if is_spent else ""
    gauges = [
        gauge(pool.capitalize(), left, one.full(pool) or 0, minor=True)
        for pool in ("chions", "luck")
        if (left := getattr(one, pool)) is not None
    ]
    if one.hits is not None:
        gauges.append(gauge("Hits", one.hits_left or 0, one.hits))
    gauges.append(gauge("Slots", one.slots_left, one.slots_now))
    remarks = listed(*(f"{power.name} is on" for power in one.powers))
    return Line(one, one.standing, "Act", f"as {one.label}", alarms, remarks, join(gauges))


def seats_of(scene: Period) -> tuple[Period, list[Seat[Character]]]:
    """The game has no turn order, so the players' side comes first."""
    seen = as_seen(scene)
    everyone = sorted(seen.combatants, key=lambda one: not is_players(seen, one))
    return seen, [Seat(one, _state(one), _numbers(one), one.standing) for one in everyone]


def _state(one: Character) -> str:
    if not one.standing:
        return "out"
    states = {
        "hurt": one.hits_left != one.hits,
        "surprised": one.surprised,
        "cannot defend": not one.slots_left,
    }
    return ", ".join(state for state, holds in states.items() if holds)


def _numbers(one: Character) -> str:
    pools = {"Hits": one.hits_left, "Chions": one.chions, "Luck": one.luck}
    counted = (f"{name} {number(left)}" for name, left in pools.items() if left is not None)
    return " · ".join((count(one.slots_left, "slot"), *counted))
