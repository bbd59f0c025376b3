"""Goal seek on a fight: the value of one dial that gives a side the chance that is wanted."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count as counting
from math import sqrt
from numbers import Real

from aeious.core.errors import RulesError, quoted, whole
from aeious.core.setting import Value
from aeious.core.working import Shown, Summary, count, table_of
from aeious.fights.engine.scene import Combatant
from aeious.fights.forecasting.dials import dial
from aeious.fights.forecasting.estimates import roughly, share_margin, value_in_words
from aeious.fights.forecasting.forecasts import LARGEST_SEED, MOST_FIGHTS
from aeious.fights.forecasting.jobs import InStages
from aeious.fights.forecasting.trials import Arena, Played, Trial
from aeious.settings.ruleset import AS_WRITTEN, Ruleset

_ROUGH_FIGHTS = 300
_NEAR_ENOUGH = 0.005
_USUAL_TRIES = 8
"""In full fights' worth. It only paces the progress."""

Steps = Generator[float, None, None]


@dataclass(frozen=True)
class Found(Shown):
    """The value that comes nearest to the goal."""

    key: str
    title: str
    side: str
    goal: float
    value: Value
    trial: Trial
    """The line-up and the rules, with that value."""
    wins: float
    margin: float
    fights: int
    is_confirmed: bool
    """Whether `wins` is from fresh dice. The search's own flatter the value that they chose."""
    tried: Mapping[Value, float]

    @property
    def is_met(self) -> bool:
        """The search and the fresh dice may each be out by a margin."""
        return self.is_confirmed and abs(self.wins - self.goal) <= sqrt(2) * self.margin

    @property
    def is_in_reach(self) -> bool:
        return self.is_met or min(self.tried.values()) <= self.goal <= max(self.tried.values())

    def summary(self) -> Summary:
        gives = f"gives {self.side} {roughly(self.wins, self.margin)}"
        answer, goal = f"{self.title} at {value_in_words(self.value)} {gives}", self.goal * 100
        fresh = f"in {count(self.fights, 'fight')} with fresh dice"
        if not self.is_confirmed:
            answer = f"So far, {answer}"
        elif self.is_met:
            answer = f"{answer}, confirmed {fresh}"
        elif self.is_in_reach:
            answer = f"{goal:.3g}% falls between two steps. At the nearer, {answer}, {fresh}"
        else:
            answer = f"{goal:.3g}% is out of reach. At the nearest, {answer}, {fresh}"
        tried = ((value_in_words(value), f"{wins:.0%}") for value, wins in self.tried.items())
        return Summary(answer, (), table_of((self.title, "Wins in the search"), tried))


def seek_chance(
    combatants: Sequence[Combatant],
    key: str,
    goal: float = 0.7,
    *,
    side: str | None = None,
    fights: int = 2000,
    seed: int = 0,
    targeting: str = "random",
    rules: Ruleset = AS_WRITTEN,
) -> Found:
    """Finds the setting, stat or number of foes that gives a side this share of the wins."""
    trial = Trial(combatants, rules, targeting)
    return Seeking(trial, key, goal, side=side, fights=fights, arena=Arena(seed)).finish()


def _share(goal: object) -> float:
    if isinstance(goal, bool) or not isinstance(goal, Real) or not 0 <= float(goal) <= 1:
        raise RulesError(f"A goal is from 0 to 1, such as 0.7 for 70%, not {quoted(goal)}.")
    return float(goal)


