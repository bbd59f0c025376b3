"""What the rules say of an AltReal fighter's blows and defences, as tables to look rolls up in."""

from dataclasses import replace
from random import Random

from aeious.altreal.attack import Attack
from aeious.altreal.blow import ATTACK, Blow, Throw, read_throw, table_uses, threatens
from aeious.altreal.chart import ChartRow, Grade
from aeious.altreal.defence import Defence, FreeAction
from aeious.core.dice import ROLLS
from aeious.core.errors import LARGEST
from aeious.fights.altreal.attacking import free_defence
from aeious.fights.altreal.effects import suffering
from aeious.fights.altreal.fighters import Fighter, FreeUse
from aeious.fights.engine.scene import Dice
from aeious.fights.forecasting.bearers import Cast, Harm, Rolled, rolled_on
from aeious.fights.forecasting.remembered import Remembered
from aeious.fights.forecasting.streams import ROLL_PLACES, EffectDice
from aeious.outcomes import Dealt, total
from aeious.settings.fight_content import FUMBLE
from aeious.settings.ruleset import Ruleset

_THIS_IV, _EARLIER_IV = 0, 1
_PLACES = dict(zip(FreeAction, ROLL_PLACES[1:], strict=True))

Spent = tuple[FreeAction, ...]
Free = tuple[FreeAction, int, list[int]]
"""A free action, the place of its roll in the attacker's draw, and its points by roll."""


class Stances:
    """Those of one line-up, and the tables that they share."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.cast = Cast[Fighter, Stance](
            lambda who: Stance(who, self), self._harm, Fighter.game, rules
        )
        self.fumbles = self.cast.tables[FUMBLE]
        self.strikes = Remembered(self._strikes)
        self.hits = Remembered(self._hits)
        self.free = Remembered(self._free)

    def _strikes(self, sc: int) -> tuple[list[tuple[Grade, int] | None], set[int]]:
        throws = _throws(ATTACK, Attack(sc, 0).row(self.rules), self.rules)
        fumbles = {place for place, one in enumerate(throws) if one.fumbled and self.fumbles}
        return [(one.grade, one.points) if one.grade else None for one in throws], fumbles

    def _hits(self, attack: Attack) -> "Remembered[tuple[Grade, int, int], Hit]":
        row = attack.row(self.rules)

        def hit(found: tuple[Grade, int, int]) -> Hit:
            grade, points, armor = found
            strike = Throw(ATTACK, ROLLS[0], grade, fumbled=False, points=points)
            return Hit(Blow(attack, Defence(armor=armor), row, {}, strike), grade, self)

        return Remembered(hit)

    def _free(self, defence: Defence) -> list[Free]:
        return [
            (action, _PLACES[action], [one.points for one in _throws(action, row, self.rules)])
            for action, row in defence.free_actions(self.rules).items()
        ]

    def _harm(self, dealt: Dealt) -> Harm:
        dummy = Fighter(name="Dummy", ph=LARGEST)
        after, _ = suffering(dummy, [dealt], Dice(random=Random(0)), self.rules)
        condition = next(iter(after.conditions), None)
        return Harm(dummy.ph - after.ph, after.fresh_bleeding, condition=condition)


class Stance:
    def __init__(self, who: Fighter, shared: Stances) -> None:
        self._who, self._shared, rules = who, shared, shared.rules
        now, attack = who.affected(rules), who.striking(rules=rules)
        self.attack = attack
        self.iv, self.armor, self.loses_turns = now.iv, now.armor, bool(who.turn_lost_to(rules))
        self.strikes, self.fumbles = shared.strikes[attack.sc]
        """By roll, the grade and its points, or None for a miss. Then the rolls that fumble."""
        self.hits = shared.hits[replace(attack, sc=0)]
        """By grade, points and the target's armor."""
        self.free = Remembered(self._free)
        """By what was spent earlier in this instant, and on this IV."""
        self.has_free_actions = bool(self.free[(), ()])

    def _free(self, spent: tuple[Spent, Spent]) -> list[Free]:
        earlier, now = spent
        used = [FreeUse(action, _EARLIER_IV) for action in earlier]
        used += [FreeUse(action, _THIS_IV) for action in now]
        who = replace(self._who, free_used=tuple(used))
        return self._shared.free[free_defence(who, _THIS_IV, self._shared.rules)]


class Hit:
    """An attack that has succeeded, as the free actions so far leave it."""

    def __init__(self, blow: Blow, grade: Grade, shared: Stances) -> None:
        self._blow, self._grade, attack, rules = blow, grade, blow.attack, shared.rules
        self.damage, self.threatens = blow.damage, threatens(blow, rules)
        uses = table_uses(blow, rules)
        self._tables = [rows for use in uses for rows in shared.cast.tables[use]]
        self._effects = shared.cast.rollers(attack.effects)
        self.has_effects = blow.lands and bool(attack.dice or self._effects or self._tables)
        self._damage_under = Remembered(self._damage)

    def rolled(self, draw: int) -> tuple[int, list[Rolled]]:
        """The damage, and every effect."""
        dice, weapon = EffectDice(draw), self._blow.attack.dice
        shown = total("", weapon, dice.roll) if weapon else 0
        effects = [one(dice) for one in self._effects] + rolled_on(self._tables, dice)
        return self._damage_under[shown, *[one for one in effects if one.on_the_blow]], effects

    def _damage(self, rolls: tuple[int, *tuple[Rolled, ...]]) -> int:
        shown, *changes = rolls
        blow, dealt = self._blow, [one.dealt for one in changes]
        return blow.attack.damage(self._grade, blow.percent, blow.defence.armor, shown, dealt)


def _throws(name: str, row: ChartRow, rules: Ruleset) -> list[Throw]:
    return [read_throw(name, roll, row, rules) for roll in ROLLS]
