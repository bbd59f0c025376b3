"""AltReal fights for a forecast, played down the ladder."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import floor, inf

from aeious.altreal.defence import Defence
from aeious.altreal.loop import iv_caution, ladder, tie_ruling
from aeious.core.working import Step, Working
from aeious.fights.altreal.fighters import Fighter, as_listed
from aeious.fights.forecasting.free_defences import Guards
from aeious.fights.forecasting.line_up import Chance, LineUp, Targeting
from aeious.settings import altreal_notes as notes
from aeious.settings.ruleset import Ruleset


class Instants(LineUp):
    unit = "instants"

    def __init__(self, fighters: Sequence[Fighter], targeting: Targeting, rules: Ruleset) -> None:
        self._fighters, self._rules = fighters, rules
        listed = as_listed(replace(one, id=place) for place, one in enumerate(fighters))
        self._ladder = ladder(((one.id, one.iv) for one in listed), rules)
        health = [one.ph if one.standing else 0 for one in fighters]
        bleeding = {who: loss for who, one in enumerate(fighters) if (loss := one.total_bleeding)}
        super().__init__(fighters, health, bleeding, len(self._ladder), targeting)

        attacks = list(dict.fromkeys(one.striking() for one in fighters))
        to_hit = [float(attack.row(rules).chance) for attack in attacks]
        kinds = [attacks.index(one.striking()) for one in fighters]
        self._attack_of = {who: kinds[who] for _, who in self._ladder}
        self._turns = [
            (iv, who, to_hit[kinds[who]], kinds[who], self.side_of[who]) for iv, who in self._ladder
        ]
        self._guards = Guards(attacks, rules)
        # Copies of one foe share their tables.
        alike = (replace(one, id=0, namesake=1) for one in fighters)
        self._fresh = [self._guards.of(one, (), ()) for one in alike]
        self._bare = [Defence(armor=one.armor) for one in fighters]
        self._readying = [one.readying for one in fighters]

    def rounds(self, health: list[float], foes: list[list[int]], chance: Chance) -> Iterator[None]:
        aim, readying = self.aim(health), self._readying[:]
        nobody = [-inf] * len(health)
        while True:
            guards, later_guards = self._fresh[:], self._fresh[:]
            struck_on = nobody[:]
            for iv, who, to_hit, attack, side in self._turns:
                if health[who] <= 0 and struck_on[who] != iv:  # a tie strikes as it falls
                    continue
                if readying[who]:
                    readying[who] -= 1
                    continue
                draw = chance()
                if draw >= to_hit:
                    continue
                standing = foes[side]
                if not standing:
                    continue
                target = aim(standing) if aim else standing[floor(chance() * len(standing))]
                guard = guards[target] if struck_on[target] == iv else later_guards[target]
                edges, results = guard.blows[attack] or guard.meet(attack)
                damage, guards[target], later_guards[target] = results[bisect(edges, draw)]
                struck_on[target] = iv
                health[target] = left = health[target] - damage
                if left <= 0:
                    self.fell(target, foes)
            for who, loss in self.bleeding.items():
                if health[who] > 0:
                    health[who] -= loss
                    if health[who] <= 0:
                        self.fell(who, foes)
            yield

    def can_hurt(self, who: int, target: int) -> bool:
        if who not in self._attack_of:
            return False
        _, results = self._guards.odds(self._attack_of[who], self._bare[target])
        return any(damage for damage, _ in results)

    def assumptions(self) -> Working:
        rules = self._rules
        cautions = (iv_caution(one.label, one.iv, rules) for one in self._fighters)
        steps = (
            Step(
                "Everyone attacks on each of their turns, once the weapon in hand is ready. "
                "Nobody holds, evades, aids or calls a shot."
            ),
            *cautions,
            tie_ruling(self._ladder, rules),
            Step("Every free action on hand is tried against a hit. A miss spends none."),
            rules.step("Damage comes from the starter tables, less armor.", note=notes.DAMAGE_SUM),
            Step("A fighter falls at 0 PH or less. Blows cause no pain and no new bleeding."),
        )
        return tuple(filter(None, steps))
