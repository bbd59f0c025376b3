"""What an action sets off in either game: a table's rows, effects with their dice, and damage."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import floor, prod

from aeious.core.dice import Amount
from aeious.core.errors import LARGEST, RulesError
from aeious.core.working import Label, Step, number, signed
from aeious.settings.effects import ON_THE_BLOW, Does, Effect
from aeious.settings.fight_content import D100Table
from aeious.settings.ruleset import Ruleset

Roll = Callable[[str, int, int], int]
"""Given a roll's name, its dice's sides and how many there are, what they show together."""


class RollNeededError(RulesError):
    """The table must type this roll before the action can go on."""

    def __init__(self, name: str, sides: int = 100, dice: int = 1, *, whose: str = "") -> None:
        super().__init__(f"The {name} roll is needed.")
        self.name, self.dice, self.whose = name, Amount(0, dice, sides), whose


@dataclass(frozen=True)
class Carried:
    """An effect, and where it comes from."""

    source: str
    """A weapon's, power's or condition's name, or a row's words."""
    effect: Effect
    roller: str = ""
    """What its dice are named after, if not its source: "critical" gives "critical damage"."""


@dataclass(frozen=True)
class Dealt:
    """An effect whose dice, if it has any, are rolled."""

    source: str
    effect: Effect
    amount: int
    roll: str = ""
    """The name of its roll."""


@dataclass(frozen=True)
class Lookup:
    """One of a table's own tables that an action calls for, and its roll, if that was made."""

    name: str
    roll: int | None
    table: D100Table

    @property
    def result(self) -> str:
        """The row's words, and what it does."""
        return self.table.band(self.roll).in_words() if self.roll else ""

    @property
    def carried(self) -> tuple[Carried, ...]:
        if not self.roll:
            return ()
        row = self.table.band(self.roll)
        return carrying(row.text or self.table.heading, row.effects, self.name)


def carrying(source: str, effects: Iterable[Effect], roller: str = "") -> tuple[Carried, ...]:
    return tuple(Carried(source, effect, roller) for effect in effects)


def tables_for(rules: Ruleset, game: str, *uses: str) -> dict[str, D100Table]:
    """By the names of their rolls: "critical", and for a second such table, "critical 2"."""
    return {
        _numbered(use, place): table
        for use in uses
        for place, table in enumerate(rules.tables(game, use), start=1)
    }


def looked_up(tables: dict[str, D100Table], roll: Roll) -> tuple[Lookup, ...]:
    return tuple(Lookup(name, roll(name, table.die, 1), table) for name, table in tables.items())


def total(name: str, amount: Amount, roll: Roll) -> int:
    """The table types what the dice show, so the 1 of 2d8+1 is added here."""
    if not amount.dice:
        return amount.plus
    shown = roll(name, amount.sides, abs(amount.dice))
    return amount.plus + (shown if amount.dice > 0 else -shown)


def roll_names(carried: Iterable[Carried]) -> Iterator[str]:
    """For each, or blank where it has no dice."""
    times: Counter[str] = Counter()
    for one in carried:
        name = f"{one.roller or one.source} {one.effect.does}" if one.effect.amount.dice else ""
        times[name] += 1
        yield name and _numbered(name, times[name])


def dealing(carried: Iterable[Carried], roll: Roll) -> tuple[Dealt, ...]:
    listed = tuple(carried)
    return tuple(
        Dealt(one.source, one.effect, total(name, one.effect.amount, roll), name)
        for one, name in zip(listed, roll_names(listed), strict=True)
    )


def damage_under(damage: int | Fraction, dealt: Iterable[Dealt], armor: int = 0) -> int:
    """Sums come first and then multipliers. It is rounded down once, and armor comes off last."""
    listed = tuple(dealt)
    added = sum(one.amount for one in listed if one.effect.does is Does.DAMAGE)
    factor = prod(one.effect.factor for one in listed if one.effect.does is Does.MULTIPLY)
    return min(max(0, floor((damage + added) * factor) - armor), LARGEST)


def house_rule(text: str) -> Step:
    return Step(text, Label.HOUSE_RULE)


def lookup_step(lookup: Lookup) -> Step:
    if lookup.roll is None:
        return house_rule(f"Roll on this table's own {lookup.name} table.")
    shown = lookup.table.shown(range(lookup.roll, lookup.roll + 1))
    stop = "" if lookup.result.endswith((".", "!", "?")) else "."
    text = f"The {lookup.name} roll is {shown}: {lookup.result}{stop}"
    is_d100 = lookup.table.die == 100
    return Step(text, Label.HOUSE_RULE, roll=(lookup.name, lookup.roll) if is_d100 else None)


def effect_step(dealt: Dealt, outcome: str = "") -> Step:
    """Such as "A solid blow: damage +1d6, which comes to 4."."""
    rolled = f", which comes to {number(dealt.amount)}" if dealt.roll else ""
    text = f"{dealt.source.rstrip('.!?')}: {dealt.effect.in_words()}{rolled}. {outcome}"
    return house_rule(text.strip())


def sum_in_words(dealt: Iterable[Dealt]) -> str:
    """What `damage_under` does, to follow a blow's own damage: ", + 4, all × 2"."""
    listed = tuple(dealt)
    sums = (signed(one.amount) for one in listed if one.effect.does is Does.DAMAGE)
    factors = (one.effect.factor for one in listed if one.effect.does is Does.MULTIPLY)
    return "".join(f", {term}" for term in (*sums, *(f"all × {float(by):g}" for by in factors)))


def on_the_blow(dealt: Iterable[Dealt]) -> list[Dealt]:
    return [one for one in dealt if one.effect.does in ON_THE_BLOW]


def beside_the_blow(dealt: Iterable[Dealt]) -> list[Dealt]:
    return [one for one in dealt if one.effect.does not in ON_THE_BLOW]


def _numbered(name: str, place: int) -> str:
    return name if place == 1 else f"{name} {place}"
