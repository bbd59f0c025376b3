"""An AltReal fight as the players see it, in the order of the turns to come."""

from aeious.core.working import number
from aeious.fights.altreal.fighters import Combat, Fighter, acting
from aeious_widgets.tools.tracker.player_view import Seat, Seating


def seating(scene: Combat) -> Seating[Fighter]:
    actor = acting(scene)
    waiting = sorted(scene.combatants, key=lambda one: (-(one.next_iv or 0), not one.standing))
    seats = [Seat(one, _state(one), _numbers(one), one.standing, one is actor) for one in waiting]
    return Seating(f"Instant {scene.clock.instant}", seats)


def _state(one: Fighter) -> str:
    states = {
        str(one.condition): not one.standing,
        "hurt": one.standing and one.ph < one.full("ph"),
        "bleeding": one.bleeds,
        "holding": one.held,
        "evading": one.evading,
    }
    return ", ".join(state for state, holds in states.items() if holds)


def _numbers(one: Fighter) -> str:
    health = f"PH {number(one.ph)} of {number(one.full('ph'))}"
    return f"{health} · MH {number(one.mh)} · PR {number(one.pr)}"
