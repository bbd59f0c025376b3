"""AEIOUS fights for a forecast, played slot by slot and ended by the starter wounds."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from math import floor, inf

from aeious.combat import exchange
from aeious.core.errors import RulesError
from aeious.core.working import Step, Working
from aeious.fights.aeious.characters import Character
from aeious.fights.forecasting.line_up import Chance, LineUp, Targeting
from aeious.period import ATTACK, DEFEND
from aeious.settings import aeious_notes as notes
from aeious.settings.ruleset import Ruleset

Landing = tuple[float, float]
"""The chance that an attack lands on someone who dodges, and on someone who cannot."""


class Periods(LineUp):
    unit = "periods"

    def __init__(self, everyone: Sequence[Character], targeting: Targeting, rules: Ruleset) -> None:
        if all(one.hits is None for one in everyone):
            raise RulesError(
                "Nobody has Hits, so nobody can fall: AEIOUS as written has no damage. "
                "Give the combatants Hits, from the starter wounds (a House rule)."
            )
        self._everyone, self._rules = everyone, rules
        self._slots = [one.slots for one in everyone]
        self._dealt = [one.hits_dealt for one in everyone]
        health = [inf if one.hits_left is None else one.hits_left for one in everyone]
        super().__init__(everyone, health, {}, sum(self._slots), targeting)
        self._landings: list[list[Landing | None]] = [[None] * len(everyone) for _ in everyone]
        self._exchange = cache(partial(_landing, rules=rules))

    def rounds(self, health: list[float], foes: list[list[int]], chance: Chance) -> Iterator[None]:
        aim, side_of = self.aim(health), self.side_of
        landings, dealt = self._landings, self._dealt
        attacking, defending = ATTACK.slots, DEFEND.slots
        while True:
            slots = self._slots[:]
            able = [who for who, left in enumerate(health) if left > 0]
            able.sort(key=lambda _: chance())
            while able:
                order, able = able, []
                for who in order:
                    if slots[who] <= 0:
                        continue
                    standing = foes[side_of[who]]
                    if not standing:
                        continue
                    able.append(who)
                    slots[who] -= attacking
                    target = aim(standing) if aim else standing[floor(chance() * len(standing))]
                    dodged, lands = landings[who][target] or self._meet(who, target)
                    if slots[target] > 0:
                        slots[target] -= defending
                        lands = dodged
                    if chance() < lands:
                        health[target] = left = health[target] - dealt[who]
                        if left <= 0:
                            slots[target] = 0
                            self.fell(target, foes)
            yield

    def can_hurt(self, who: int, target: int) -> bool:
        counted = self._everyone[target].hits is not None
        if not (counted and self._slots[who] and self._dealt[who]):
            return False
        return any(self._landings[who][target] or self._meet(who, target))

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
            Step("Nobody uses powers or Luck."),
        ]
        if uncounted := [one.label for one in self._everyone if one.hits is None]:
            steps.append(Step(f"With Hits left blank, {', '.join(uncounted)} cannot fall."))
        return tuple(steps)

    def _meet(self, who: int, target: int) -> Landing:
        one, other = self._everyone[who], self._everyone[target]
        landing = self._exchange(one.offence, other.defence, other.dodge, one.minuses)
        self._landings[who][target] = landing
        return landing


def _landing(offence: int, defence: int, dodge: int, minuses: int, rules: Ruleset) -> Landing:
    blow = exchange(offence, defence, dodge, minuses, rules=rules)
    return float(blow.chance), float(blow.attack.chance)
