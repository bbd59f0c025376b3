"""An AltReal hero's duel with a foe, before and after some house rules."""

from functools import lru_cache, partial

from markupsafe import Markup

from aeious import AS_WRITTEN, Label, RulesError, Ruleset, odds
from aeious.altreal import Defence
from aeious.core.working import decimal, percent
from aeious.fights.combat import Fighter
from aeious_widgets.kit.html_pieces import badge
from aeious_widgets.live.markup import join
from aeious_widgets.tools.bench.matchup import compared, names_apart

_ROUNDS = "Mean rounds"
_MOST_PH = 200
"""Of both together. A longer duel takes too long to work out at each move of a slider."""


def altreal_matchup(hero: Fighter, foe: Fighter, rules: Ruleset) -> Markup:
    caption = (
        f"A sample duel: {hero.name} (SC {hero.sc:,}, PH {hero.ph:,}) strikes first at {foe.name} "
        f"(SC {foe.sc:,}, PH {foe.ph:,}). Armor and Free Dodges count."
    )
    return compared(join(caption, badge(Label.HOUSE_RULE)), partial(_duel, hero, foe), rules)


def duel_length(hero: Fighter, foe: Fighter, rules: Ruleset) -> str:
    """How the sample duel's length changes, if it does."""
    before, after = (_duel(hero, foe, each).get(_ROUNDS, "endless") for each in (AS_WRITTEN, rules))
    return f"Rounds in a sample duel: {before} → {after}." if before != after else ""


@lru_cache(maxsize=2)
def _duel(hero: Fighter, foe: Fighter, rules: Ruleset) -> dict[str, str]:
    names = names_apart(hero, foe)
    dealt = [
        odds.damage(one.striking(), Defence(agility=other.agility, armor=other.armor), rules=rules)
        for one, other in ((hero, foe), (foe, hero))
    ]
    figures = {
        f"{name}'s mean damage": decimal(damage.mean())
        for name, damage in zip(names, dealt, strict=True)
    }
    if min(hero.ph, foe.ph) < 1 or hero.ph + foe.ph > _MOST_PH:
        return figures
    pair = odds.Fighter(hero.ph, dealt[0]), odds.Fighter(foe.ph, dealt[1])
    return figures | _fought(names[0], *pair)


@lru_cache(maxsize=4)  # most settings leave the blows as they were
def _fought(name: str, hero: odds.Fighter, foe: odds.Fighter) -> dict[str, str]:
    try:
        wins, rounds = odds.duel(hero, foe), odds.duel_rounds(hero, foe)
    except RulesError:  # under these rules neither can hurt the other
        return {}
    return {f"{name} wins": percent(wins), _ROUNDS: decimal(rounds)}
