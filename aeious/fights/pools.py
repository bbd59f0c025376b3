"""What a character spends and regains: Chions and Luck, or PH, MH and PR.

Beside each pool a record has its size, `most_<pool>`, which is None while the pool is full.
"""

from dataclasses import replace
from typing import Any

from aeious.errors import RulesError, whole
from aeious.fights.scene import Who
from aeious.fights.stats import stats_of


def size(who: Who, pool: str) -> int:
    return max(getattr(who, f"most_{pool}") or 0, getattr(who, pool) or 0)


def holding(who: Who, pool: str, amount: int) -> Who:
    """With so much in a pool, whose size is remembered."""
    most = size(who, pool)
    changes: dict[str, Any] = {pool: amount, f"most_{pool}": None if amount == most else most}
    return replace(who, **changes)


def spending(who: Who, pool: str, amount: int) -> Who:
    """A pool that the table does not count pays for anything."""
    held, title = getattr(who, pool), stats_of(type(who))[pool].title
    if held is None or not whole(amount, title, 0):
        return who
    if amount > held:
        raise RulesError(f"{who.label} needs {amount:,} {title} and has {held:,}.")
    return holding(who, pool, held - amount)


def regaining(who: Who, pool: str, amount: int) -> Who:
    return holding(who, pool, min(getattr(who, pool) + amount, size(who, pool)))


def refilled(who: Who, *pools: str) -> Who:
    for pool in pools:
        if getattr(who, pool) is not None:
            who = holding(who, pool, size(who, pool))
    return who
