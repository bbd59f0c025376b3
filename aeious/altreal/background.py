"""AltReal without its charts: the d20 that picks an extraordinary attribute."""

from aeious.core.errors import whole
from aeious.core.working import Working
from aeious.settings import altreal_notes as notes
from aeious.settings.ruleset import AS_WRITTEN, Ruleset

D10, D20 = range(1, 11), range(1, 21)
ADDS_TEN = range(6, 11)
UNNAMED = ("A third psi attribute", "A fourth psi attribute")

ATTRIBUTES = {
    range(1, 7): "A physical attribute",
    range(7, 10): "INT",
    range(10, 13): "WPR",
    range(13, 15): "INS",
    range(15, 17): "KIN",
    range(17, 19): UNNAMED[0],
    range(19, 21): UNNAMED[1],
}


def extraordinary_attribute(d20: int) -> str:
    d20 = whole(d20, "A d20", D20[0], D20[-1])
    return next(name for faces, name in ATTRIBUTES.items() if d20 in faces)


def read_die(face: int, sides: int = len(D10)) -> int:
    """The roll that a die shows. A d10 is marked 0 where it means 10."""
    return sides if face == 0 and sides == len(D10) else face


def d20_from(first: int, second: int) -> int:
    """A d20 made of two d10, each read from 1 to 10."""
    first = whole(first, "The first d10", D10[0], D10[-1])
    second = whole(second, "The second d10", D10[0], D10[-1])
    return first + _added_by(second)


def background_working(first: int, second: int, *, rules: Ruleset = AS_WRITTEN) -> Working:
    """From two d10 to the attribute."""
    d20 = d20_from(first, second)
    attribute = extraordinary_attribute(d20)
    adding = f"The second die shows {second}, so it adds {_added_by(second)} to {first}: {d20}."
    lost = notes.PSI_FACES if attribute in UNNAMED else None
    return (
        rules.step(adding, note=notes.D20),
        rules.step(f"{d20} on the table: {attribute}.", note=lost),
    )


def _added_by(second: int) -> int:
    return len(D10) if second in ADDS_TEN else 0
