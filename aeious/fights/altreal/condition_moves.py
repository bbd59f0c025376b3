"""The GM's moves with conditions and tables in an AltReal fight."""

from aeious.fights.altreal.effects import fate_of, struck_by, suffering
from aeious.fights.altreal.fighters import Combat, Played
from aeious.fights.altreal.moves import harmed_by_hand
from aeious.fights.altreal.turns import at_new_ivs
from aeious.fights.engine import condition_moves as shared
from aeious.fights.engine.scene import Dice, Move
from aeious.outcomes import dealing, lookup_step


def put_on(
    scene: Combat, who: int, name: str, *, lasts: str = "", effects: str | None = None
) -> Played:
    """A condition of the house rules, or with `effects`, one that is made up."""
    move = shared.put_on(scene, who, name, lasts=lasts, effects=effects, begun=scene.clock.begun)
    return at_new_ivs(scene, move)


def take_off(scene: Combat, who: int, name: str) -> Played:
    return at_new_ivs(scene, shared.take_off(scene, who, name))


def roll_table(scene: Combat, who: int, name: str, dice: Dice) -> Played:
    """Any of the table's own, by its heading, with the roll "table". The row falls on `who`."""
    dice = dice.of(scene[who])
    lookup, text = shared.rolled_by_hand(scene, who, name, dice)
    dealt, rules = dealing(lookup.carried, dice.throw), scene.rules
    victim, blow = struck_by(scene[who], dealt, dice, rules)
    victim, rest = suffering(victim, dealt, dice, rules, begun=scene.clock.begun)
    if not dealt:
        return Move(scene, text, (lookup_step(lookup),))
    text, steps = text + fate_of(scene[who], victim), [lookup_step(lookup), *blow, *rest]
    move = harmed_by_hand(scene, victim, dice, text, steps)
    return move if scene.clock.begun else at_new_ivs(scene, move)
