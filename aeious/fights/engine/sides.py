"""Who is on whose side.

Two combatants are allies if their Side is the same, whatever its letter case and spaces, or if they
joined together with no Side. Everyone else is a foe.
"""

from collections.abc import Iterable

from aeious.fights.engine.scene import Combatant, Scene, When, Who

Side = str | int
"""Equal for allies. It is for comparing, and `side_names` has what to show."""


def side_called(name: str) -> str:
    return "".join(name.split()).casefold()


def side_of(one: Combatant) -> Side:
    return side_called(one.side) or one.band


def is_on(one: Combatant, name: str) -> bool:
    return side_of(one) == side_called(name)


def side_names(everyone: Iterable[Combatant]) -> dict[Side, str]:
    """The sides in the order that they joined, each spelled as it first appears, or blank."""
    names: dict[Side, str] = {}
    for one in sorted(everyone, key=lambda one: one.id):
        names.setdefault(side_of(one), one.side.strip())
    return names


def likely_target(scene: Scene[Who, When], who: int) -> Who | None:
    """Their last target if that is a foe, or else the first foe. The fallen come last.

    Nobody aims at a foe who is hidden or has yet to arrive.
    """
    attacker = scene[who]
    foes = [one for one in scene.combatants if one.in_sight and side_of(one) != side_of(attacker)]
    return min(foes, key=lambda foe: (not foe.standing, foe.id != attacker.target), default=None)


def is_decided(scene: Scene[Who, When]) -> bool:
    """Whether only one combatant is left standing, or only one of several sides."""
    standing = [one for one in scene.combatants if one.standing]
    return len(standing) < 2 or len(side_names(standing)) == 1 < len(side_names(scene.combatants))
