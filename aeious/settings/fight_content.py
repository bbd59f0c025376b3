"""The entries that a fight obeys: conditions, weapons, armor and tables to roll on."""

import re
from contextlib import suppress
from dataclasses import Field, dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from aeious.core.dice import COMMON_DICE, Amount, read_amount, squeezed
from aeious.core.errors import RulesError, known, quoted, read_number, whole
from aeious.settings.d100_rows import read_rows, read_table, rolls_on
from aeious.settings.effect_reading import (
    check_borne,
    read_duration,
    read_effects,
    single_braces,
    words_and_effects,
)
from aeious.settings.effects import ON_THE_BLOW, ROUND, Does, Duration, Effect, in_words
from aeious.settings.entry import Entry, part, read_game, read_id, read_line, read_text

LONGEST_TABLE = 30_000
HIT, LOCATION, CRITICAL, FUMBLE, BY_HAND = "hit", "location", "critical", "fumble", "by hand"
TABLE_TITLES = {
    LOCATION: "Hit location",
    CRITICAL: "Criticals",
    HIT: "Every hit",
    FUMBLE: "Fumbles",
    BY_HAND: "Rolled by hand",
}
ROLLED = {
    LOCATION: "for where a blow lands",
    CRITICAL: "on a critical",
    HIT: "on every hit",
    FUMBLE: "on a fumble",
    BY_HAND: "when the GM chooses",
}
FIGHT_CHAPTERS = {"aeious/combat": "aeious", "altreal/action": "altreal"}
"""The pages that print these entries, and their games."""


def _altreal(value: object, name: str) -> str:
    if read_game(value, name) != "altreal":
        raise RulesError(f'{name} must be "altreal", since AEIOUS has no damage to use this for.')
    return "altreal"


def _gear_name(value: object, name: str) -> str:
    line = read_line(value, name)
    if line and (line.casefold() in ("none", "n/a") or not any(map(str.isalpha, line))):
        raise RulesError(f"{name} cannot be {quoted(line)}, which a roster reads as a number.")
    return line


def _condition_name(value: object, name: str) -> str:
    line = read_line(value, name)
    with suppress(RulesError):
        named = (Effect(Does.CONDITION, name=line),)
        if not line or read_effects(str(named[0]), "altreal") == named:
            return line
    raise RulesError(f"{name} cannot be {quoted(line)}: leave out braces, a time and “on self”.")


def _points(value: object, name: str) -> int:
    return read_number(value, name, 0) if isinstance(value, str) else whole(value, name, 0)


def _damage(value: object, name: str) -> int | str:
    if not (isinstance(value, str) and re.search(r"d[\d%]", squeezed(value))):
        return _points(value, name)
    amount = read_amount(value, name)
    if amount.lowest < 0:
        raise RulesError(f"{name} cannot be {amount}, which can come to less than 0.")
    return str(amount)


def _table_use(value: object, name: str) -> str:
    use = re.sub("[-_]", " ", read_id(value, name))
    return known(BY_HAND if use == "hand" else use, TABLE_TITLES, "table for")


def _die(value: object, name: str) -> int:
    if value is None or value == "":
        return 0  # until the rows are read
    sides = re.sub("^1?d", "", squeezed(str(value)) if isinstance(value, str) else quoted(value))
    dice = {str(die): die for die in COMMON_DICE}
    if sides not in (*dice, "%", ""):
        raise RulesError(f"{name} must be one of d{', d'.join(dice)}, not {quoted(value)}.")
    return dice.get(sides, 100)


def _dice(_: str) -> dict[str, str]:
    return {"": "Find it from the rows"} | {str(die): f"d{die}" for die in COMMON_DICE}


def _lines(value: object, name: str) -> str:
    """Text, or a list of it. A doubled brace counts as one character, as it did in format 2."""
    if isinstance(value, list | tuple):
        parts = (str(one) if isinstance(one, Effect) else one for one in value)
        value = "\n".join(read_text(one, name, 2 * LONGEST_TABLE) for one in parts)
    doubled = len(value) - len(single_braces(value)) if isinstance(value, str) else 0
    return read_text(value, name, LONGEST_TABLE + doubled)


def _effects(example: str) -> Any:
    return part(_lines, example, default=(), ask="Effects")


class WithEffects(Entry):
    effects: tuple[Effect, ...]

    @property
    def all_effects(self) -> tuple[Effect, ...]:
        return self.effects

    def _read(self, each: Field[Any]) -> object:
        value = super()._read(each)
        return read_effects(str(value), self.game) if each.name == "effects" else value


@dataclass(frozen=True, kw_only=True)
class NamedCondition(WithEffects):
    called = "Condition"
    about = "A condition, which a row, a weapon or the GM can put on a combatant."
    unique = "name"

    name: str = part(_condition_name, "Dazed", ask="Name")
    effects: tuple[Effect, ...] = _effects("{checks -20}")
    lasts: str = part(read_line, "for 2 turns", default="", ask="How long it lasts")
    text: str = part(read_text, "Your ears ring.", default="", ask="Notes", lines=2)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_borne(self.effects, "condition")
        object.__setattr__(self, "lasts", self.lasts and str(self.duration))

    @cached_property
    def duration(self) -> Duration:
        """Unless whatever gives it names another."""
        return read_duration(self.lasts, self.game) if self.lasts else Duration()

    @property
    def identity(self) -> tuple[str, str]:
        return self.game, squeezed(self.name)

    def in_words(self) -> str:
        """What it does while it lasts."""
        return in_words(self.effects, ROUND[self.game])


