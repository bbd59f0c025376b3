"""The kinds of record that a table keeps: how each is read, and how many there may be."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from aeious.core.working import count, with_and
from aeious.table.characters import CHARACTER, character_in
from aeious.table.encounters import ENCOUNTER, encounter_in
from aeious.table.fight_records import FIGHT, MOST_FIGHTS, fight_in
from aeious.table.rule_sets import RULE_SET, rule_set_in
from aeious.table.unread import UNREAD, unread_in

ABOUT = "table"
"""The id and the kind of the one record about the table itself, such as which set is in force."""


@dataclass(frozen=True)
class Kind:
    plural: str
    most: int
    read: Callable[[str, Mapping[str, Any]], Any]
    """From a record's id and fields. A RulesError says why they cannot be read."""


KINDS = {
    CHARACTER: Kind("characters", 1000, character_in),
    ENCOUNTER: Kind("encounters", 1000, encounter_in),
    RULE_SET: Kind("rule sets", 200, rule_set_in),
    FIGHT: Kind("fights", MOST_FIGHTS, fight_in),
    UNREAD: Kind("unreadable things", 5000, unread_in),
    ABOUT: Kind("tables", 1, lambda _, fields: fields),
}


def tally(kinds: Iterable[str]) -> str:
    """Such as "3 characters and 1 fight". A newer edition's kind cannot be read."""
    numbers = Counter(kind if kind in KINDS else UNREAD for kind in kinds)
    parts = [
        count(numbers[name], kind.plural.removesuffix("s"))
        for name, kind in KINDS.items()
        if numbers[name]
    ]
    return with_and(parts)
