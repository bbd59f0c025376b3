"""The people on Heron Bridge, and how a blow between two of them is told."""

from typing import NamedTuple

from aeious.core.working import count, with_capital
from aeious.fights import period
from aeious.fights.aeious.characters import Character, PeriodClock
from aeious.fights.engine.deeds import Outcome
from aeious_widgets.tools.story.scripted_fight import Telling

Told = Telling[Character, PeriodClock]
CALLED = {"Ana": "Ana", "Bor": "Bor", "Bandit": "the bandit", "Captain": "the captain"}
_WEAPONS = {"Ana": "staff", "Bor": "hammer", "Bandit": "club", "Captain": "sabre"}


class Strokes(NamedTuple):
    """A sentence for each way that a blow can go. It may name the `{weapon}` and its `{victim}`."""

    misses: str
    is_dodged: str
    lands: str


def can_act(told: Told, name: str) -> bool:
    """Whether they have a slot to spend. If not, the story says why."""
    one, called = told[name], with_capital(CALLED[name])
    if not one.standing:
        told.say(f"{called} lies on the planks, out of the fight.")
    elif not one.slots_left:
        told.say(f"{called} has no slot left in this period, and can only gasp for breath.")
    return one.slots_left > 0


def close_turn(told: Told, name: str) -> None:
    """The GM closes their turn, so that the order of its actions does not bind the next."""
    if told[name].turn:
        told.play_unseen(period.end_turn, told[name].id)


def blow(
    told: Told, who: str, whom: str, strokes: Strokes, *, defended: bool = True, luck: int = 0
) -> None:
    """`luck` is spent on the dodge."""
    attacker, victim, called = told[who], told[whom], with_capital(CALLED[whom])
    dodges = defended and victim.slots_left > 0
    needs = period.exchange_between(attacker, victim, told.rules, dodges=dodges, dodge_luck=luck)
    told.play(period.attack, attacker.id, victim.id, told.dice, defended=defended, dodge_luck=luck)
    outcome, after = told.deed.outcome, told[whom]

    needed = f"{with_capital(CALLED[who])} needs {needs.attack.target} or lower"
    said = [f"{needed}, and rolls {told.rolled('attack')}."]
    if outcome is not Outcome.FAILURE and needs.dodge:
        needed = f"{called} needs {needs.dodge.target} or lower to dodge"
        said.append(f"{needed}, and rolls {told.rolled('dodge')}.")
    elif outcome is not Outcome.FAILURE and defended:
        said.append(f"{called} has no slot left to dodge with.")

    avoided = {Outcome.FAILURE: strokes.misses, Outcome.DODGED: strokes.is_dodged}
    stroke = avoided.get(outcome, strokes.lands)
    said.append(with_capital(stroke.format(weapon=_WEAPONS[who], victim=CALLED[whom])))
    if after.hits_left != victim.hits_left:
        said.append(wounds(after))
    told.say(*said)
    told.read_own_tables()
    if not told[who].standing:
        told.say(wounds(told[who]))


def wounds(one: Character) -> str:
    they, their = ("She", "her") if one.name == "Ana" else ("He", "his")
    if one.standing:
        return f"{they} has {count(one.hits_left or 0, 'Hit')} left."
    return f"That was {their} last Hit, and {CALLED[one.name]} goes down on the planks."
