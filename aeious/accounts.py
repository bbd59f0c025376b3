"""What each result says of itself: its answer, its working and perhaps a table."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from fractions import Fraction
from functools import singledispatch
from math import ceil
from typing import Any

from aeious.altreal.chart import ChartRow
from aeious.altreal.health import Monitors, Wound
from aeious.altreal.sequence import Resolution
from aeious.checks import Check
from aeious.combat import Exchange
from aeious.core.dice import ROLLS, show_roll, show_rolls
from aeious.core.shown import Account
from aeious.core.stats import stats_of
from aeious.core.working import Note, Step, count, decimal, number, percent
from aeious.fights.engine.entries import Entry
from aeious.fights.engine.fight import Fight
from aeious.fights.engine.roster import Roster
from aeious.fights.engine.scene import Combatant, Game, Move, Scene
from aeious.fights.forecasting.result import Forecast
from aeious.odds.blows import Shot
from aeious.odds.distribution import Distribution
from aeious.odds.duels import Fighter
from aeious.period import TurnReview
from aeious.powers import Activation, Clash
from aeious.settings.ruleset import GAMES, SETTINGS, Ruleset
from aeious.skills import Share, Spread

MOST_OUTCOMES = 20
MOST_LOG_LINES = 10


@singledispatch
def account(record: Any) -> Account:
    """A record with no account of its own lists the fields that are not at their defaults."""
    values = ((entry, getattr(record, entry.name)) for entry in fields(record))
    given = [f"{entry.name}={_plain(value)}" for entry, value in values if value != entry.default]
    return Account(", ".join(given) or "the defaults")


@account.register
def _step(step: Step) -> Account:
    return Account(str(step))


@account.register
def _note(note: Note) -> Account:
    return Account(f"{note.title} [{note.label}]")


@account.register
def _rules(rules: Ruleset) -> Account:
    changes = {key: value for key, value in rules.differences().items() if key in SETTINGS}
    rows = [(key, _plain(SETTINGS[key].default), _plain(value)) for key, value in changes.items()]
    name = rules.title or " and ".join(GAMES[game] for game in rules.games)
    own = sum(len(rules.content(game)) for game in GAMES)
    departures = [f"{count(len(rows), 'setting')} changed"] * bool(rows)
    departures += [f"{count(own, 'entry', 'entries')} of its own"] * bool(own)
    state = f"with {' and '.join(departures)}" if departures else "as written"
    return Account(f"{name}, {state}", (), _table(("Setting", "As written", "Here"), rows))


@account.register
def _check(check: Check) -> Account:
    return Account(f"{check.kind.term} {number(check.level)}, {_to_roll(check)}", check.working)


@account.register
def _activation(power: Activation) -> Account:
    cost = "an unknown cost" if power.chions is None else count(power.chions, "Chion")
    return Account(f"{_check(power.check).answer}, for {cost}", power.working)


@account.register
def _clash(clash: Clash) -> Account:
    answer = "Neither outranks the other"
    if clash.winner:
        answer = f"The {clash.winner.term} {'always' if clash.certain else 'usually'} wins"
    return Account(answer + ("" if clash.combinable else ", and the two cannot be combined"))


@account.register
def _exchange(blow: Exchange) -> Account:
    dodge = f"dodge on {show_rolls(blow.dodge.successes)}" if blow.dodge else "no defence"
    rolls = f"attack on {show_rolls(blow.attack.successes)}, {dodge}"
    return Account(f"{percent(blow.chance)} to land, {rolls}", blow.working)


@account.register
def _share(share: Share) -> Account:
    answer = f"{share.name} at level {number(share.level)}, {_to_roll(share.check)}"
    return Account(answer, share.check.working)


@account.register
def _spread(spread: Spread) -> Account:
    shares = (*spread.aptitudes, *spread.fortes)
    answer = ", ".join(f"{share.name.lower()} {number(share.level)}" for share in shares)
    rows = [(s.name, number(s.how_many), number(s.level), str(s.check.target)) for s in shares]
    table = _table(("Part", "How many", "Level", "Target"), rows)
    return Account(answer.capitalize(), spread.working, table)


@account.register
def _turn(review: TurnReview) -> Account:
    broken = tuple(
        Step(f"Action {place}: {step.text}", step.label)
        for place, step in enumerate(review.objections, start=1)
        if step
    )
    verdict = f"{count(len(broken), 'action')} not allowed" if broken else "A legal turn"
    return Account(f"{verdict}, {count(review.slots_left, 'slot')} left", broken + review.leaves)


@account.register
def _row(row: ChartRow) -> Account:
    results = [*row.bands.items(), ("Failure", row.failures)]
    rows = [
        (name, show_rolls(rolls), percent(Fraction(len(rolls), len(ROLLS))))
        for name, rolls in results
    ]
    bands = ", ".join(f"{grade} {show_rolls(rolls)}" for grade, rolls in row.bands.items())
    table = _table(("Result", "Rolls", "Chance"), rows)
    return Account(f"SC {number(row.sc)}, {bands}", row.working, table)


@account.register
def _resolution(blow: Resolution) -> Account:
    if blow.waiting_for:
        return Account(f"Waiting for the {blow.waiting_for} roll", blow.working)
    if blow.grade is None:
        return Account("A miss" if blow.rolls else "No attack yet", blow.working)
    remarks = ", critical" * blow.critical + ", as called" * blow.as_called
    answer = f"{number(blow.damage)} damage, grade {blow.grade} at {number(blow.percent)}%"
    return Account(answer + remarks, blow.working)


@account.register
def _monitors(now: Monitors) -> Account:
    levels = f"PH {number(now.ph)}, MH {number(now.mh)}, PR {number(now.pr)}"
    return Account(f"{levels}, {now.condition}")


@account.register
def _wound(wound: Wound) -> Account:
    return Account(_monitors(wound.after).answer, wound.working)


@account.register(Distribution)
def _distribution(odds: Distribution[Any]) -> Account:
    answer = count(len(odds), "outcome")
    if odds.is_numeric:
        answer += f" from {number(min(odds))} to {number(max(odds))}, mean {decimal(odds.mean())}"
    likeliest = set(sorted(odds, key=odds.weights.__getitem__, reverse=True)[:MOST_OUTCOMES])
    rows = [(_outcome(one), percent(odds[one])) for one in odds if one in likeliest]
    if others := len(odds) - len(rows):
        rest = odds.chance(lambda one: one not in likeliest)
        rows.append((count(others, "other"), percent(rest)))
    return Account(answer, (), _table(("Outcome", "Chance"), rows))


@account.register
def _shot(shot: Shot) -> Account:
    chances = f"{percent(shot.hits)} to hit, {percent(shot.as_called)} as called"
    answer = f"{chances}, mean damage {decimal(shot.damage.mean())}"
    return _distribution(shot.damage)._replace(answer=answer)


@account.register
def _duellist(fighter: Fighter) -> Account:
    damage = Distribution({amount: int(weight) for amount, weight in fighter.damage.items()})
    answer = f"Health {number(fighter.health)}, mean damage {decimal(damage.mean())}"
    return _distribution(damage)._replace(answer=answer)


@account.register(Game)
def _game(game: Game[Any, Any]) -> Account:
    return Account(GAMES[game.name])


@account.register
def _combatant(one: Combatant) -> Account:
    headings, (name, *values) = _line_up([one])
    stats = (f"{title} {value}" for title, value in zip(headings[1:], values, strict=True))
    return Account(", ".join((name, *stats)) or "Nobody")


@account.register(Roster)
def _roster(roster: Roster[Any]) -> Account:
    notices = tuple(map(Step, roster.notices))
    return Account(_names(roster.combatants), notices, _line_up(roster.combatants))


@account.register(Scene)
def _scene(scene: Scene[Any, Any]) -> Account:
    stats = stats_of(type(scene.clock)).items()
    time = [f"{s.title} {_plain(getattr(scene.clock, name))}" for name, s in stats if s.editable]
    return Account(", ".join((*time, _names(scene.combatants))), (), _line_up(scene.combatants))


@account.register(Move)
@account.register(Entry)
def _move(move: Move[Any, Any] | Entry[Any, Any]) -> Account:
    return Account(move.text, move.working)


@account.register(Fight)
def _fight(fight: Fight[Any, Any]) -> Account:
    answer, _, table = _scene(fight.scene)
    log = tuple(Step(entry.text) for entry in fight.log(MOST_LOG_LINES))
    return Account(f"{GAMES[fight.game.name]}, {answer}", log, table)


@account.register
def _forecast(found: Forecast) -> Account:
    def about(share: float) -> str:
        """Whole points, since a simulation's decimals are mostly noise."""
        points = round(share * 100)
        edge = "<1" if points == 0 < share else ">99" if share < 1 and points == 100 else points
        return f"{edge}% ± {ceil(found.margin(share) * 100)}"

    shares = [f"{side} {about(share)}" for side, share in found.wins.items()]
    shares += [f"undecided {about(found.undecided)}"] * bool(found.undecided)
    played = f"{count(found.fights, 'fight')} of about {found.length:.1f} {found.unit}"
    falls = _table(("Name", "Falls"), ((who, about(share)) for who, share in found.falls.items()))
    return Account(f"{', '.join(shares)}, in {played}", found.tactics, falls)