@dataclass(frozen=True, kw_only=True)
class Gear(WithEffects):
    unique: ClassVar[str] = "name"

    game: str = part(_altreal, "altreal", default="altreal", ask="")


@dataclass(frozen=True, kw_only=True)
class Weapon(Gear):
    called = "Weapon"
    about = "An AltReal weapon, which rosters and calculators accept by name."

    name: str = part(_gear_name, "Longsword", ask="Name")
    base: int | str = part(_damage, 14, ask="Base damage")
    """A number, or dice such as "2d8"."""
    text: str = part(read_text, "Needs both hands.", default="", ask="Notes", lines=2)
    effects: tuple[Effect, ...] = _effects("{bleed 1}")

    @cached_property
    def damage(self) -> Amount:
        return read_amount(str(self.base))

    @property
    def points(self) -> int:
        """Where one number must stand for dice, their average, rounded down."""
        return int(self.damage.mean)

    def in_words(self) -> str:
        return in_words(self.effects)


@dataclass(frozen=True, kw_only=True)
class Armor(Gear):
    called = "Armor"
    about = "AltReal armor, which rosters and calculators accept by name."

    name: str = part(_gear_name, "Chain mail", ask="Name")
    stops: int = part(_points, 5, ask="Damage it stops")
    text: str = part(read_text, "Too loud to sneak in.", default="", ask="Notes", lines=2)
    effects: tuple[Effect, ...] = _effects("{agl -10}")

    def __post_init__(self) -> None:
        super().__post_init__()
        check_borne(self.effects, "armor")

    @property
    def points(self) -> int:
        return self.stops

    def in_words(self) -> str:
        return in_words(self.effects, ROUND[self.game])


class Band(NamedTuple):
    """A row as it is played. Its text is its words alone."""

    rolls: range
    text: str
    effects: tuple[Effect, ...]

    def in_words(self) -> str:
        does = in_words(self.effects)
        return f"{self.text} ({does})" if self.text and does else self.text or does


@dataclass(frozen=True, kw_only=True)
class D100Table(Entry):
    called = "Table"
    about = "A table to roll on. Effects in braces are obeyed, and the rest is words."
    unique = "name"

    game: str = part(read_game, "altreal", default="altreal", ask="Game")
    use: str = part(_table_use, LOCATION, ask="Rolled for", choices=lambda _: TABLE_TITLES)
    name: str = part(read_line, "Where it lands", default="", ask="Name")
    die: int = part(_die, 100, default=None, ask="Die", choices=_dice)
    """If none is given, it is found from the rows."""
    rows: tuple[str, ...] = part(
        _lines, ["01-10 Head {damage x2}", "11-60 Body", "61-00 A limb"], ask="Rows", lines=6
    )

    def _read(self, each: Field[Any]) -> object:
        value = super()._read(each)
        if each.name != "rows":
            return value
        reading = read_table(str(value).splitlines(), self.die)
        object.__setattr__(self, "die", reading.die)
        rows = tuple(map(str, reading.rows))
        _lines(rows, "rows")  # What is kept must read back.
        return rows

    def __post_init__(self) -> None:
        super().__post_init__()
        on_the_blow = [one for one in self.effects if one.does in ON_THE_BLOW]
        if on_the_blow and self.use in (FUMBLE, BY_HAND):
            pool = "ph" if self.game == "altreal" else "hits"
            raise RulesError(
                f"{on_the_blow[0]} changes a blow, and this table is not rolled for one. "
                f"To hurt somebody, write as in {{drain 2 {pool}}}."
            )

    def to_table(self) -> dict[str, object]:
        """A d100 goes without saying, so that older versions read the file."""
        return {key: it for key, it in super().to_table().items() if (key, it) != ("die", 100)}

    @property
    def identity(self) -> tuple[str, str]:
        return self.game, (self.name or self.use).casefold()

    @property
    def heading(self) -> str:
        return self.name or TABLE_TITLES[self.use]

    @cached_property
    def bands(self) -> list[Band]:
        bands = []
        for row in read_rows(self.rows, self.die):
            try:
                bands.append(Band(row.rolls, *words_and_effects(row.text, self.game)))
            except RulesError as error:
                raise RulesError(f"The row for {self.shown(row.rolls)}: {error}") from None
        return bands

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        """Of all its rows."""
        return tuple(effect for band in self.bands for effect in band.effects)

    @property
    def all_effects(self) -> tuple[Effect, ...]:
        return self.effects

    def band(self, roll: int) -> Band:
        roll = whole(roll, f"A roll of a d{self.die}", 1, self.die)
        return next(band for band in self.bands if roll in band.rolls)

    def result(self, roll: int) -> str:
        """The row's words."""
        return self.band(roll).text

    def shown(self, rolls: range) -> str:
        """As this table's die shows them: "01–07" on a d100, and "1–7" on any other."""
        return rolls_on(self.die, rolls)
