"""What an effect does to an AEIOUS character. Each is applied here, and nowhere else."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from aeious.core.working import Step, count
from aeious.fights.aeious.characters import Character, Period
from aeious.fights.engine import conditions
from aeious.fights.engine.pools import holding
from aeious.fights.engine.scene import Dice
from aeious.outcomes import (
    Dealt,
    beside_the_blow,
    damage_under,
    dealing,
    effect_step,
    on_the_blow,
)
from aeious.settings.effects import TITLES, Does
from aeious.settings.ruleset import Ruleset

Suffered = tuple[Character, list[Step]]


def suffering(
    who: Character, dealt: Iterable[Dealt], rules: Ruleset, *, begun: bool = True
) -> Suffered:
    """All but a blow's damage. `begun` is whether the period has."""
    steps = []
    for one in beside_the_blow(dealt):
        if one.effect.does is Does.DRAIN:
            who, outcome = _losing(who, one.effect.name, one.amount)
        elif one.effect.does is Does.LOSE:
            who = replace(who, spent=who.spent + min(one.amount, who.slots_left))
            outcome = f"{who.label} has {count(who.slots_left, 'slot')} left."
        else:
            new = conditions.left_by(one, who.game, rules)
            who = conditions.with_condition(who, new, rules, begun=begun)
            outcome = f"It applies to {who.label}."
        steps.append(effect_step(one, outcome))
    return who, steps


def struck_by(who: Character, dealt: Sequence[Dealt]) -> Suffered:
    """The damage of a power, or of a row rolled by hand, which is a blow of no Hits."""
    if not (changes := on_the_blow(dealt)):
        return who, []
    who, outcome = _losing(who, "hits", damage_under(0, changes))
    return who, [*map(effect_step, changes[:-1]), effect_step(changes[-1], outcome)]


def action_lands(
    scene: Period, actor: int, target: int, dealt: Sequence[Dealt], *, begun: bool = True
) -> tuple[Period, list[Step]]:
    """An action's effects fall on its target, or on its actor if they are on self."""
    steps: list[Step] = []
    for one in dealt:
        who = scene[actor if one.effect.on_self else target]
        who, told = suffering(who, [one], scene.rules, begun=begun)
        scene, steps = scene.having(who), [*steps, *told]
    return scene, steps


def period_over(who: Character, dice: Dice, rules: Ruleset) -> Suffered:
    """Their conditions take their toll and count the period, and their slots return."""
    steps = []
    tolls = conditions.round_tolls(who, rules) if who.standing else ()
    for one in dealing(tolls, dice.of(who).throw):
        who, outcome = _losing(who, one.effect.name or "hits", one.amount)
        steps.append(effect_step(one, outcome))
    if who.standing and not who.spent and not who.slots_left:
        who = conditions.turn_ended(who)  # A period with no slot in it is one lost turn.
    return replace(conditions.round_ended(who), spent=0, turn=()), steps


def who_is_out(before: Period, after: Period) -> str:
    """Sentences to end a log's line, each with a space before it."""
    pairs = zip(before.combatants, after.combatants, strict=True)
    return "".join(f" {now.label} is out." for was, now in pairs if was.standing > now.standing)


def _losing(who: Character, pool: str, amount: int) -> tuple[Character, str]:
    held, title = who.hits_left if pool == "hits" else getattr(who, pool), TITLES[pool]
    if held is None:
        return who, f"Nobody is counting {who.label}'s {title}."
    left = max(0, held - amount)
    if pool == "hits":
        full, who = who.hits, replace(who, hits_taken=who.hits_taken + held - left)
    else:
        full, who = who.full(pool), holding(who, pool, left)
    return who, f"{who.label} has {left:,} of {full:,} {title} left."