def _to_roll(check: Check) -> str:
    if not check.target:
        return "no roll succeeds"
    return f"roll {show_roll(check.target)} or lower ({percent(check.chance)})"


def _outcome(outcome: object) -> str:
    if isinstance(outcome, tuple):
        return ", ".join(map(_outcome, outcome))
    return "failure" if outcome is None else _plain(outcome)


def _names(everyone: Sequence[Combatant]) -> str:
    names = ", ".join(one.label for one in everyone)
    return count(len(everyone), "combatant") + (f" ({names})" if names else "")


def _line_up(everyone: Sequence[Combatant]) -> list[Sequence[str]]:
    """A table of the stats in which anyone differs from the default."""
    if not everyone:
        return []
    kind = type(everyone[0])
    titles = {
        name: stat.title
        for name, stat in stats_of(kind).items()
        if stat.editable
        and name != "name"
        and any(getattr(one, name) != getattr(kind, name) for one in everyone)
    }
    rows = [(one.label, *(_plain(getattr(one, name)) for name in titles)) for one in everyone]
    return _table(("Name", *titles.values()), rows)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> list[Sequence[str]]:
    body = list(rows)
    return [headings, *body] if body else []


def _plain(value: object) -> str:
    return number(value) if type(value) is int else "none" if value is None else str(value)
