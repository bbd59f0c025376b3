"""AltReal fights for a forecast, played down the ladder."""

from collections.abc import Iterator, Sequence
from typing import Self

from aeious.altreal.loop import by_starting_iv, iv_caution, ladder, tie_ruling, turn_ivs
from aeious.core.working import Step, Working
from aeious.fights.altreal.fighters import Fighter
from aeious.fights.forecasting.bearers import Bearer, Rolled, rolled_on
from aeious.fights.forecasting.field import Field
from aeious.fights.forecasting.line_up import LineUp, Targeting
from aeious.fights.forecasting.remembered import Remembered
from aeious.fights.forecasting.stances import Stance, Stances
from aeious.fights.forecasting.streams import NEXT_TURN, PRIME, EffectDice, next_round
from aeious.settings import altreal_notes as notes
from aeious.settings.ruleset import Ruleset

Fight = Field[Fighter, Stance]


class Instants(LineUp[Fighter, Stance]):
    unit = "instants"

    def __init__(
        self, fighters: Sequence[Fighter], targeting: Targeting, seed: int, rules: Ruleset
    ) -> None:
        self._fighters, self._rules, self._shared = fighters, rules, Stances(rules)
        listed = [who for who, _ in by_starting_iv(enumerate(one.iv for one in fighters))]
        self._ladders = Remembered[tuple[int, ...], list[tuple[int, int]]](
            lambda ivs: ladder(((who, ivs[who]) for who in listed), rules)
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
        super().__init__(fighters, cast, health, turns, targeting, seed, has_effects=has_effects)
        self._readying = [one.readying for one in fighters]
        self._bleeding = [one.bleeding for one in fighters]
        self._fresh_bleeding = [one.fresh_bleeding for one in fighters]

    def play_round(self, field: Fight, number: int) -> None:
        if number == 1:
            field.readying, field.turn_draws = self._readying[:], field.draws[:]
            field.bleeding, field.fresh_bleeding = self._bleeding[:], self._fresh_bleeding[:]
        if self.has_effects:
            self._instant(field, self._ladders[tuple([one.stance.iv for one in field.bearers])])
            _instant_over(field)
        else:
            self._instant(field, self._ladder)

    def _instant(self, field: Fight, turns: list[tuple[int, int]]) -> None:
        """One loop, since a call for each part of a turn would be much slower.

        A draw's last two digits are the attack roll, and those above them choose the target.
        Turns are counted through the fight, so an extra turn brings the same blows sooner.
        """
        health, foes, bearers, readying = field.health, field.foes, field.bearers, field.readying
        side_of, opponents, caught_out = self.side_of, self.opponents, field.caught_out
        aim, has_effects, dice = self.aim(health), self.has_effects, field.turn_draws
        spent, struck_on = [self._shared.spent[(), ()]] * len(health), [-1] * len(health)
        field.turns += len(turns)
        for iv, who in turns:
            if health[who] <= 0 and struck_on[who] != iv:  # a tie strikes as it falls
                continue
            if caught_out and who in caught_out:
                continue
            dice[who] = draw = dice[who] * NEXT_TURN % PRIME
            actor = bearers[who]
            stance = actor.stance
            if has_effects:
                bearers[who] = actor.after_turn
                if stance.loses_turns:
                    continue
            if readying[who]:
                readying[who] -= 1
                continue
            if (strike := stance.strikes[draw % 100]) is None:
                if has_effects and draw % 100 in stance.fumbles and foes[side_of[who]]:
                    _land(field, actor, who, who, rolled_on(self._shared.fumbles, EffectDice(draw)))
                continue
            if not (standing := foes[side_of[who]]):
                continue
            if aim:
                target = aim(standing)
            else:
                anyone = opponents[side_of[who]]
                target = anyone[draw // 100 % len(anyone)]
                if health[target] <= 0:
                    target = standing[draw // (100 * len(anyone)) % len(standing)]
            if struck_on[target] != iv:
                struck_on[target], spent[target] = iv, spent[target].on_a_later_iv
            guard = bearers[target].stance
            hit = strike[guard.armor]
            if hit.threatens and target not in caught_out:
                for then_spent, step, points in guard.free[spent[target]]:
                    spent[target] = then_spent
                    hit = hit.changed_by[points[draw * step % PRIME % 100]]
                    if not hit.threatens:
                        break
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
        hits = (strike[armor] for strike in stance.strikes if strike is not None)
        return bool(stance.fumbles) or any(hit.threatens for hit in hits)

    def answers(self, asked: Self) -> Iterator[object]:
        yield [self._ladders[ivs] for ivs in list(asked._ladders)]
        for who, theirs in list(asked.cast.stances.items()):
            yield self.cast.stances[who].answers(theirs)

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
            Step(
                "A fighter who is hit tries each free action that they have left. A miss uses none."
            ),
            rules.step("Damage comes from the starter tables, less armor.", note=notes.DAMAGE_SUM),
            Step("A fighter falls at 0 PH or less. Pain and lost MH stop nobody."),
        )
        return tuple(filter(None, steps))


def _instant_over(field: Fight) -> None:
    bleeding, fresh = field.bleeding, field.fresh_bleeding
    field.draws = next_round(field.draws)
    for who in field.standing():
        bearer = field.bearers[who]
        field.hurt(who, bleeding[who] + (bearer.toll(field.draws[who]) if bearer.tolls else 0))
        bleeding[who], fresh[who] = bleeding[who] + fresh[who], 0
        field.bearers[who] = bearer.after_round


def _land(
    field: Fight, actor: Bearer[Fighter, Stance], who: int, target: int, effects: list[Rolled]
) -> None:
    """`actor` is as their turn began, since effects fall before it ends."""
    field.bearers[who] = actor
    for one in effects:
        victim = who if one.on_self else target
        field.suffer(victim, one, acting=victim == who)
    field.bearers[who] = field.bearers[who].after_turn
