"""What a row of the library says beside its name."""

from typing import Any

from aeious.core.stats import stats_of
from aeious.core.working import number
from aeious.fights.engine.scene import Combatant, pools_of
from aeious.table.encounters import Encounter
from aeious.table.shelving import groups_of, with_staging
from aeious.table.table import Table
from aeious_widgets.live.markup import Content, tag
from aeious_widgets.tools.game import Game


def about(table: Table, game: Game[Any, Any], thing: Combatant | Encounter) -> Content:
    if isinstance(thing, Encounter):
        groups = groups_of(table, game.engine, thing)
        return (
            ", ".join(
                with_staging(f"{foe.name} × {size}", foe, game.engine) for foe, size in groups
            )
            or "No foes yet"
        )
    stats, values = stats_of(type(thing)), vars(thing)
    spent = [pool for pool in pools_of(thing) if values[pool] not in (None, thing.full(pool))]
    build = " · ".join(
        f"{stats[name].title}\xa0{number(values[name])}"
        for name in game.summary
        if values[name] is not None and name not in spent
    )
    left = [
        f"{stats[pool].title} {number(values[pool])} of {number(thing.full(pool))}."
        for pool in spent
    ]
    wounds = " ".join(filter(None, [*left, game.condition(thing)]))
    return [build, " ", tag("strong", wounds, cls="wounds")] if wounds else build
