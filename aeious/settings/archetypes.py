"""An archetype: the numbers from which a first character starts, as a GM writes them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from aeious.core.errors import LARGEST, RulesError, known, quoted, read_number
from aeious.settings.effects import POOLS, STATS, Titled
from aeious.settings.entry import Entry, part, read_line, read_text
from aeious.settings.gear import Stock, gear_called

LONGEST_NAME = 80
MOST_LINES = 12

_NEEDED = {"aeious": "slots", "altreal": "iv"}
_MOST = LARGEST // 10
"""Well short of what a sheet holds, since a player's choices add to it. So too for A#."""
_ENDS = {
    "slots": (0, 100),
    **dict.fromkeys(("hits", "ph"), (1, _MOST)),
    **dict.fromkeys(("db", "quality"), (-_MOST, _MOST)),
}
_POWERS: Titled = {"sequra": ("Sequra",), "ia": ("IA", "innate ability"), "omega": ("Omega",)}
_SPEEDS = ("full", "reflex", "special")
_WEAPON: Titled = {"sc": ("SC",), "weapon": ("base", "weapon base", "damage")}

_STATS = {
    "aeious": "A# 4, Offence 100, Defence 40, Dodge 70, Hits 4, Chions 6000",
    "altreal": "IV 37, PH 50, AGL 50, Armor 2, Evasion SC 55",
}
_SKILLS = {
    "aeious": ["SAILING 480: Rigging, Steering, Swimming"],
    "altreal": ["Sailing 60", "Swimming 50"],
}
_SIGNATURES = {
    "aeious": ["Tailwind: Sequra 300, Reflex, cost 200", "Maelstrom: Omega 600"],
    "altreal": ["Cutlass: SC 70, base 14", "Harpoon: SC 60, base 18"],
}


class Training(NamedTuple):
    name: str
    rating: int
    """A level in AEIOUS, and an SC in AltReal."""
    aptitudes: tuple[str, ...]


class Signature(NamedTuple):
    """A power in AEIOUS, and a weapon in AltReal."""

    name: str
    numbers: Mapping[str, int]
    speed: str = _SPEEDS[0]


def _lines(value: object, name: str) -> tuple[str, ...]:
    given = value if isinstance(value, list | tuple) else [value]
    lines = [line for one in given for line in read_text(one, name).splitlines() if line]
    if len(lines) > MOST_LINES:
        raise RulesError(f"{name} has {len(lines)} lines, and the most is {MOST_LINES}.")
    return tuple(lines)


