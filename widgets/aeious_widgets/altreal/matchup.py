"""A sample AltReal duel, before and after some house rules. The fighters are our own."""

from fractions import Fraction
from functools import lru_cache

from markupsafe import Markup

from aeious import AS_WRITTEN, Label, RulesError, Ruleset, odds
from aeious.altreal import Attack, Defence
from aeious.working import decimal, percent
from aeious_widgets.frames.matchup import compared
from aeious_widgets.kit.html_pieces import badge
from aeious_widgets.live.markup import join

_ROUNDS = "Mean rounds"


def altreal_matchup(rules: Ruleset) -> Markup:
    caption = (
        "A sample duel: a veteran (SC 120, base damage 12) strikes first at a brute (SC 55, base "
        "damage 22). Each has 50 PH, armor 2 and a Free Dodge at AGL 40."
    )
    return compared(join(caption, badge(Label.HOUSE_RULE)), _duel, rules)


def duel_length(rules: Ruleset) -> str:
    """How the sample duel's length changes, if it does."""
    before, after = (_duel(each).get(_ROUNDS, "endless") for each in (AS_WRITTEN, rules))
    return f"Rounds in a sample duel: {before} → {after}." if before != after else ""


@lru_cache(maxsize=2)
def _duel(rules: Ruleset) -> dict[str, str]:
    defence = Defence(agility=40, armor=2)
    dealt = [
        odds.damage(attack, defence, rules=rules) for attack in (Attack(120, 12), Attack(55, 22))
    ]
    return _fought(*(odds.Fighter(50, damage) for damage in dealt), *(it.mean() for it in dealt))


@lru_cache(maxsize=4)  # most settings leave the blows as they were
def _fought(veteran: odds.Fighter, brute: odds.Fighter, *means: Fraction) -> dict[str, str]:
    figures = {
        "The veteran's mean damage": decimal(means[0]),
        "The brute's mean damage": decimal(means[1]),
    }
    try:
        figures["The veteran wins"] = percent(odds.duel(veteran, brute))
        figures[_ROUNDS] = decimal(odds.duel_rounds(veteran, brute))
    except RulesError:  # under these rules neither can hurt the other
        pass
    return figures
