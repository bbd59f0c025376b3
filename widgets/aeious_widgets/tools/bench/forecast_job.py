"""A forecast and its curve, played a slice at a time so that no slider waits for them."""

from aeious import Ruleset
from aeious.fights import Forecast, Forecasting
from aeious_widgets.tools.bench.forecast_cast import Cast

FIGHTS, FIGHTS_FOR_A_POINT = 2000, 250
MOST_ON_THE_SLIDER = 20
_POINTS = range(1, MOST_ON_THE_SLIDER + 1)
_SLICE, _MOST_WORK_A_FIGHT = 12_000, 500
"""Work is counted in combatants × instants or periods, so that a seed always ends the same."""


class _Run:
    """Long fights are fewer, and their margin says so."""

    def __init__(self, playing: Forecasting, size: int, wanted: int) -> None:
        self._playing, self._size, self._wanted, self.left = playing, size, wanted, wanted

    def go_on(self) -> Forecast:
        if not self._playing.fights:
            self._playing.play(1)
        found = self._playing.result()
        fights = int(_SLICE / (self._size * max(1, found.length))) or 1
        # At first little is known of their length.
        self._playing.play(min(self._wanted - found.fights, fights, 100 * found.fights))
        found = self._playing.result()
        work = self._size * found.length * found.fights
        self.left = self._wanted - found.fights if work < self._wanted * _MOST_WORK_A_FIGHT else 0
        return found


class Job:
    """The chosen number of foes comes first. The curve is kept when only that number changes."""

    forecast: Forecast

    def __init__(self, cast: Cast, targeting: str, seed: int, rules: Ruleset) -> None:
        self.cast, self.targeting, self.seed, self._rules = cast, targeting, seed, rules
        self.number = 0
        self._points: dict[int, Forecast] = {}
        self._begun: dict[int, _Run] = {}

    def ask(self, number: int) -> None:
        if number != self.number:
            main = self._run(number, FIGHTS)
            self.forecast = main.go_on()
            self._main, self.number = main, number

    @property
    def numbers(self) -> list[int]:
        """Where the curve has its points."""
        scale = -(-self.number // MOST_ON_THE_SLIDER)
        return sorted({1, *(min(scale * point, self.cast.room()) for point in _POINTS)})

    @property
    def curve(self) -> dict[int, Forecast]:
        """The points that are done."""
        return {number: self._points[number] for number in self.numbers if number in self._points}

    @property
    def is_provisional(self) -> bool:
        return bool(self._main.left)

    @property
    def unfinished(self) -> bool:
        if not self.number:  # the first number that was asked for was refused
            return False
        return self.is_provisional or len(self.curve) < len(self.numbers)

    def go_on(self) -> None:
        if self._main.left:
            self.forecast = self._main.go_on()
            return
        number = next(number for number in self.numbers if number not in self._points)
        if number not in self._begun:
            self._begun = {number: self._run(number, FIGHTS_FOR_A_POINT)}
        so_far = self._begun[number].go_on()
        if not self._begun[number].left:
            self._points[number] = so_far

    def _run(self, number: int, fights: int) -> _Run:
        everyone = self.cast.combatants(number)
        playing = Forecasting(everyone, seed=self.seed, targeting=self.targeting, rules=self._rules)
        return _Run(playing, len(everyone), fights)
