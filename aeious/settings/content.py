"""A table's own content: lists of entries, whose declarations give their checks and their TOML."""

from dataclasses import dataclass

from aeious.core.errors import RulesError, known
from aeious.core.working import Label, Note
from aeious.settings import aeious_notes, altreal_notes
from aeious.settings.archetypes import Archetype
from aeious.settings.entry import Entry, part, read_id, read_line, read_text
from aeious.settings.fight_content import Armor, D100Table, NamedCondition, Weapon

CHAPTERS = {
    "aeious": ("check", "expertise", "powers", "skills", "combat", "periods"),
    "altreal": ("chart", "above-100", "loop", "action", "defence", "health", "no-charts"),
}
"""The book's own. An edition may add others."""

_NOTES = {"aeious": aeious_notes.ALL, "altreal": altreal_notes.ALL}


def notes_of(game: str) -> dict[str, Note]:
    """A game's notes, by id."""
    return {note.id: note for note in _NOTES[game]}


def _gaps(game: str) -> dict[str, str]:
    return {n.id: n.title for n in notes_of(game).values() if n.label is Label.MISSING}


def _rewordable(game: str) -> dict[str, str]:
    return {n.id: n.title for n in notes_of(game).values() if n.label is not Label.MISSING}


def _chapters(game: str) -> dict[str, str]:
    return {f"{game}/{page}": page.replace("-", " ").capitalize() for page in CHAPTERS[game]}


@dataclass(frozen=True)
class Rewording(Entry):
    called = "Rewording"
    about = "Your own words for one of our notes. The calculators do not change."
    unique = "note"

    note: str = part(read_id, "who_acts", ask="The note to reword", choices=_rewordable)
    text: str = part(
        read_text, "Go round the table, starting on the GM's left.", ask="Your words", lines=4
    )
    title: str = part(read_line, "Round the table", default="", ask="Title")

    @property
    def heading(self) -> str:
        return self.title or notes_of(self.game)[self.note].title

    def __post_init__(self) -> None:
        super().__post_init__()
        notes = notes_of(self.game)
        if notes[known(self.note, notes, f"{self.game} note")].label is Label.MISSING:
            raise RulesError(
                f"{self.note} is a missing rule, so there is nothing to reword. Write yours under "
                f'[[rules_in_words]], with fills = "{self.note}".'
            )


@dataclass(frozen=True)
class RuleInWords(Entry):
    called = "Rule in words"
    about = "A rule of your own, for a chapter and the GM screen. It may fill a Missing note."
    unique = "title"

    title: str = part(read_line, "Three hits", ask="Title")
    text: str = part(
        read_text,
        "The third attack that lands on you takes you out of the fight.",
        ask="Text",
        lines=4,
    )
    chapter: str = part(read_line, "aeious/combat", default="", ask="Chapter", choices=_chapters)
    """A page's path under book/, with no ending."""
    fills: str = part(
        read_id, "no_damage", default="", ask="The missing rule it fills", choices=_gaps
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.fills:
            known(self.fills, _gaps(self.game), f"missing {self.game} rule")

    @property
    def gaps_chapter(self) -> str:
        """The page that shows it beside the gap that it fills, if it fills one."""
        return self.fills and f"{self.game}/{notes_of(self.game)[self.fills].chapter}"


LISTS: dict[str, type[Entry]] = {
    "rewordings": Rewording,
    "rules_in_words": RuleInWords,
    "conditions": NamedCondition,
    "weapons": Weapon,
    "armor": Armor,
    "d100_tables": D100Table,
    "archetypes": Archetype,
}
"""Each is a heading of the file and a field of the Ruleset."""
