"""Hits lost and regained, by the starter wounds."""

from dataclasses import replace

from aeious.core.errors import RulesError, whole
from aeious.core.working import count
from aeious.fights.aeious.characters import Character, Period, Played
from aeious.fights.engine.deeds import Act, Deed
from aeious.fights.engine.scene import Move
from aeious.settings import aeious_notes as notes


def hurt(scene: Period, who: int, hits: int = 1) -> Played:
    """Hits that the GM takes directly, as for a power or a fall. It spends no slot."""
    label, left, hits = scene[who].label, _counted(scene[who]), whole(hits, "Hits", 1)
    if not left:
        raise RulesError(f"{label} is already out.", topic=notes.STARTER_WOUNDS.id)
    move = with_hits(scene, who, left - hits, f"{label} takes {count(hits, 'Hit')}.")
    return replace(move, deed=Deed(Act.HURT, who))


def heal(scene: Period, who: int, hits: int = 1) -> Played:
    """Gives Hits back, up to the character's full number."""
    label, left = scene[who].label, _counted(scene[who])
    hits = min(whole(hits, "Hits", 1), (scene[who].hits or 0) - left)
    if not hits:
        raise RulesError(f"{label} has lost no Hits.", topic=notes.STARTER_WOUNDS.id)
    move = with_hits(scene, who, left + hits, f"{label} regains {count(hits, 'Hit')}.")
    return replace(move, deed=Deed(Act.HEAL, who))


def with_hits(scene: Period, who: int, left: int, text: str) -> Played:
    """A move that leaves a character this many Hits, and never fewer than none."""
    label, full, left = scene[who].label, scene[who].hits or 0, max(0, left)
    state = f"{label} has {left:,} of {count(full, 'Hit')} left."
    return Move(
        scene.changing(who, hits_taken=full - left),
        text if left else f"{text} {label} is out.",
        (scene.rules.step(state, note=notes.STARTER_WOUNDS),),
    )


def _counted(character: Character) -> int:
    if character.hits_left is None:
        raise RulesError(
            f"{character.label}'s Hits are blank, so none are counted. Edit them to give a number.",
            topic=notes.STARTER_WOUNDS.id,
        )
    return character.hits_left
