"""A fight as the players know it: who is in sight, what they are called, and the last deed."""

import re
from collections import Counter
from dataclasses import replace

from aeious.core.errors import RulesError
from aeious.fights.engine.deeds import Deed
from aeious.fights.engine.fight import Fight
from aeious.fights.engine.scene import Combatant, Move, Scene, When, Who
from aeious.fights.engine.sides import side_called

_NUMBER_AT_THE_END = re.compile(r"(?<=\S)(?: #?\d+|#\d+| ?\(\d+\))$")


def side_key(one: Combatant) -> str:
    """As `Clock.players_side` holds it. No Side's own key has a space."""
    return side_called(one.side) or f"band {one.band}"


def is_players(scene: Scene[Who, When], one: Combatant) -> bool:
    return side_key(one) == scene.clock.players_side


def choosing_players_side(scene: Scene[Who, When], key: str) -> Move[Who, When]:
    first = next((one for one in scene.combatants if side_key(one) == key), None)
    if first is None:
        raise RulesError("Nobody in this fight is on that side.")
    return Move(scene.at(players_side=key), f"The players are on {first.label}'s side.")


def public_labels(scene: Scene[Who, When]) -> dict[int, str]:
    """By id, for those in sight. Namesakes are numbered as they appeared, so there is no gap."""
    so_far: Counter[str] = Counter()
    labels = {}
    for one in sorted(scene.combatants, key=lambda one: (one.entrance, one.id)):
        if one.in_sight:
            # "Bandit 3" would tell of two more, just as "Bandit (3)" would.
            own = one.name if is_players(scene, one) else _NUMBER_AT_THE_END.sub("", one.name)
            so_far[name := one.public_name.strip() or own] += 1
            labels[one.id] = name if so_far[name] == 1 else f"{name} ({so_far[name]})"
    return labels


def as_seen(scene: Scene[Who, When]) -> Scene[Who, When]:
    """Only those in sight. Surprise is a secret until there is a foe to be surprised by."""
    seen = replace(scene, combatants=tuple(one for one in scene.combatants if one.in_sight))
    if len({side_key(one) for one in seen.combatants}) > 1:
        return seen
    unaware = (replace(one, surprised=False) for one in seen.combatants if one.surprised)
    unbegun = replace(seen, clock=type(seen.clock)())
    return seen.having(*(one.placed(unbegun) for one in unaware))


def last_deed(fight: Fight[Who, When], seen: Scene[Who, When]) -> Deed | None:
    """The latest by those in sight, if it is from this instant or period or the one before."""
    known = {0, *(one.id for one in seen.combatants)}
    for entry in reversed(fight.log()):
        if deed := entry.deed:
            if not 0 <= seen.clock.now - deed.time <= 1:
                return None
            if deed.who and {deed.who, deed.whom} <= known:
                return deed
    return None
