"""An AEIOUS fight as the players see it. The game has no turn order, so the party comes first."""

from aeious.core.working import count, number
from aeious.fights.aeious.characters import Character, Period
from aeious_widgets.tools.tracker.player_view import Seat, Seating, is_party


def seating(scene: Period) -> Seating[Character]:
    everyone = sorted(scene.combatants, key=lambda one: not is_party(one))
    seats = [Seat(one, _state(one), _numbers(one), one.standing) for one in everyone]
    return Seating(f"Period {scene.clock.period}", seats)


def _state(one: Character) -> str:
    if not one.standing:
        return "out"
    states = {"hurt": one.hits_left != one.hits, "cannot defend": not one.slots_left}
    return ", ".join(state for state, holds in states.items() if holds)


def _numbers(one: Character) -> str:
    pools = {"Hits": one.hits_left, "Chions": one.chions, "Luck": one.luck}
    counted = (f"{name} {number(left)}" for name, left in pools.items() if left is not None)
    return " · ".join((count(one.slots_left, "slot"), *counted))
