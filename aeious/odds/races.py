"""A duel as a race between two sides' hits.

What one side suffers never changes what it deals. So each side reduces to how many hits it needs,
which is far smaller than a table of both healths. Chances are kept as whole weights and divided
once, since reducing a Fraction is slow.
"""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise


class Side:
    """One fighter's attacks against the other's health, in the smallest whole weights."""

    def __init__(self, damage: Mapping[int, int | Fraction], health: int) -> None:
        weights = {amount: int(weight) for amount, weight in damage.items() if weight}
        hits = {amount: weight for amount, weight in weights.items() if amount}
        self.hit, self.total = Fraction(
            sum(hits.values()), sum(weights.values())
        ).as_integer_ratio()
        self.miss = self.total - self.hit
        common = math.gcd(*hits.values()) or 1
        self.hit_total = sum(hits.values()) // common or 1
        self.step = self.total * self.hit_total
        # Damage that always comes in fives may as well come in ones.
        unit = math.gcd(*hits) or 1
        self.health = -(-health // unit)
        self.wounds = sorted((a // unit, w // common) for a, w in hits.items() if a < health)
        self.most_hits = -(-self.health // self.wounds[0][0]) if self.wounds else 1

    @cached_property
    def survival(self) -> list[int]:
        """The victim's chance to outlive 0, 1, 2... hits, the nth over hit_total to the n."""
        # The ways to have taken each amount of damage, from the least possible by now.
        alive, taken = [], [1]
        least = self.wounds[0][0] if self.wounds else self.health
        for room in range(self.health - least, -least, -least):
            alive.append(sum(taken))
            following = [0] * min(room, len(taken) + self.wounds[-1][0]) if room > 0 else []
            for amount, ways in self.wounds:
                reached = slice(amount - least, amount - least + len(taken))
                pairs = zip(following[reached], taken, strict=False)
                following[reached] = [so_far + ways * weight for so_far, weight in pairs]
            taken = following
        return alive

    def standing(self) -> Callable[[int], float]:
        """The victim's chance to outlive any number of attacks."""
        alive = [ways / self.hit_total**hits for hits, ways in enumerate(self.survival)]

        def after(attacks: int) -> float:
            if not self.hit or (attacks < len(alive) and alive[attacks] == 1):
                return 1.0
            if not self.miss:
                return alive[attacks] if attacks < len(alive) else 0.0
            # The binomial chance of each number of hits, in logarithms lest it underflow.
            chance, total = attacks * math.log1p(-self.hit / self.total), 0.0
            for hits, lives in enumerate(alive[: attacks + 1]):
                if hits:
                    chance += math.log((attacks - hits + 1) * self.hit / (hits * self.miss))
                total += lives * math.exp(chance)
            return total

        return after

    def survival_by_round(self, rounds: int) -> list[int]:
        """The victim's chance to outlive 0, 1, 2... attacks, the nth over step to the n."""
        alive, standing = self.survival, []
        for _ in range(rounds + 1):
            standing.append(alive[0])
            alive = [
                self.miss * self.hit_total * same + self.hit * worse
                for same, worse in pairwise([*alive[: rounds + 1], 0])
            ]
        return standing


class Race:
    """We strike first. A round in which both miss changes nothing, so only the others count.

    Say that in those only we hit with chance a, only they with b, and both with c. The chance of
    passing through n hits dealt and m taken is then the sum, over k, of
    C(n, k) a**(n - k) × C(m, k) b**(m - k) × (ab + c)**k. So each side is summed by itself.
    """

    def __init__(self, ours: Side, theirs: Side) -> None:
        self._ours, self._theirs = ours, theirs
        self._somebody_hits = ours.total * theirs.total - ours.miss * theirs.miss
        self._terms = min(len(ours.survival), len(theirs.survival))
        self._their_sums, self._their_scale = self._sums(theirs.survival, theirs, ours)

    def expected(self, worth: list[int]) -> Fraction:
        """The sum of worth[n] / hit_total**n × the chance that we live to land our hit n + 1."""
        ours, theirs = self._ours, self._theirs
        our_sums, our_scale = self._sums(worth, ours, theirs)
        total, each_term = 0, ours.hit * theirs.hit * ours.total * theirs.total
        for our_sum, their_sum in zip(reversed(our_sums), reversed(self._their_sums), strict=True):
            total = total * each_term + our_sum * their_sum
        we_hit = ours.hit * theirs.total
        return Fraction(total * we_hit, self._somebody_hits * our_scale * self._their_scale)

    def _sums(self, worth: list[int], side: Side, other: Side) -> tuple[list[int], int]:
        """For each k, the sum over n of worth[n] C(n, k) alone**(n - k), and their denominator."""
        alone, each_hit = side.hit * other.miss, self._somebody_hits * side.hit_total
        last = len(worth) - 1
        if not alone:
            return [worth[k] * each_hit ** (last - k) for k in range(self._terms)], each_hit**last
        column, scale = [], alone**last
        for value in reversed(worth):
            column.append(value * scale)
            scale = scale * each_hit // alone
        sums, power = [], 1
        for _ in range(self._terms):  # as in Pascal's triangle, each running total raises k by one
            column = list(accumulate(column))
            sums.append(column.pop() // power)
            power *= alone
        return sums, each_hit**last
