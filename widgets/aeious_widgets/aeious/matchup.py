"""An AEIOUS hero and foe, before and after some house rules."""

from functools import lru_cache, partial

from markupsafe import Markup

from aeious import Ruleset, odds
from aeious.core.working import decimal, percent
from aeious.fights.period import Character
from aeious.odds.exchanges import MOST_SLOTS
from aeious_widgets.tools.bench.matchup import compared, names_apart


def aeious_matchup(hero: Character, foe: Character, rules: Ruleset) -> Markup:
    caption = (
        f"A sample matchup: {hero.name} (offence {hero.offence:,}) and {foe.name} (offence "
        f"{foe.offence:,}). In turn, one spends a whole period attacking and the other defending."
    )
    return compared(caption, partial(_exchanges, hero, foe), rules)


@lru_cache(maxsize=2)
def _exchanges(hero: Character, foe: Character, rules: Ruleset) -> dict[str, str]:
    figures = {}
    for name, one, other in zip(names_apart(hero, foe), (hero, foe), (foe, hero), strict=True):
        [[blow]] = odds.matchups([one], [other], rules=rules)
        hits = odds.hits_in_period(blow, min(one.slots, MOST_SLOTS), other.slots)
        figures[f"{name} lands"] = percent(blow.chance)
        figures[f"{name}'s hits in the period"] = decimal(hits.mean())
    return figures
