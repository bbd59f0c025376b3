"""The sums of one AltReal attack: who rolls, in what order, and what damage is left."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from aeious.altreal.attack import Attack, aid_points, is_critical
from aeious.altreal.chart import ChartRow, Grade
from aeious.altreal.defence import Defence, FreeAction, evasion_points
from aeious.settings.fight_content import CRITICAL, LOCATION
from aeious.settings.ruleset import Ruleset

ATTACK, EVASION, AID = "attack", "evasion", "aid"
ROLL_NAMES = (ATTACK, EVASION, AID, *FreeAction)
TABLE_ROLLS = (LOCATION, CRITICAL)
"""On a table's own d100 tables. They give words, so the damage never waits for them."""


@dataclass(frozen=True)
class Throw:
    """A roll, read on its row of the chart."""

    name: str
    roll: int
    grade: Grade | None
    fumbled: bool
    points: int
    """What it adds to the damage percentage."""


@dataclass(frozen=True)
class Lookup:
    """A table's own d100 table that a hit calls for, and what its roll gave, if it was made."""

    name: str
    roll: int | None
    result: str


@dataclass(frozen=True)
class Blow:
    """An attack, as far as its rolls have taken it."""

    attack: Attack
    defence: Defence
    row: ChartRow
    response_rows: Mapping[str, ChartRow]
    """Those of the evasion, aid and free actions on hand, in the order to roll them."""
    strike: Throw | None = None
    responses: tuple[Throw, ...] = ()
    unneeded: tuple[str, ...] = ()
    """The free actions that found no damage left to stop."""
    waiting_for: str | None = None
    lookups: tuple[Lookup, ...] = ()

    @property
    def throws(self) -> tuple[Throw, ...]:
        return (self.strike, *self.responses) if self.strike else ()

    @property
    def grade(self) -> Grade | None:
        return self.strike.grade if self.strike else None

    @property
    def percent(self) -> int:
        """The grade's own percentage, as the responses and health leave it."""
        return max(0, sum(throw.points for throw in self.throws) + self.attack.health_modifier)

    @property
    def critical(self) -> bool:
        return self.grade is not None and is_critical(self.grade, self.percent)

    @property
    def damage(self) -> int:
        return self.attack.damage(self.grade, self.percent, self.defence.armor) if self.grade else 0

    def as_called(self, rules: Ruleset) -> bool:
        return self.grade is not None and self.attack.call.lands_on(self.grade, rules)


def rolls_in_play(attack: Attack, defence: Defence) -> list[str]:
    """The names of the rolls that this attack may call for."""
    rests_on = {
        ATTACK: attack.sc,
        EVASION: defence.evasion_sc,
        AID: attack.aid_sc,
        FreeAction.FD: defence.agility,
        FreeAction.FP: defence.fp_sc,
        FreeAction.FS: defence.fs_sc,
    }
    return [name for name, stat in rests_on.items() if stat is not None]


def declared(attack: Attack, defence: Defence, rules: Ruleset) -> Blow:
    """The blow before any roll."""
    with_actions = {EVASION: defence.evasion(rules), AID: attack.aid(rules)}
    rows = {name: row for name, row in with_actions.items() if row}
    rows.update(defence.free_actions(rules).items())
    return Blow(attack, defence, attack.row(rules), rows)


def rolled(blow: Blow, rolls: Mapping[str, int], rules: Ruleset) -> Blow:
    """The actor rolls. A hit meets evasion and aid, then free actions while damage is left."""
    if ATTACK not in rolls:
        return replace(blow, waiting_for=ATTACK)
    blow = replace(blow, strike=_throw(ATTACK, rolls[ATTACK], blow.row, rules))
    if blow.grade is None:
        return blow
    for name, row in blow.response_rows.items():
        if isinstance(name, FreeAction) and not blow.damage:
            blow = replace(blow, unneeded=(*blow.unneeded, name))
        elif name in rolls:
            blow = replace(blow, responses=(*blow.responses, _throw(name, rolls[name], row, rules)))
        else:
            return replace(blow, waiting_for=str(name))
    return replace(blow, lookups=tuple(_lookups(blow, rolls, rules)))


def _lookups(blow: Blow, rolls: Mapping[str, int], rules: Ruleset) -> Iterator[Lookup]:
    called_for = {LOCATION: blow.percent > 0 and not blow.as_called(rules), CRITICAL: blow.critical}
    for name in TABLE_ROLLS:
        if called_for[name] and (table := rules.d100_table(name)):
            roll = rolls.get(name)
            yield Lookup(name, roll, table.result(roll) if roll else "")


def _throw(name: str, roll: int, row: ChartRow, rules: Ruleset) -> Throw:
    grade, fumbled = row.grade(roll), row.is_fumble(roll)
    if name == ATTACK:
        points = grade.read_from(rules.altreal.damage) if grade else 0
    elif name == AID:
        points = aid_points(grade, rules)
    else:
        points = evasion_points(grade, fumbled=fumbled, rules=rules)
    return Throw(name, roll, grade, fumbled, points)