class Seeking(InStages[Found]):
    """It searches roughly with a few fights, then closely with all, then on fresh dice."""

    def __init__(
        self,
        trial: Trial,
        key: str,
        goal: float = 0.7,
        *,
        side: str | None = None,
        fights: int = 2000,
        arena: Arena | None = None,
    ) -> None:
        self.dial, self._goal, self._side = dial(trial, key), _share(goal), trial.side(side)
        self._fights = whole(fights, "The number of fights", 1, MOST_FIGHTS)
        self._arena, self._rough = arena or Arena(), min(_ROUGH_FIGHTS, self._fights)
        self._arena.ready(trial)
        # A place is a value, or the index of a choice.
        now, choices = self.dial.now, self.dial.choices
        self._now: int = choices.index(now) if choices else self.dial.low if now is None else now
        self._played: dict[int, Played] = {}
        self._shares: dict[int, float] = {}
        self._all_shares: dict[int, float] = {}
        self._effort = 0.0
        self._found: Found | None = None

    def result(self) -> Found | None:
        return self._found

    def stages(self) -> Iterator[float]:
        if self.dial.choices:
            for place in range(len(self.dial.choices)):
                yield from self._try(place, self._fights)
        else:
            yield from self._search(self._now, self.dial.step, self._rough)
            best, shares, self._shares = self._best(), self._shares, {}
            gap = abs(shares[best] - self._goal)
            is_near = gap <= share_margin(shares[best], self._rough)
            if is_near or min(shares.values()) <= self._goal <= max(shares.values()):
                yield from self._search(best, max(1, self.dial.step // 2), self._fights)
            else:
                yield from self._try(best, self._fights)
            yield from self._least_change()
        best = self._best()
        fresh = Played(self._played[best].trial, (self._arena.seed + 1) % (LARGEST_SEED + 1))
        for done in fresh.playing_to(self._fights):
            yield 0.85 + 0.15 * done
        wins = fresh.wins(self._side, self._fights)
        self._found = self._as_found(best, wins, self._fights, is_confirmed=True)

    def _search(self, start: int, step: int, fights: int) -> Steps:
        """Strides out both ways until the goal is passed, and then halves the last stride."""
        yield from self._try(start, fights)
        is_above = self._shares[start] > self._goal
        reached = dict.fromkeys(self._ways(start, is_above), start)
        for stride in (step * 2**power for power in counting()):
            for way, last in list(reached.items()):
                place = min(max(start + way * stride, self.dial.low), self.dial.high)
                if self._is_near_enough():
                    return
                if place == last:
                    del reached[way]
                    continue
                yield from self._try(place, fights)
                if (self._shares[place] > self._goal) != is_above:
                    yield from self._halve(last, place, fights)
                    return
                reached[way] = place
            if not reached:
                return

    def _ways(self, start: int, is_above: bool) -> tuple[int, ...]:
        """Only towards the goal, once some value is known to lie beyond it."""
        beyond = [at for at, share in self._all_shares.items() if (share > self._goal) != is_above]
        if not beyond:
            return 1, -1
        return (1,) if min(beyond, key=lambda at: abs(at - start)) > start else (-1,)

    def _halve(self, near: int, far: int, fights: int) -> Steps:
        while abs(far - near) > 1 and not self._is_near_enough():
            yield from self._try(middle := (near + far) // 2, fights)
            if (self._shares[middle] > self._goal) == (self._shares[near] > self._goal):
                near = middle
            else:
                far = middle

    def _least_change(self) -> Steps:
        """Of values that play alike, as on one row of the chart, the nearest to the present."""
        alike, unlike = self._best(), self._now
        wanted = self._played[alike].between(0, self._rough)
        place = alike + (1 if unlike > alike else -1)
        while abs(alike - unlike) > 1:
            yield from self._play(place, self._rough)
            if self._played[place].between(0, self._rough) == wanted:
                alike = place
            elif abs(place - alike) == 1:
                break
            else:
                unlike = place
            place = (alike + unlike) // 2
        yield from self._try(alike, self._fights)

    def _play(self, place: int, fights: int) -> Steps:
        if place not in self._played:
            self._played[place] = self._arena.played(self.dial.at(self._value(place)))
        for done in self._played[place].playing_to(fights):
            effort = self._effort + done * fights / self._fights
            yield 0.85 * effort / (effort + _USUAL_TRIES / 3)
        self._effort += fights / self._fights

    def _try(self, place: int, fights: int) -> Steps:
        yield from self._play(place, fights)
        self._shares[place] = self._all_shares[place] = self._played[place].wins(self._side, fights)
        best = self._best()
        self._found = self._as_found(best, self._shares[best], fights, is_confirmed=False)

    def _best(self) -> int:
        shares = self._shares
        return min(shares, key=lambda at: (abs(shares[at] - self._goal), abs(at - self._now)))

    def _is_near_enough(self) -> bool:
        return abs(self._shares[self._best()] - self._goal) <= _NEAR_ENOUGH

    def _value(self, place: int) -> Value:
        return self.dial.choices[place] if self.dial.choices else place

    def _as_found(self, place: int, wins: float, fights: int, *, is_confirmed: bool) -> Found:
        return Found(
            key=self.dial.key,
            title=self.dial.title,
            side=self._side,
            goal=self._goal,
            value=self._value(place),
            trial=self._played[place].trial,
            wins=wins,
            margin=share_margin(wins, fights),
            fights=fights,
            is_confirmed=is_confirmed,
            tried={self._value(at): share for at, share in sorted(self._all_shares.items())},
        )
