"""AEIOUS fights for a forecast, played slot by slot and ended by the starter wounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil, inf
from typing import Self

from aeious.combat import is_critical, is_fumble
from aeious.core.errors import LARGEST, RulesError
from aeious.core.working import Step, Working
from aeious.fights.aeious.attacking import exchange_between
from aeious.fights.aeious.characters import Character
from aeious.fights.aeious.effects import suffering
from aeious.fights.engine.conditions import affected, on_blows
from aeious.fights.forecasting.bearers import Cast, Harm, Rolled, rolled_on
from aeious.fights.forecasting.field import Field
from aeious.fights.forecasting.line_up import MOST_TURNS, LineUp, Targeting
from aeious.fights.forecasting.remembered import Remembered
from aeious.fights.forecasting.streams import NEXT_TURN, PRIME, EffectDice, next_round
from aeious.outcomes import Dealt, damage_under
from aeious.period import ATTACK, DEFEND
from aeious.settings import aeious_notes as notes
from aeious.settings.fight_content import CRITICAL, FUMBLE, HIT, LOCATION
from aeious.settings.ruleset import Ruleset

_ATTACKING, _DEFENDING = ATTACK.slots, DEFEND.slots


class Stance:
    def __init__(self, who: Character, cast: "Cast[Character, Stance]") -> None:
        self.who, self._rules = who, cast.rules
        self.slots = replace(who, spent=0).slots_left
        self.dealt = affected(who, cast.rules).hits_dealt
        self.on_blows = cast.rollers(on_blows(who, cast.rules))
        self.lands_under = Remembered(self._lands_under)
        """By the defender, the draw under which an attack lands: undodged, and then dodged."""
        self.dealt_under = Remembered[tuple[Rolled, ...], int](
            lambda effects: damage_under(self.dealt, [one.dealt for one in effects])
        )

    def _lands_under(self, defender: "Stance") -> tuple[int, int]:
        blow = exchange_between(self.who, defender.who, self._rules, dodges=True)
        return ceil(blow.attack.chance * PRIME), ceil(blow.chance * PRIME)


Fight = Field[Character, Stance]


class Periods(LineUp[Character, Stance]):
    unit = "periods"

    def __init__(
        self, everyone: Sequence[Character], targeting: Targeting, seed: int, rules: Ruleset
    ) -> None:
        if all(one.hits is None for one in everyone):
            raise RulesError(
                "Nobody has Hits, so nobody can fall: AEIOUS as written has no damage. "
                "Give the combatants Hits, from the starter wounds (a House rule)."
            )
        self._everyone, self._rules = everyone, rules
        cast: Cast[Character, Stance] = Cast(
            lambda who: Stance(who, cast), self._harm, Character.game, rules
        )
        self._on_hits = [*cast.tables[LOCATION], *cast.tables[HIT]]
        self._on_criticals = [*self._on_hits, *cast.tables[CRITICAL]]
        self._on_fumbles = cast.tables[FUMBLE]
        health = [inf if one.hits_left is None else one.hits_left for one in everyone]
        turns, has_effects = sum(one.slots_now for one in everyone), cast.has_effects(everyone)
        super().__init__(everyone, cast, health, turns, targeting, seed, has_effects=has_effects)

    def play_round(self, field: Fight, number: int) -> None:
        """The period's draw gives each their place in its order, and their conditions' tolls."""
        if number > 1:
            field.draws = next_round(field.draws)
        field.spent = [0] * len(field.draws)
        for who in field.caught_out:
            field.spent[who] = inf
        self._period(field, sorted(range(len(field.draws)), key=field.draws.__getitem__))
        if self.has_effects:
            _period_over(field)

    def _period(self, field: Fight, order: list[int]) -> None:
        """One loop, since a call for each part of a turn would be much slower.

        One draw settles an attack and its dodge, and the lower the better for the attacker.
        Its remainder chooses the target.
        Turns are counted afresh in each period, so an extra slot leaves the later periods alone.
        """
        health, foes, bearers, spent = field.health, field.foes, field.bearers, field.spent
        side_of, opponents, has_effects = self.side_of, self.opponents, self.has_effects
        aim, able, dice = self.aim(health), order, field.draws[:]
        while able and field.turns < MOST_TURNS:
            attacked = []
            for who in able:
                if health[who] <= 0 or spent[who] >= (stance := bearers[who].stance).slots:
                    continue
                if not (standing := foes[side_of[who]]):
                    continue
                attacked.append(who)
                spent[who] += _ATTACKING
                dice[who] = draw = dice[who] * NEXT_TURN % PRIME
                if aim:
                    target = aim(standing)
                else:
                    anyone = opponents[side_of[who]]
                    target = anyone[draw % len(anyone)]
                    if health[target] <= 0:
                        target = standing[draw // len(anyone) % len(standing)]
                guard = bearers[target].stance
                undodged, lands_under = stance.lands_under[guard]
                if dodging := spent[target] < guard.slots:
                    spent[target] += _DEFENDING
                else:
                    lands_under = undodged
                if has_effects:
                    bearers[who] = bearers[who].after_turn
                    if dodging:
                        bearers[target] = bearers[target].after_turn
                    if draw < lands_under:
                        # Spread over the rolls that hit, since a dodge stops any of them alike.
                        self._with_effects(
                            field, stance, who, target, draw * undodged // lands_under
                        )
                    else:
                        self._with_effects(field, stance, who, None, draw)
                elif draw < lands_under:
                    health[target] = left = health[target] - stance.dealt
                    if left <= 0:
                        field.fell(target)
            field.turns += len(attacked)
            # An effect may have given somebody slots.
            able = order if attacked and has_effects else attacked

    def _with_effects(
        self, field: Fight, stance: Stance, who: int, struck: int | None, draw: int
    ) -> None:
        roll = draw * 100 // PRIME + 1
        if struck is not None:
            dice, tables = (
                EffectDice(draw),
                self._on_criticals if is_critical(roll) else self._on_hits,
            )
            effects = [one(dice) for one in stance.on_blows] + rolled_on(tables, dice)
            field.hurt(struck, stance.dealt_under[*[one for one in effects if one.on_the_blow]])
        elif is_fumble(roll):
            effects = rolled_on(self._on_fumbles, EffectDice(draw))
        else:
            return
        for one in effects:
            victim = who if one.on_self or struck is None else struck
            left = max(0, field.bearers[victim].stance.slots - field.spent[victim])
            field.spent[victim] += min(one.slots, left)
            field.suffer(victim, one, acting=False)

    def _harm(self, dealt: Dealt) -> Harm:
        dummy = Character(name="Dummy", slots=LARGEST, hits=LARGEST)
        after, _ = suffering(dummy, [dealt], self._rules)
        condition = next(iter(after.conditions), None)
        return Harm(after.hits_taken, slots=after.spent, condition=condition)

    def can_hurt(self, field: Fight, who: int, target: int) -> bool:
        stance, guard = field.bearers[who].stance, field.bearers[target].stance
        if not stance.slots:
            return False
        if self._on_criticals or self._on_fumbles:
            return True
        wounds = field.health[target] < inf and (stance.dealt or stance.on_blows)
        return bool(wounds and stance.lands_under[guard][0])

    def answers(self, asked: Self) -> Iterator[object]:
        stances = self.cast.stances
        for who, theirs in list(asked.cast.stances.items()):
            own = stances[who]
            guards = [stances[guard.who] for guard in theirs.lands_under]
            yield own.slots, [own.lands_under[guard] for guard in guards]

    def assumptions(self) -> Working:
        rules = self._rules
        steps = [
            rules.step(
                "Each attack that lands takes Hits, and a character falls at 0.",
                note=notes.STARTER_WOUNDS,
            ),
            rules.step(
                "The GM decides who acts next, so each period here has a new random order. "
                "Everyone attacks once in turn, round and round until the slots are gone.",
                note=notes.WHO_ACTS,
            ),
            Step("A target with a slot left always spends it to dodge."),
            Step("Nobody uses powers, Skills or Luck."),
        ]
        if uncounted := [one.label for one in self._everyone if one.hits is None]:
            steps.append(Step(f"With Hits left blank, {', '.join(uncounted)} cannot fall."))
        return tuple(steps)


def _period_over(field: Fight) -> None:
    for who in field.standing():
        bearer = field.bearers[who]
        if bearer.tolls:
            field.hurt(who, bearer.toll(field.draws[who]))
        if who in field.caught_out or not (field.spent[who] or bearer.stance.slots):
            bearer = bearer.after_turn  # A period with no slot in it is one lost turn.
        field.bearers[who] = bearer.after_round
