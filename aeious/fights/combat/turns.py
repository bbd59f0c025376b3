"""How time passes in an AltReal fight: an action is spent, a turn ends, an instant ends."""

from dataclasses import replace

from aeious.errors import RulesError
from aeious.fights.combat.harm import instant_over
from aeious.fights.combat.ladder import Combat, Fighter, Played, acting
from aeious.fights.scene import Dice, Move
from aeious.working import Step


def who_acts(scene: Combat, held_by: int | None = None) -> Fighter:
    if held_by is not None:
        if not scene[held_by].held:
            raise RulesError(f"{scene[held_by].label} has no held action.")
        return scene[held_by]
    if (actor := acting(scene)) is None:
        raise RulesError("Nobody has a turn left in this instant.")
    return actor


def turn_over(
    scene: Combat, actor: Fighter, dice: Dice, text: str, *steps: Step, held: bool = False
) -> Played:
    actor = replace(actor, held=actor.held - 1) if held else actor.turn_taken(scene.rules)
    move = Move(scene.having(actor).at(begun=True), text, steps)
    # The instant waits for anyone who may still want to use a held action.
    goes_on = any(one.next_iv is not None or one.held for one in move.scene.combatants)
    return move if goes_on else next_instant(move, dice)


def next_instant(move: Played, dice: Dice) -> Played:
    scene, instant = move.scene, move.scene.clock.instant + 1
    results = [instant_over(one, dice, scene.rules) for one in scene.combatants]
    after = scene.having(*(one for one, _ in results)).at(instant=instant, begun=False)
    steps = (*move.working, *(step for _, effects in results for step in effects))
    return Move(after, f"{move.text} Instant {instant} begins.".strip(), steps)
