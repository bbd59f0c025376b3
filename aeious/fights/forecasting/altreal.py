"""AltReal fights for a forecast, played down the ladder."""

from collections.abc import Iterator, Sequence
from typing import Self

from aeious.altreal.loop import iv_caution, ladder, tie_ruling, turn_ivs
from aeious.core.working import Step, Working
from aeious.fights.altreal.fighters import Fighter
from aeious.fights.forecasting.bearers import Bearer, Rolled, rolled_on
from aeious.fights.forecasting.field import Field
from aeious.fights.forecasting.line_up import LineUp, Targeting
from aeious.fights.forecasting.remembered import Remembered
from aeious.fights.forecasting.stances import Spent, Stance, Stances
from aeious.fights.forecasting.streams import AIM_PLACE, PRIME, STEP, EffectDice, Streams
from aeious.settings import altreal_notes as notes
from aeious.settings.ruleset import Ruleset

Fight = Field[Fighter, Stance]


class Instants(LineUp[Fighter, Stance]):
    unit = "instants"

    def __init__(
        self, fighters: Sequence[Fighter], targeting: Targeting, seed: int, rules: Ruleset
    ) -> None:
        self._fighters, self._rules, self._shared = fighters, rules, Stances(rules)
        self._ladders = Remembered[tuple[int, ...], list[tuple[int, int]]](
            lambda ivs: ladder(enumerate(ivs), rules)
        )
        self._ladder = self._ladders[tuple(one.affected(rules).iv for one in fighters)]
        cast, attacks = self._shared.cast, (one.striking(rules=rules) for one in fighters)
        has_effects = (
            cast.has_effects(fighters)
            or any(one.total_bleeding for one in fighters)
            or any(one.effects for one in attacks)
        )
        health = [one.ph if one.standing else 0 for one in fighters]
        turns = len(self._ladder)
        super().__init__(fighters, cast, health, turns, targeting, has_effects=has_effects)
        self._readying = [one.readying for one in fighters]
        self._turn_dice = Streams(seed, self.labels, "turns")
        self._toll_dice = Streams(seed, self.labels, "tolls")

    def rounds(self, field: Fight) -> Iterator[None]:
        dice, readying = self._turn_dice.next_fight(), self._readying[:]
        if not self.has_effects:
            return self._without_effects(field, dice, readying)
        field.bleeding = [one.bleeding for one in self._fighters]
        field.fresh_bleeding = [one.fresh_bleeding for one in self._fighters]
        return self._with_effects(field, dice, self._toll_dice.next_fight(), readying)

    def _without_effects(
        self, field: Fight, dice: list[int], readying: list[int]
    ) -> Iterator[None]:
        while True:
            self._instant(field, self._ladder, dice, readying)
            yield

    def _with_effects(
        self, field: Fight, dice: list[int], tolls: list[int], readying: list[int]
    ) -> Iterator[None]:
        bearers, bleeding, fresh = field.bearers, field.bleeding, field.fresh_bleeding
        while True:
            turns = self._ladders[tuple([one.stance.iv for one in bearers])]
            self._instant(field, turns, dice, readying)
            tolls = [draw * STEP % PRIME for draw in tolls]
            for who in field.standing():
                bearer = bearers[who]
                field.hurt(who, bleeding[who] + (bearer.toll(tolls[who]) if bearer.tolls else 0))
                bleeding[who], fresh[who] = bleeding[who] + fresh[who], 0
                bearers[who] = bearer.after_round
            yield

    def _instant(
        self, field: Fight, turns: list[tuple[int, int]], dice: list[int], readying: list[int]
    ) -> None:
        health, foes, bearers = field.health, field.foes, field.bearers
        side_of, opponents, caught_out = self.side_of, self.opponents, field.caught_out
        earlier: list[Spent] = [()] * len(health)
        has_effects = self.has_effects
        aim, now, struck_on = self.aim(health), earlier[:], [-1] * len(health)
        for iv, who in turns:
            if health[who] <= 0 and struck_on[who] != iv:  # a tie strikes as it falls
                continue
            if caught_out and who in caught_out:
                continue
            dice[who] = draw = dice[who] * STEP % PRIME
            actor = bearers[who]
            stance = actor.stance
            if has_effects:
                bearers[who] = actor.after_turn
                if stance.loses_turns:
                    continue
            if readying[who]:
                readying[who] -= 1
                continue
            if not (strike := stance.strikes[roll := draw % 100]):
                if has_effects and roll in stance.fumbles and foes[side_of[who]]:
                    _land(field, actor, who, who, rolled_on(self._shared.fumbles, EffectDice(draw)))
                continue
            if not (standing := foes[side_of[who]]):
                continue
            if aim:
                target = aim(standing)
            else:
                anyone = opponents[side_of[who]]
                target = anyone[draw // AIM_PLACE % len(anyone)]
                if health[target] <= 0:
                    target = standing[draw // AIM_PLACE // len(anyone) % len(standing)]
            if struck_on[target] != iv:
                struck_on[target] = iv
                if now[target]:
                    earlier[target] += now[target]
                    now[target] = ()
            (grade, points), guard = strike, bearers[target].stance
            hit = stance.hits[grade, points, guard.armor]
            if guard.has_free_actions and target not in caught_out:
                for action, place, change in guard.free[earlier[target], now[target]]:
                    if not hit.threatens:
                        break
                    now[target] += (action,)
                    points += change[draw // place % 100]
                    hit = stance.hits[grade, points, guard.armor]
            if hit.has_effects:
                damage, effects = hit.rolled(draw)
                field.hurt(target, damage)
                _land(field, actor, who, target, effects)
            else:
                health[target] = left = health[target] - hit.damage
                if left <= 0:
                    field.fell(target)

    def can_hurt(self, field: Fight, who: int, target: int) -> bool:
        stance, armor = field.bearers[who].stance, field.bearers[target].stance.armor
        if stance.loses_turns or not turn_ivs(stance.iv, rules=self._rules):
            return False
        hits = (stance.hits[*strike, armor] for strike in stance.strikes if strike)
        return bool(stance.fumbles) or any(hit.threatens for hit in hits)

    def answers(self, asked: Self) -> Iterator[object]:
        yield [self._ladders[ivs] for ivs in list(asked._ladders)]
        for who, theirs in list(asked.cast.stances.items()):
            own = self.cast.stances[who]
            yield own.attack, own.strikes, own.fumbles, [own.free[at] for at in list(theirs.free)]

    def assumptions(self) -> Working:
        rules = self._rules
        cautions = (iv_caution(one.label, one.affected(rules).iv, rules) for one in self._fighters)
        steps = (
            Step(
                "Everyone attacks on each of their turns, once the weapon in hand is ready. "
                "Nobody holds, evades, aids, calls a shot, or uses a skill or a spell."
            ),
            *cautions,
            tie_ruling(self._ladder, rules),
            Step("Every free action on hand is tried against a hit. A miss spends none."),
            rules.step("Damage comes from the starter tables, less armor.", note=notes.DAMAGE_SUM),
            Step("A fighter falls at 0 PH or less. Pain and lost MH stop nobody."),
        )
        return tuple(filter(None, steps))


def _land(
    field: Fight, actor: Bearer[Fighter, Stance], who: int, target: int, effects: list[Rolled]
) -> None:
    """`actor` is as their turn began, since effects fall before it ends."""
    field.bearers[who] = actor
    for one in effects:
        victim = who if one.on_self else target
        field.suffer(victim, one, acting=victim == who)
    field.bearers[who] = field.bearers[who].after_turn
