"""What the rules say of an AltReal fighter's blows and defences, as tables to look rolls up in."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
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
from aeious.fights.forecasting.streams import DEFENCES, EffectDice
from aeious.outcomes import Dealt, total
from aeious.settings.fight_content import FUMBLE
from aeious.settings.ruleset import Ruleset

_THIS_IV, _EARLIER_IV = 0, 1
_STEPS = dict(zip(FreeAction, DEFENCES, strict=True))

Actions = tuple[FreeAction, ...]
Strike = Remembered[int, "Hit"]
"""An attack roll that succeeds, by the target's armor."""


class Spent:
    """Someone's free actions so far in an instant. There is one of each, so it is a quick key."""

    def __init__(self, earlier: Actions, now: Actions, shared: "Stances") -> None:
        self.earlier, self.now = earlier, now
        self.on_a_later_iv: Spent = shared.spent[earlier + now, ()] if now else self


Free = tuple[Spent, int, list[int]]
"""A free action: all that is spent after it, the step to its roll, and its points by roll."""


class Stances:
    """Those of one line-up, and the tables that they share."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.cast = Cast[Fighter, Stance](
            lambda who: Stance(who, self), self._harm, Fighter.game, rules
        )
        self.fumbles = self.cast.tables[FUMBLE]
        self.spent = Remembered[tuple[Actions, Actions], Spent](lambda used: Spent(*used, self))
        self.throws = Remembered(self._throws)
        self.strikes = Remembered(self._strikes)
        self.free = Remembered(self._free)
        self._armored = Remembered[int, Defence](lambda armor: Defence(armor=armor))
        self._hits = Remembered(self._hits_of)

    def _throws(self, rolled: tuple[str, ChartRow]) -> list[Throw]:
        """By roll. Those of one band are alike, so each band is read once."""
        (name, row), throws = rolled, list[Throw]()
        for top in sorted({*row.tops, ROLLS[-1] - len(row.fumbles), ROLLS[-1]}):
            throws += [read_throw(name, top, row, self.rules)] * (top - len(throws))
        return throws

    def attack_throws(self, sc: int) -> list[Throw]:
        return self.throws[ATTACK, Attack(sc, 0).row(self.rules)]

    def _strikes(self, attack: Attack) -> tuple[list[Strike | None], set[int]]:
        throws = self.attack_throws(attack.sc)
        fumbles = {place for place, one in enumerate(throws) if one.fumbled and self.fumbles}
        hits = self._hits[replace(attack, sc=0)]
        return [hits[one.grade, one.points] if one.grade else None for one in throws], fumbles

    def _hits_of(self, attack: Attack) -> Remembered[tuple[Grade, int], Strike]:
        row = attack.row(self.rules)

        def hit(grade: Grade, points: int, armor: int) -> Hit:
            strike = Throw(ATTACK, ROLLS[0], grade, fumbled=False, points=points)
            blow = Blow(attack, self._armored[armor], row, {}, strike)
            return Hit(blow, grade, lambda change: hits[grade, points + change][armor], self)

        hits = Remembered[tuple[Grade, int], Strike](lambda rolled: Strike(partial(hit, *rolled)))
        return hits

    def _free(self, defence: Defence) -> list[tuple[FreeAction, list[int]]]:
        return [
            (action, [one.points for one in self.throws[action, row]])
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
        self.strikes, self.fumbles = shared.strikes[attack]
        """By roll, with None for a miss. Then the rolls that fumble."""
        self.free = Remembered(self._free)
        """The free actions on hand, in the order that they are tried."""

    def answers(self, asked: "Stance") -> object:
        """As plain values, which compare equal with those of another forecast."""
        shared = self._shared
        strikes = [(one.grade, one.points) for one in shared.attack_throws(self.attack.sc)]
        spent = [shared.spent[one.earlier, one.now] for one in asked.free]
        free = [[(step, points) for _, step, points in self.free[one]] for one in spent]
        return self.attack, strikes, self.fumbles, free

    def _free(self, spent: Spent) -> list[Free]:
        used = [FreeUse(action, _EARLIER_IV) for action in spent.earlier]
        used += [FreeUse(action, _THIS_IV) for action in spent.now]
        who, shared, free = replace(self._who, free_used=tuple(used)), self._shared, []
        for action, points in shared.free[free_defence(who, _THIS_IV, shared.rules)]:
            spent = shared.spent[spent.earlier, (*spent.now, action)]
            free.append((spent, _STEPS[action], points))
        return free


class Hit:
    """An attack that has succeeded, as the free actions so far leave it."""

    def __init__(
        self, blow: Blow, grade: Grade, changed_by: Callable[[int], "Hit"], shared: Stances
    ) -> None:
        self.changed_by = Remembered(changed_by)
        """By a free action's points."""
        self._blow, self._grade, attack, rules = blow, grade, blow.attack, shared.rules
        self.damage, self.threatens = blow.damage, threatens(blow, rules)
        uses = table_uses(blow, rules) if shared.cast.has_tables else ()
        self._tables = [rows for use in uses for rows in shared.cast.tables[use]]
        self._effects = shared.cast.rollers(attack.effects)
        self.has_effects = bool(attack.dice or self._effects or self._tables) and blow.lands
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
