"""Exact answers to balance questions. The names in `__all__` are public."""

from aeious.odds.blows import called_shots, damage, does_better, does_worse, grade_matchup
from aeious.odds.distribution import Distribution
from aeious.odds.duels import Duel, Fighter, duel, duel_by_round, duel_rounds
from aeious.odds.exchanges import hits_dealt, hits_in_period, matchups
from aeious.odds.tries import (
    at_least,
    expected_chions,
    expected_tries,
    lowest_level,
    lowest_sc,
    successes,
)

__all__ = [
    "Distribution",
    "Duel",
    "Fighter",
    "at_least",
    "called_shots",
    "damage",
    "does_better",
    "does_worse",
    "duel",
    "duel_by_round",
    "duel_rounds",
    "expected_chions",
    "expected_tries",
    "grade_matchup",
    "hits_dealt",
    "hits_in_period",
    "lowest_level",
    "lowest_sc",
    "matchups",
    "successes",
]
