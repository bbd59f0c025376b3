"""The forecast beside the tracker's engine, under Pyodide, and with ten times the combatants.

With effects on, it has the starter conditions and criticals, and a table rolled on every hit.
"""

import subprocess
from statistics import median
from time import process_time

from aeious.fights import combat, forecast, period
from aeious.settings.fight_content import D100Table
from aeious.settings.ruleset import AS_WRITTEN, GAMES
from aeious.settings.starters import with_starters
from aeious.table import samples
from aeious_publish.runtime.npm import node_modules
from bench.report import goal, goals
from support.editions import ROOT
from support.forecasts import played_out

FIGHTS, ENGINE_FIGHTS, ROUNDS = 2000, 20, 3
EVERY_HIT = ["01-10 {condition Dazed}", "11-20 {damage +1d4}", "21-00 Nothing more"]
RUNNER = """
const [folder, root, program] = process.argv.slice(1);
const { loadPyodide } = await import(`${folder}/pyodide.mjs`);
const python = await loadPyodide({ indexURL: `${folder}/` });
python.mountNodeFS("/project", root);
python.runPython(program);
"""
# A new Python each time, so that the figure is a reader's first forecast, with its set-up.
PROGRAM = """
import sys, time
sys.dont_write_bytecode = True
sys.path.insert(0, "/project")
from aeious.fights import combat, forecast, period
from aeious.table import samples
game = combat.GAME if {game!r} == combat.GAME.name else period.GAME
everyone = samples.heroes(game) + samples.foes(game)[:6]
start = time.perf_counter()
forecast(everyone, fights={fights}, targeting={targeting!r})
print((time.perf_counter() - start) * 1000)
"""


def rate(way, everyone, fights, targeting, rules=AS_WRITTEN):
    start = process_time()
    way(everyone, fights=fights, targeting=targeting, rules=rules)
    return fights / (process_time() - start)


def printed_under_pyodide(program):
    command = ["node", "--input-type=module", "-e", RUNNER, node_modules() / "pyodide", ROOT]
    return [float(line) for line in subprocess.check_output([*command, program]).split()]


def under_pyodide(game, targeting):
    [waited] = printed_under_pyodide(
        PROGRAM.format(game=game.name, fights=FIGHTS, targeting=targeting)
    )
    return waited


def measured(game, targeting):
    everyone = samples.heroes(game) + samples.foes(game)[:6]
    rounds = [
        (
            rate(forecast, everyone, FIGHTS, targeting),
            rate(played_out, everyone, ENGINE_FIGHTS, targeting),
            rate(forecast, everyone * 10, FIGHTS, targeting),
            under_pyodide(game, targeting),
        )
        for _ in range(ROUNDS)
    ]
    quick, slow, crowded, waited = map(median, zip(*rounds, strict=True))
    name = f"{GAMES[game.name]}, {targeting} targets"
    rates = f"{quick:,.0f} against {slow:,.0f}: {quick / slow:,.0f} ×"
    return [
        goal(f"{name}: fights a second, beside the engine", rates, "100 ×", quick >= 100 * slow),
        goal(f"{name}: {FIGHTS:,} under Pyodide", f"{waited:.0f} ms", "300 ms", waited <= 300),
        [f"{name}: 40 against 60", f"{quick / crowded:.1f} × the time", "–", "–"],
    ]


def with_effects(game):
    everyone = samples.heroes(game) + samples.foes(game)[:6]
    rules = with_starters(AS_WRITTEN, game.name)
    every_hit = D100Table(game=game.name, use="hit", rows=EVERY_HIT)
    rules = rules.changed({"d100_tables": [*rules.d100_tables, every_hit]})
    rounds = [
        (
            rate(forecast, everyone, FIGHTS, "random", rules),
            rate(played_out, everyone, ENGINE_FIGHTS, "random", rules),
        )
        for _ in range(ROUNDS)
    ]
    quick, slow = map(median, zip(*rounds, strict=True))
    name = f"{GAMES[game.name]}, with effects: fights a second, beside the engine"
    rates = f"{quick:,.0f} against {slow:,.0f}: {quick / slow:,.0f} ×"
    return goal(name, rates, "50 ×", quick >= 50 * slow)


def run():
    cases = [(engine.GAME, aim) for engine in (combat, period) for aim in ("random", "weakest")]
    plain = [row for case in cases for row in measured(*case)]
    goals(*plain, with_effects(combat.GAME), with_effects(period.GAME))
