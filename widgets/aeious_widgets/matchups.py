"""A sample fight in each game, before and after some house rules. The fighters are our own."""

from collections.abc import Callable
from functools import lru_cache

from markupsafe import Markup

from aeious import AS_WRITTEN, Label, RulesError, Ruleset, exchange, odds
from aeious.altreal import Attack, Defence
from aeious.working import decimal, percent
from aeious_widgets.live.markup import Content, join
from aeious_widgets.views import badge, table


def aeious_matchup(rules: Ruleset) -> Markup:
    caption = (
        "A sample matchup: Ana (offence 130) and a titan (offence 2,000) each attack six times. "
        "Their target has defence 45, dodge 55 and three slots."
    )
    return _compared(caption, _exchanges, rules)


def altreal_matchup(rules: Ruleset) -> Markup:
    caption = (
        "A sample duel: a veteran (SC 120, base damage 12) strikes first at a brute (SC 55, base "
        "damage 22). Each has 50 PH, armor 2 and a Free Dodge at AGL 40."
    )
    return _compared(join(caption, badge(Label.HOUSE_RULE)), _duel, rules)


def _compared(
    caption: Content, figures: Callable[[Ruleset], dict[str, str]], rules: Ruleset
) -> Markup:
    before, after = figures(AS_WRITTEN), figures(rules)
    rows = [[name, before[name], after.get(name, "–")] for name in before]
    return table(caption, ["Result", "Was", "Now"], rows)


@lru_cache(maxsize=2)
def _exchanges(rules: Ruleset) -> dict[str, str]:
    figures = {}
    for name, offence in (("Ana", 130), ("The titan", 2000)):
        blow = exchange(offence, 45, 55, rules=rules)
        figures[f"{name} lands"] = percent(blow.chance)
        figures[f"{name}'s hits in the period"] = decimal(odds.hits_in_period(blow, 6, 3).mean())
    return figures


@lru_cache(maxsize=2)
def _duel(rules: Ruleset) -> dict[str, str]:
    defence = Defence(agility=40, armor=2)
    dealt = [
        odds.damage(attack, defence, rules=rules) for attack in (Attack(120, 12), Attack(55, 22))
    ]
    figures = {
        "The veteran's mean damage": decimal(dealt[0].mean()),
        "The brute's mean damage": decimal(dealt[1].mean()),
    }
    pair = [odds.Fighter(50, damage) for damage in dealt]
    try:
        figures["The veteran wins"] = percent(odds.duel(*pair))
        figures["Mean rounds"] = decimal(odds.duel_rounds(*pair))
    except RulesError:  # under these rules neither can hurt the other
        pass
    return figures
