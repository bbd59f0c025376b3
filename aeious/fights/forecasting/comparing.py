"""Trials compared with the first of them, fight by fight, on the same dice."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, islice

from aeious.core.errors import RulesError, quoted, whole
from aeious.core.working import Shown, Summary, count, table_of
from aeious.fights.forecasting.estimates import (
    Estimate,
    change_in_words,
    mean_margin,
    share_in_words,
    share_margin,
)
from aeious.fights.forecasting.forecasts import MOST_FIGHTS
from aeious.fights.forecasting.jobs import Job
from aeious.fights.forecasting.trials import Arena, Played, Trial

MOST_TRIALS = 2000


@dataclass(frozen=True)
class Comparison(Shown):
    """One trial, against the first."""

    side: str
    fights: int
    wins: Estimate
    """The side's share of the fights."""
    length: Estimate
    unit: str
    falls: Mapping[str, Estimate]
    """By label. Someone who is not in the first trial has no change."""

    def summary(self) -> Summary:
        chance = f"{self.side} {share_in_words(self.wins)} ({change_in_words(self.wins)})"
        length = f"{self.length.value:.1f} {self.unit} ({change_in_words(self.length, self.unit)})"
        falls = (
            (who, share_in_words(one), change_in_words(one)) for who, one in self.falls.items()
        )
        table = table_of(("Name", "Falls", "Change"), falls)
        return Summary(f"{chance}, in {count(self.fights, 'fight')} of about {length}", (), table)


class Comparisons(Shown, tuple[Comparison, ...]):
    """One for each trial, in their order."""

    def summary(self) -> Summary:
        rows = [
            (str(place), share_in_words(one.wins), change_in_words(one.wins))
            for place, one in enumerate(self, 1)
        ]
        answer = f"{self[0].side}: {', '.join(share for _, share, _ in rows)}"
        return Summary(answer, (), table_of(("Trial", "Wins", "Change from the first"), rows))


def compare(
    trials: Iterable[Trial], *, side: str | None = None, fights: int = 2000, seed: int = 0
) -> Comparisons:
    """Plays each trial on the same dice, and gives how each differs from the first."""
    return Comparing(trials, side=side, fights=fights, arena=Arena(seed)).finish()


class Comparing(Job[Comparisons]):
    """The trials take turns, and a result rests on the fights that all of them have played."""

    def __init__(
        self,
        trials: Iterable[Trial],
        *,
        side: str | None = None,
        fights: int = 2000,
        arena: Arena | None = None,
    ) -> None:
        given = list(islice(trials, MOST_TRIALS + 1)) if isinstance(trials, Iterable) else []
        if not given or not all(isinstance(one, Trial) for one in given):
            raise RulesError(f"A comparison needs a list of Trials, not {quoted(trials)}.")
        if len(given) > MOST_TRIALS:
            raise RulesError(f"A comparison takes {MOST_TRIALS:,} trials at most.")
        if len({one.game for one in given}) > 1:
            raise RulesError("A comparison takes the trials of one game, and these are of both.")
        self.fights = whole(fights, "The number of fights", 1, MOST_FIGHTS)
        self.side, arena = given[0].side(side), arena or Arena()
        first = arena.ready(given[0])
        pairs = {one: Pair(first, arena.played(one), self.side) for one in dict.fromkeys(given)}
        self.pairs, self._distinct = [pairs[one] for one in given], list(pairs.values())
        self._step = min(one.fights_a_step for one in given)
        self._counted, self._turn = 0, 0

    @property
    def progress(self) -> float:
        ahead = self._turn * min(self._step, self.fights - self._counted) / len(self._distinct)
        return (self._counted + ahead) / self.fights

    def go_on(self) -> None:
        stop = min(self.fights, self._counted + self._step)
        self._distinct[self._turn].play_to(stop)
        self._turn = (self._turn + 1) % len(self._distinct)
        if not self._turn:
            for pair in self._distinct:
                pair.count_to(stop)
            self._counted = stop

    def result(self) -> Comparisons | None:
        return Comparisons(one.comparison() for one in self.pairs) if self._counted else None


class Pair:
    """The running sums of one trial against the first."""

    def __init__(self, first: Played, other: Played, side: str) -> None:
        self._first, self._other, self.fights = first, other, 0
        self._first_side, self._side = first.trial.side(side), other.trial.side(side)
        self._same = first.trial == other.trial
        self._wins: Counter[tuple[bool, bool]] = Counter()
        self.swings: list[int] = []
        """By fight, 1 where only this trial won it, and -1 where only the first did."""
        self._lengths: Counter[tuple[int, int]] = Counter()
        self._falls: Counter[str] = Counter()
        self._only_before: Counter[str] = Counter()
        self._only_after: Counter[str] = Counter()

    def play_to(self, stop: int) -> None:
        self._other.between(self.fights, stop)

    def count_to(self, stop: int) -> None:
        before, after = (one.between(self.fights, stop) for one in (self._first, self._other))
        both, first_side, side = list(zip(before, after, strict=True)), self._first_side, self._side
        won = [(old.winner == first_side, new.winner == side) for old, new in both]
        self._wins.update(won)
        self.swings += [new - old for old, new in won]
        self._lengths.update([(old.length, new.length) for old, new in both])
        self._falls.update(chain.from_iterable([new.fallen for new in after]))
        unlike = [(set(old.fallen), set(new.fallen)) for old, new in both if old != new]
        self._only_before.update(chain.from_iterable([old - new for old, new in unlike]))
        self._only_after.update(chain.from_iterable([new - old for old, new in unlike]))
        self.fights = stop

    def wins(self) -> Estimate:
        gained, lost = self._wins[False, True], self._wins[True, False]
        return self._share(self._wins[True, True] + gained, gained, lost)

    def comparison(self) -> Comparison:
        there_before = {one.label for one in self._first.trial.combatants}
        falls = {
            who: self._share(self._falls[who], self._only_after[who], self._only_before[who])
            if who in there_before
            else self._share(self._falls[who], 0, 0, paired=False)
            for who in (one.label for one in self._other.trial.combatants)
        }
        unit = self._first.forecasting.unit
        return Comparison(self._first_side, self.fights, self.wins(), self._length(), unit, falls)

    def _share(self, times: int, gained: int, lost: int, *, paired: bool = True) -> Estimate:
        fights, net = self.fights, gained - lost
        margin = mean_margin(net, gained + lost, fights) if paired and not self._same else 0.0
        share = times / fights
        before = (times - net) / fights
        return Estimate(share, share_margin(share, fights), before, net / fights, margin)

    def _length(self) -> Estimate:
        fights, lengths = self.fights, self._lengths.items()
        total = sum(new * times for (_, new), times in lengths)
        squares = sum(new**2 * times for (_, new), times in lengths)
        net = sum((new - old) * times for (old, new), times in lengths)
        net_squares = sum((new - old) ** 2 * times for (old, new), times in lengths)
        margin = 0.0 if self._same else mean_margin(net, net_squares, fights)
        own = mean_margin(total, squares, fights)
        return Estimate(total / fights, own, (total - net) / fights, net / fights, margin)
