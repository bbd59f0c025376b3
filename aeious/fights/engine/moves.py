"""The moves that both games share."""

from collections.abc import Iterable, Mapping
from typing import Any

from aeious.core.errors import RulesError
from aeious.core.stats import checked
from aeious.core.working import with_and
from aeious.fights.engine import pools
from aeious.fights.engine.ambush import on_time, settled, with_arrivals
from aeious.fights.engine.condition_moves import fight_over
from aeious.fights.engine.scene import Move, Scene, When, Who


def adding(scene: Scene[Who, When], newcomers: Iterable[Who]) -> Move[Who, When]:
    after = scene.joined_by(on_time(scene, one) for one in newcomers)
    names = [one.label for one in after.combatants[len(scene.combatants) :]]
    if not names:
        raise RulesError("There is nobody to add.")
    listed = with_and(names) if len(names) <= 12 else f"{len(names)} combatants"
    return Move(after, f"{listed} {'joins' if len(names) == 1 else 'join'} the fight.")


def removing(scene: Scene[Who, When], who: int) -> Move[Who, When]:
    return Move(scene.without(who), f"{scene[who].label} leaves the fight.")


def overriding(scene: Scene[Who, When], who: int, stats: Mapping[str, Any]) -> Move[Who, When]:
    """The GM's word on any of a combatant's stats."""
    before = scene[who]
    values, told = checked(before, stats)
    after = settled(scene, pools.changed(before, values))
    after = scene.told_apart(after) if after.name != before.name else after
    return Move(scene.having(after), f"The GM changes {before.label}: {told}.")


def ending(scene: Scene[Who, When], *, resume: bool) -> Move[Who, When]:
    if scene.clock.fighting == resume:
        raise RulesError("The fight has not ended." if resume else "The fight is over already.")
    move = Move(scene.at(fighting=resume), "The fight resumes." if resume else "The fight ends.")
    return move if resume else fight_over(move)


def set_clock(scene: Scene[Who, When], /, **time: Any) -> Move[Who, When]:
    values, told = checked(scene.clock, time)
    return with_arrivals(Move(scene.at(**values), f"The GM changes the clock: {told}."))
