"""The design bench's sums: how sharp paired dice are, and how fast, under Pyodide too."""

from statistics import median, pvariance
from time import process_time

from aeious.fights import Trial, combat, compare, period
from aeious.fights.forecasting.comparing import Comparing
from aeious.fights.forecasting.dials import dial
from aeious.fights.forecasting.trials import Arena
from aeious.settings.ruleset import GAMES
from aeious.table import samples
from bench.forecast import printed_under_pyodide
from bench.report import goal, goals

FIGHTS, VARIANCE_FIGHTS, CROWD_FIGHTS, ROUNDS = 2000, 3000, 300, 3
SMALL = 0.1
"""A larger change decides so many fights that no pairing could meet the goal."""
FIRST_FOE = {"altreal": 1, "aeious": 0}
"""Six samples from here on make a close fight, where a change has most room to show."""
CHANGES = {
    "altreal": [
        ("altreal.damage.b", 135, ""),
        ("Ana.sc", 80, ""),
        ("Cyra.iv", 39, ", a new turn order"),
        ("altreal.highest_iv", 42, ", a new turn order"),
        ("altreal.iv_drop", 9, ", a new order and extra turns"),
    ],
    "aeious": [
        ("aeious.ceiling", 88, ""),
        ("Dov.offence", 95, ""),
        ("Ana.slots", 6, ", an extra turn"),
        ("Goblin.slots", 3, ", an extra turn"),
    ],
}
PROGRAM = """
import sys, time
sys.dont_write_bytecode = True
sys.path.insert(0, "/project")
from aeious.fights import Trial, combat, period
from aeious.fights.forecasting import comparing, dials, ranking, trials, weights
from aeious.table import samples
game = combat.GAME if {game!r} == combat.GAME.name else period.GAME
trial = Trial(samples.heroes(game) + samples.foes(game)[{first}:][:6])
arena, turned = trials.Arena(), dials.dial(trial, {key!r})
def timed(job):
    start = time.perf_counter()
    job().finish()
    print((time.perf_counter() - start) * 1000)
for value in ({value}, {value} - 1):
    timed(lambda: comparing.Comparing([trial, turned.at(value)], fights={fights}, arena=arena))
timed(lambda: ranking.Ranking(trial, arena=arena))
timed(lambda: weights.Weighing(trial, arena=arena))
"""


def close_fight(game, times=1):
    return Trial((samples.heroes(game) + samples.foes(game)[FIRST_FOE[game.name] :][:6]) * times)


def sharpness(game):
    trial, arena = close_fight(game), Arena()
    for key, value, remark in CHANGES[game.name]:
        turned = dial(trial, key)
        job = Comparing([trial, turned.at(value)], fights=VARIANCE_FIGHTS, arena=arena)
        wins = job.finish()[1].wins
        apart = sum(share * (1 - share) for share in (wins.before, wins.value))
        ratio = pvariance(job.pairs[1].swings) / apart
        name = f"{GAMES[game.name]}, {turned.title} {turned.now} to {value}{remark}: variance"
        found = f"{ratio:.2f}, for {wins.change * 100:+.1f} points"
        is_small = abs(wins.change) <= SMALL
        yield goal(name, found, "0.25", ratio <= 0.25) if is_small else [name, found, "–", "–"]


def seconds_a_fight(game, times, fights):
    key, value, _ = CHANGES[game.name][0]
    trial, start = close_fight(game, times), process_time()
    compare([trial, dial(trial, key).at(value)], fights=fights)
    return (process_time() - start) / fights


def speed(game):
    key, value, _ = CHANGES[game.name][0]
    first = FIRST_FOE[game.name]
    program = PROGRAM.format(game=game.name, first=first, key=key, value=value, fights=FIGHTS)
    rounds = [printed_under_pyodide(program) for _ in range(ROUNDS)]
    both, moved, ranking, weights = map(median, zip(*rounds, strict=True))
    growth = seconds_a_fight(game, 10, CROWD_FIGHTS) / seconds_a_fight(game, 1, FIGHTS)
    name, whole = GAMES[game.name], (ranking + weights) / 1000
    paired = f"{name}: {FIGHTS:,} paired fights under Pyodide"
    ranked = f"{whole:.1f} s, of which {ranking / 1000:.1f} s for the settings"
    return [
        goal(f"{paired}, from nothing", f"{both:.0f} ms", "600 ms", both <= 600),
        goal(f"{paired}, after a slider's move", f"{moved:.0f} ms", "600 ms", moved <= 600),
        goal(f"{name}: the ranking and stat weights under Pyodide", ranked, "10 s", whole <= 10),
        [f"{name}: paired fights of 40 against 60", f"{growth:.1f} × the time", "–", "–"],
    ]


def run():
    games = (combat.GAME, period.GAME)
    goals(*(row for game in games for row in (*sharpness(game), *speed(game))))
