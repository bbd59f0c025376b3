"""aeious.odds beside icepool and dyce. A peer's time is that of its fastest way."""

import warnings
from fractions import Fraction
from functools import cache
from itertools import pairwise
from statistics import median
from time import perf_counter

import dyce
import icepool

from aeious import AS_WRITTEN, odds
from aeious.settings.chart import tops
from bench.report import table

ROUNDS = 5
DAMAGE = {0: 10, 5: 3, 8: 3, 10: 3, 12: 3, 15: 3}


def forget():
    """icepool remembers pools from one call to the next, and a slider's next question is new."""
    vars(icepool.evaluator.sum_evaluator).pop("_cache", None)


def successes_ways(tries):
    """The whole distribution of successes at 91%, then the chance of at least nine in ten."""
    wanted = tries * 9 // 10

    def tail(weights):
        return Fraction(sum(w for n, w in weights.items() if n >= wanted), 100**tries)

    def dyce_binomial():
        coin = dyce.H({0: 9, 1: 91})
        return tail(dyce.H({k: coin.exactly_k_times_in_n(1, tries, k) for k in range(tries + 1)}))

    return {
        "aeious": [lambda: tail(odds.successes(tries, Fraction(91, 100)).weights)],
        "icepool": [
            lambda: tail(tries @ icepool.Die({0: 9, 1: 91})),
            lambda: tail(icepool.Die({0: 9, 1: 91}).pool(tries).sum()),
        ],
        "dyce": [lambda: tail(tries @ dyce.H({0: 9, 1: 91})), dyce_binomial],
    }


def grade_ways():
    """All 36 pairs of grades at SC 157 against 39, from the same chart rows."""

    def rolls(sc):
        edges = pairwise((0, *tops(sc, AS_WRITTEN.altreal.chart), 100))
        return {grade: high - low for grade, (low, high) in enumerate(edges)}

    def with_dyce():
        return (dyce.H(rolls(157)) * 6 + dyce.H(rolls(39))).counts()

    return {
        "aeious": [lambda: sorted(odds.grade_matchup(157, 39).weights.values())],
        "icepool": [
            lambda: sorted(
                icepool.tupleize(icepool.Die(rolls(157)), icepool.Die(rolls(39))).quantities()
            ),
            lambda: sorted((icepool.Die(rolls(157)) * 6 + icepool.Die(rolls(39))).quantities()),
        ],
        "dyce": [lambda: sorted(with_dyce())],
    }


def duel_ways(health):
    hits = {amount: weight for amount, weight in DAMAGE.items() if amount}
    hit = Fraction(sum(hits.values()), sum(DAMAGE.values()))

    def race(hits_to_kill):
        """Neither peer has a race, so both get this one, on their own count of hits to kill.

        icepool can solve the duel as one Markov chain, but that takes thousands of times longer.
        """

        @cache
        def wins(ours, theirs):
            if not (ours and theirs):
                return Fraction(not ours)
            struck = hit * wins(ours - 1, theirs - 1) + (1 - hit) * wins(ours - 1, theirs)
            return (hit * struck + (1 - hit) * hit * wins(ours, theirs - 1)) / (1 - (1 - hit) ** 2)

        pairs = [(a, b, p * q) for a, p in hits_to_kill.items() for b, q in hits_to_kill.items()]
        return sum(both * wins(a, b) for a, b, both in pairs)

    def icepool_race():
        needed = icepool.Die(hits).time_to_sum(health, health)
        return race({n: needed.probability(n) for n in needed.outcomes() if needed.quantity(n)})

    def dyce_race():
        wound, total, dead, needed = dyce.H(hits), dyce.H({0: 1}), 0, {}
        for n in range(1, -(-health // min(hits)) + 1):
            total += wound
            now = Fraction(sum(w for amount, w in total.items() if amount >= health), total.total)
            needed[n], dead = now - dead, now
        return race({n: chance for n, chance in needed.items() if chance})

    return {
        "aeious": [lambda: odds.duel(*[odds.Fighter(health, DAMAGE)] * 2)],
        "icepool": [icepool_race],
        "dyce": [dyce_race],
    }


def timed(way, expected):
    times, began = [], perf_counter()
    while len(times) < 3 or (perf_counter() - began < 0.05 and len(times) < 100):
        forget()
        start = perf_counter()
        result = way()
        times.append(perf_counter() - start)
        assert result == expected
    return median(times) * 1000


def in_turns(ways, expected):
    """They take turns, so that a busy moment on the machine does not fall on one alone."""
    fastest = {who: min(them, key=lambda way: timed(way, expected)) for who, them in ways.items()}
    rounds = [{who: timed(way, expected) for who, way in fastest.items()} for _ in range(ROUNDS)]
    return {who: median(times[who] for times in rounds) for who in ways}


def run():
    warnings.simplefilter("ignore")  # dyce warns at every call that its binomial is experimental
    work = [
        ("Successes in 200 checks", successes_ways(200), successes_ways(2000), 10),
        ("Joint grades", grade_ways(), None, 1),
        ("A duel at 50 health", duel_ways(50), duel_ways(500), 10),
    ]
    rows = []
    for name, ways, larger, wanted in work:
        times = in_turns(ways, expected=ways["aeious"][0]())
        lead = min(times["icepool"], times["dyce"]) / times["aeious"]
        grown = "–"
        if larger:
            [way] = larger["aeious"]
            time = timed(way, way())
            grown = f"{time:.1f} ms ({time / times['aeious']:.0f} ×)"
        verdict = f"{wanted} ×: {'yes' if lead >= wanted else '**no**'}"
        rows.append(
            [name, *(f"{t:.3g} ms" for t in times.values()), f"{lead:.1f} ×", verdict, grown]
        )
    table(["Work", "aeious", "icepool", "dyce", "Lead", "Goal met", "At ten times the size"], rows)
