"""What conditions do to a combatant, how they stack and when they end. No Scene is needed."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from aeious.core.dice import Amount
from aeious.core.errors import LARGEST, RulesError, known, quoted
from aeious.core.stats import stats_of
from aeious.core.working import Step
from aeious.fights.engine.active_conditions import COUNTED, ActiveCondition
from aeious.fights.engine.scene import Combatant, Who
from aeious.outcomes import Carried, Dealt, carrying, house_rule
from aeious.settings.effects import ON_THE_BLOW, ROUND, Does, Duration, Effect, Unit
from aeious.settings.fight_content import NamedCondition
from aeious.settings.ruleset import Ruleset

EACH_ROUND = (Does.BLEED, Does.PAIN, Does.DRAIN)
_LONGEST_SOURCE = 40


def borne(who: Combatant, rules: Ruleset) -> tuple[Carried, ...]:
    """Every lasting effect on them: their conditions', and their armor's."""
    own = (one for held in who.conditions for one in carrying(held.name, held.effects))
    return (*own, *who.worn(rules))


def check_modifier(who: Combatant, rules: Ruleset) -> int:
    """On every check that they roll. `affected` leaves it out."""
    return _sum(borne(who, rules), Does.CHECKS)


def lost_each_round(who: Combatant, rules: Ruleset) -> int:
    """Slots in AEIOUS. In AltReal, any number means every turn."""
    return sum(one.effect.amount.plus for one in borne(who, rules) if one.effect.does is Does.LOSE)


def affected(who: Who, rules: Ruleset) -> Who:
    """Their stats with every lasting effect applied. It is for reading, and never for keeping."""
    stats, effects = stats_of(type(who)), borne(who, rules)
    changed: dict[str, Any] = {}
    for name in {one.effect.name for one in effects if one.effect.does is Does.STAT}:
        if (base := getattr(who, name, None)) is not None:  # a blank stat stays blank
            now = base + _sum(effects, Does.STAT, name)
            changed[name] = min(max(now, stats[name].low), stats[name].high)
    return replace(who, **changed) if changed else who


def on_blows(who: Combatant, rules: Ruleset) -> tuple[Carried, ...]:
    """What they bear that changes the damage that they deal."""
    return tuple(one for one in borne(who, rules) if one.effect.does in ON_THE_BLOW)


def round_tolls(who: Combatant, rules: Ruleset) -> tuple[Carried, ...]:
    """What the end of this instant or period takes from them."""
    due = tuple(one for one in who.conditions if not one.fresh or one.unit is Unit.TURN)
    return tuple(
        replace(one, roller=f"{who.label}'s {one.source}")
        for one in borne(replace(who, conditions=due), rules)
        if one.effect.does in EACH_ROUND
    )


def round_effects(who: Combatant, rules: Ruleset) -> tuple[str, ...]:
    """In words, what they bear that only a whole fight shows, for an exact answer to name."""
    told = [
        f"{who.label}'s {one.source} ({one.effect.in_words(ROUND[who.game])})"
        for one in borne(who, rules)
        if one.effect.does in (*EACH_ROUND, Does.LOSE) or one.effect.name == "iv"
    ]
    ending = (
        f"the end of {who.label}'s {one.name}" for one in who.conditions if one.unit in COUNTED
    )
    return (*told, *ending)


def active(named: NamedCondition, rules: Ruleset, lasts: Duration | None = None) -> ActiveCondition:
    """For its usual time, unless `lasts` gives another."""
    effects = rules.unfolded(named.game, named.effects)
    return _holding(named.name, named.game, effects, lasts or named.duration)


def left_by(dealt: Dealt, game: str, rules: Ruleset) -> ActiveCondition:
    """The condition that an effect leaves. One with no name is called after what it does."""
    effect = dealt.effect
    if effect.does is Does.CONDITION:
        return active(rules.condition(game, effect.name), rules, effect.duration)
    lasts = Duration(Unit.TURN, dealt.amount) if effect.does is Does.LOSE else effect.duration
    bare = replace(effect, amount=Amount(dealt.amount), duration=None, on_self=False)
    does = "lost turns" if effect.does is Does.LOSE else bare.in_words()
    source = dealt.source.rstrip(".!?")
    if len(source) > _LONGEST_SOURCE:
        source = f"{source[:_LONGEST_SOURCE].rstrip()}…"
    left = _holding(f"{source}: {does}", game, [bare], lasts or Duration())
    return replace(left, names_its_source=True)


def with_condition(
    who: Who, new: ActiveCondition, rules: Ruleset, *, begun: bool = False, acting: bool = False
) -> Who:
    """The same one again does not stack, and keeps the longer time.

    `begun` is whether the instant or period has, and `acting` whether their own turn is under way.
    """
    new = replace(new, fresh=acting if new.unit is Unit.TURN else begun)
    old = next((one for one in who.conditions if one.is_called(new.name)), None)
    if old is None:
        return replace(who, conditions=(*who.conditions, new))
    turns = max(1, who.turns_a_round(rules))
    if _length(new, turns) <= _length(old, turns):
        return who
    if new.fresh and not old.fresh:  # Renewing a poison must not spare them this round's harm.
        new = replace(new, fresh=False, left=new.left + (new.unit in COUNTED))
    return _swapping(who, old, new)


def condition_on(who: Combatant, name: str) -> ActiveCondition:
    if not who.conditions:
        raise RulesError(f"{who.label} has no condition, so none is called {quoted(name)}.")
    by_name = {one.name: one for one in who.conditions}
    exact = next((one.name for one in who.conditions if one.is_called(name)), name)
    return by_name[known(exact, by_name, f"condition on {who.label} called")]


def without_condition(who: Who, name: str) -> Who:
    gone = condition_on(who, name)
    return replace(who, conditions=tuple(one for one in who.conditions if one is not gone))


def with_time(who: Who, name: str, lasts: Duration) -> Who:
    """Longer or shorter. In the same unit, what is under way counts as it did before."""
    old = condition_on(who, name)
    fresh = old.fresh and lasts.unit is not Unit.TURN
    return _swapping(who, old, replace(old, unit=lasts.unit, left=lasts.count, fresh=fresh))


def turn_ended(who: Who) -> Who:
    """One of their own, whether it was taken, held, spent on defence or lost."""
    return _counted(who, {Unit.TURN})


def round_ended(who: Who) -> Who:
    """An instant or a period. Take its `round_tolls` first."""
    return _counted(who, set(Unit) - {Unit.TURN})


def endings(before: Combatant, after: Combatant) -> list[Step]:
    names = {one.name for one in after.conditions}
    return [house_rule(ending(one, after)) for one in before.conditions if one.name not in names]


def ending(gone: ActiveCondition, who: Combatant) -> str:
    name = f"“{gone.name}”" if gone.names_its_source else gone.name
    return f"{name} ends for {who.label}."


def influences(who: Combatant, rules: Ruleset, *stats: str, rolls: bool = True) -> list[Step]:
    """A step for each lasting effect on these stats, and on their checks if they roll one."""
    return [
        house_rule(f"{who.label} has {one.source}{_unless_named(one, ROUND[who.game])}.")
        for one in borne(who, rules)
        if (rolls and one.effect.does is Does.CHECKS)
        or (one.effect.does is Does.STAT and one.effect.name in stats)
    ]


def _unless_named(one: Carried, each: str) -> str:
    does = one.effect.in_words(each)
    return "" if one.source.endswith(does) else f": {does}"


def _sum(effects: Iterable[Carried], does: Does, name: str = "") -> int:
    wanted = (one.effect for one in effects if one.effect.does is does)
    return sum(effect.amount.plus for effect in wanted if effect.name == name)


def _holding(name: str, game: str, effects: Iterable[Effect], lasts: Duration) -> ActiveCondition:
    return ActiveCondition(name, game, tuple(map(str, effects)), lasts.unit, lasts.count)


def _length(one: ActiveCondition, turns_a_round: int) -> int:
    """In the bearer's turns, so that any two can be compared."""
    if one.unit not in COUNTED:
        return LARGEST + (one.unit is Unit.REMOVED)
    return (one.left + one.fresh) * (1 if one.unit is Unit.TURN else turns_a_round)


def _swapping(who: Who, old: ActiveCondition, new: ActiveCondition) -> Who:
    return replace(who, conditions=tuple(new if one is old else one for one in who.conditions))


def _counted(who: Who, units: set[Unit]) -> Who:
    kept = []
    for one in who.conditions:
        if one.unit in units and one.fresh:
            kept.append(replace(one, fresh=False))
        elif one.unit not in units or one.unit not in COUNTED:
            kept.append(one)
        elif one.left > 1:
            kept.append(replace(one, left=one.left - 1))
    return replace(who, conditions=tuple(kept)) if who.conditions else who
