"""An AltReal fight's count as the players know it."""

from dataclasses import replace

from aeious.fights.altreal.fighters import Combat
from aeious.fights.altreal.turns import instant_goes_on
from aeious.fights.engine.in_sight import as_seen


def count_as_seen(scene: Combat) -> Combat:
    """While only the unseen have turns left, the next instant seems to have begun.

    Otherwise a pause in which nobody acts would give them away.
    """
    seen = as_seen(scene)
    if instant_goes_on(seen) or not instant_goes_on(scene):
        return seen
    ahead = seen.at(instant=seen.clock.instant + 1, begun=False)
    ahead = ahead.having(*(replace(one, surprised=False).placed(ahead) for one in ahead.combatants))
    return ahead if instant_goes_on(ahead) else seen
