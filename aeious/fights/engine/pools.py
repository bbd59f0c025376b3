"""What a character spends and regains: Chions and Luck, or PH, MH and PR.

Beside each pool a record has its size, `most_<pool>`, which is None while the pool is full.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from aeious.core.errors import RulesError, whole
from aeious.core.stats import stats_of
from aeious.fights.engine.scene import Who, pools_of

_TOPICS = {"chions": "powers", "luck": "luck"}


def holding(who: Who, pool: str, amount: int) -> Who:
    """With so much in a pool, whose size is remembered."""
    return changed(who, {pool: amount})


def changed(who: Who, stats: Mapping[str, Any]) -> Who:
    """With new stats. A pool that is given no new size remembers the one it had."""
    return replace(who, **stats, **sizes(pools_of(who), vars(who), stats))


def sizes(
    pools: Iterable[str], before: Mapping[str, Any], stats: Mapping[str, Any]
) -> dict[str, Any]:
    """The `most_<pool>` of each pool to which `stats` gives an amount and no size."""
    noted = {}
    for pool in pools:
        if stats.get(pool) is not None and (size := f"most_{pool}") not in stats:
            most = max(before[size] or 0, before[pool] or 0, stats[pool])
            noted[size] = None if stats[pool] == most else most
    return noted


def spending(who: Who, pool: str, amount: int) -> Who:
    """A pool that the table does not count pays for anything."""
    held, title = getattr(who, pool), stats_of(type(who))[pool].title
    if held is None or not (amount := whole(amount, title, 0)):
        return who
    if amount > held:
        raise RulesError(
            f"{who.label} needs {amount:,} {title} and has {held:,}.", topic=_TOPICS.get(pool, "")
        )
    return holding(who, pool, held - amount)


def regaining(who: Who, pool: str, amount: int) -> Who:
    return holding(who, pool, min(getattr(who, pool) + amount, who.full(pool)))