@dataclass(frozen=True, kw_only=True)
class Archetype(Entry):
    called = "Archetype"
    about = "A kind of hero that your players can choose on the page “A first character”."
    unique = "name"

    name: str = part(read_line, "Corsair", ask="Name")
    text: str = part(
        read_text, "At home on a pitching deck.", default="", ask="Description", lines=2
    )
    stats: str = part(read_text, _STATS["aeious"], ask="Stats", lines=2, by_game=_STATS)
    skills: tuple[str, ...] = part(
        _lines, _SKILLS["aeious"], default=(), ask="Skills, one to a line", lines=3, by_game=_SKILLS
    )
    signatures: tuple[str, ...] = part(
        _lines,
        _SIGNATURES["aeious"],
        default=(),
        ask="Powers or weapons to choose from, one to a line",
        lines=3,
        by_game=_SIGNATURES,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if (needed := _NEEDED[self.game]) not in self.numbers:
            title = STATS[self.game][needed][0]
            raise RulesError(f"The stats need {title}, as in “{_STATS[self.game]}”.")
        for names in ([one.name for one in some] for some in (self.training, self.offered)):
            if twice := [name for name in names if names.count(name) > 1]:
                raise RulesError(f"{quoted(twice[0])} is listed twice.")
        if self.game == "altreal" and not (self.offered or "sc" in self.numbers):
            example = _SIGNATURES["altreal"][0]
            raise RulesError(f"It needs a weapon, such as “{example}”, or SC among its stats.")

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Its stats, by a combatant's fields."""
        return _numbers(_parts(self.stats), STATS[self.game] | POOLS[self.game], _STATS[self.game])

    @cached_property
    def training(self) -> tuple[Training, ...]:
        return tuple(_training(line, self.game) for line in self.skills)

    @cached_property
    def offered(self) -> tuple[Signature, ...]:
        """The player chooses one of them."""
        return tuple(map(_power if self.game == "aeious" else _weapon, self.signatures))


def check_weapons(archetypes: Iterable[Archetype], weapons: Stock) -> None:
    """A weapon with no base takes that of the table's weapon of that name."""
    for archetype in (one for one in archetypes if one.game == "altreal"):
        for name, numbers, _ in archetype.offered:
            if "weapon" not in numbers and not gear_called(name, weapons):
                raise RulesError(
                    f"Archetype “{archetype.name}”: {quoted(name)} needs a base, such as "
                    "“base 14”, since the house rules have no weapon of that name."
                )


def _parts(text: str) -> list[str]:
    """The comma in 9,000 parts nothing."""
    return [one.strip() for one in re.split(r"[;\n]|,(?!\d)", text) if one.strip()]


def _named_number(text: str, example: str) -> tuple[str, str]:
    *words, figures = re.sub("[:=]", " ", text).split() or [""]
    if not words or not any(map(str.isdigit, figures)):
        raise RulesError(f"{quoted(text)} needs a name and then a number, as in “{example}”.")
    return " ".join(words), figures


def _numbers(parts: Sequence[str], titled: Titled, example: str) -> dict[str, int]:
    fields = {title.casefold(): field for field, titles in titled.items() for title in titles}
    numbers: dict[str, int] = {}
    for text in parts:
        name, figures = _named_number(text, example)
        if name.casefold() not in fields:
            known(name, [titles[0] for titles in titled.values()], "stat")
        field = fields[name.casefold()]
        if field in numbers:
            raise RulesError(f"{titled[field][0]} is given twice.")
        numbers[field] = read_number(figures, titled[field][0], *_ENDS.get(field, (0, _MOST)))
    return numbers


def _name(text: str) -> str:
    return read_text(text, f"The name {quoted(text)}", LONGEST_NAME)


def _training(line: str, game: str) -> Training:
    skill, _, aptitudes = line.partition(":") if game == "aeious" else (line, "", "")
    name, figures = _named_number(skill, _SKILLS[game][0])
    named = tuple(dict.fromkeys(map(_name, _parts(aptitudes))))
    if len(named) > MOST_LINES:
        raise RulesError(f"{name} has {len(named)} aptitudes, and the most is {MOST_LINES}.")
    return Training(_name(name), read_number(figures, name, 0, _MOST), named)


def _power(line: str) -> Signature:
    (name, _, rest), example = line.partition(":"), _SIGNATURES["aeious"][0]
    speeds = [one.casefold() for one in _parts(rest) if one.casefold() in _SPEEDS]
    others = [one for one in _parts(rest) if one.casefold() not in _SPEEDS]
    numbers = _numbers(others, _POWERS | {"cost": ("cost",)}, example)
    if not name.strip() or len(numbers.keys() & _POWERS) != 1 or len(speeds) > 1:
        raise RulesError(f"{quoted(line)} needs a name, one kind and a level, as in “{example}”.")
    if "cost" in numbers and "sequra" not in numbers:
        raise RulesError(f"{quoted(line)} cannot have a cost: the rules price all but a Sequra.")
    return Signature(_name(name), numbers, *speeds)


def _weapon(line: str) -> Signature:
    (name, _, rest), example = line.partition(":"), _SIGNATURES["altreal"][0]
    numbers = _numbers(_parts(rest), _WEAPON, example)
    if not name.strip() or "sc" not in numbers:
        raise RulesError(f"{quoted(line)} needs a name and an SC, as in “{example}”.")
    return Signature(_name(name), numbers)
