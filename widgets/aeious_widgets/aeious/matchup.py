"""A sample AEIOUS fight, before and after some house rules. The fighters are our own."""

from functools import lru_cache

from markupsafe import Markup

from aeious import Ruleset, exchange, odds
from aeious.working import decimal, percent
from aeious_widgets.frames.matchup import compared


def aeious_matchup(rules: Ruleset) -> Markup:
    caption = (
        "A sample matchup: Ana (offence 130) and a titan (offence 2,000) each attack six times. "
        "Their target has defence 45, dodge 55 and three slots."
    )
    return compared(caption, _exchanges, rules)


@lru_cache(maxsize=2)
def _exchanges(rules: Ruleset) -> dict[str, str]:
    figures = {}
    for name, offence in (("Ana", 130), ("The titan", 2000)):
        blow = exchange(offence, 45, 55, rules=rules)
        figures[f"{name} lands"] = percent(blow.chance)
        figures[f"{name}'s hits in the period"] = decimal(odds.hits_in_period(blow, 6, 3).mean())
    return figures
