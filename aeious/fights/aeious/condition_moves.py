"""The GM's moves with conditions and tables in an AEIOUS fight."""

from aeious.fights.aeious.characters import Period, Played
from aeious.fights.aeious.effects import action_lands, struck_by, who_is_out
from aeious.fights.engine import condition_moves as shared
from aeious.fights.engine.scene import Dice, Move
from aeious.outcomes import dealing, lookup_step


def put_on(
    scene: Period, who: int, name: str, *, lasts: str = "", effects: str | None = None
) -> Played:
    """A condition of the house rules, or with `effects`, one that is made up."""
    return shared.put_on(scene, who, name, lasts=lasts, effects=effects, begun=_has_begun(scene))


def roll_table(scene: Period, who: int, name: str, dice: Dice) -> Played:
    """Any of the table's own, by its heading, with the roll "table". The row falls on `who`."""
    dice = dice.of(scene[who])
    lookup, text = shared.rolled_by_hand(scene, who, name, dice)
    dealt = dealing(lookup.carried, dice.throw)
    victim, blow = struck_by(scene[who], dealt)
    after, rest = action_lands(scene.having(victim), who, who, dealt, begun=_has_begun(scene))
    return Move(after, text + who_is_out(scene, after), (lookup_step(lookup), *blow, *rest))


def _has_begun(scene: Period) -> bool:
    return any(one.spent or one.turn for one in scene.combatants)
