"""The sums of one AltReal attack: who rolls, in what order, and what damage is left."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from aeious.altreal.attack import Attack, aid_points, is_critical
from aeious.altreal.chart import ChartRow, Grade
from aeious.altreal.defence import Defence, FreeAction, evasion_points
from aeious.core.dice import Amount
from aeious.core.errors import whole
from aeious.outcomes import (
    Dealt,
    Lookup,
    RollNeededError,
    carrying,
    dealing,
    roll_names,
    tables_for,
    total,
)
from aeious.settings.fight_content import CRITICAL, FUMBLE, HIT, LOCATION
from aeious.settings.ruleset import Ruleset

ATTACK, EVASION, AID = "attack", "evasion", "aid"
ROLL_NAMES = (ATTACK, EVASION, AID, *FreeAction)
TABLE_ROLLS = (LOCATION, CRITICAL)
"""On the first of a table's own tables for each. `own_rolls` names every other."""
WEAPON = "weapon"
_ON_A_HIT = (LOCATION, HIT, CRITICAL)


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
    waiting_dice: Amount | None = None
    """Those of the awaited roll, if a house rule calls for it."""
    lookups: tuple[Lookup, ...] = ()
    weapon_roll: int = 0
    dealt: tuple[Dealt, ...] = ()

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
    def lands(self) -> bool:
        """A hit that was not evaded to 0%. Its effects work even if armor stops its damage."""
        return self.grade is not None and self.percent > 0

    @property
    def critical(self) -> bool:
        return self.grade is not None and is_critical(self.grade, self.percent)

    @property
    def damage(self) -> int:
        if self.grade is None:
            return 0
        armor = self.defence.armor
        return self.attack.damage(self.grade, self.percent, armor, self.weapon_roll, self.dealt)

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
    blow = replace(blow, strike=read_throw(ATTACK, rolls[ATTACK], blow.row, rules))
    if blow.grade is None:
        return _with_effects(blow, rolls, rules)
    for name, row in blow.response_rows.items():
        if isinstance(name, FreeAction) and not threatens(blow, rules):
            blow = replace(blow, unneeded=(*blow.unneeded, name))
        elif name in rolls:
            blow = replace(
                blow, responses=(*blow.responses, read_throw(name, rolls[name], row, rules))
            )
        else:
            return replace(blow, waiting_for=str(name))
    return _with_effects(blow, rolls, rules)


def own_rolls(attack: Attack, rules: Ruleset) -> list[str]:
    """The names of the rolls that house rules may add to this attack."""
    tables = tables_for(rules, "altreal", *_ON_A_HIT, FUMBLE)
    rows = (carrying(name, row.effects) for name in tables for row in tables[name].bands)
    for_effects = (name for carried in (attack.effects, *rows) for name in roll_names(carried))
    names = (*tables, *([WEAPON] if attack.dice else []), *for_effects)
    return [*filter(None, dict.fromkeys(names))]


def threatens(blow: Blow, rules: Ruleset) -> bool:
    """Whether a free action has anything left to stop. Dice and effects are yet to be rolled."""
    if blow.damage:
        return True
    if not blow.percent:
        return False
    tables = rules.tables("altreal", *table_uses(blow, rules))
    return bool(blow.attack.dice or blow.attack.effects or any(table.effects for table in tables))


def table_uses(blow: Blow, rules: Ruleset) -> list[str]:
    """Of the tables that the blow calls for."""
    called_for = {
        LOCATION: blow.lands and not blow.as_called(rules),
        HIT: blow.lands,
        CRITICAL: blow.critical,
        FUMBLE: blow.strike is not None and blow.strike.fumbled,
    }
    return [use for use, is_called_for in called_for.items() if is_called_for]


def _with_effects(blow: Blow, rolls: Mapping[str, int], rules: Ruleset) -> Blow:
    """The tables are rolled, then the weapon's dice, then each effect's."""

    def roll(name: str, sides: int, dice: int) -> int:
        if name not in rolls:
            raise RollNeededError(name, sides, dice)
        return whole(rolls[name], f"The {name} roll", dice, dice * sides)

    attack, tables = blow.attack, tables_for(rules, "altreal", *table_uses(blow, rules))
    try:
        for name, table in tables.items():
            # Words change no number, so the damage never waits for a table of words alone.
            shown = roll(name, table.die, 1) if table.effects or name in rolls else None
            blow = replace(blow, lookups=(*blow.lookups, Lookup(name, shown, table)))
        if blow.lands and attack.dice:
            blow = replace(blow, weapon_roll=total(WEAPON, attack.dice, roll))
        from_rows = (one for lookup in blow.lookups for one in lookup.carried)
        carried = (*(attack.effects if blow.lands else ()), *from_rows)
        return replace(blow, dealt=dealing(carried, roll))
    except RollNeededError as needed:
        return replace(blow, waiting_for=needed.name, waiting_dice=needed.dice)


def read_throw(name: str, roll: int, row: ChartRow, rules: Ruleset) -> Throw:
    grade, fumbled = row.grade(roll), row.is_fumble(roll)
    if name == ATTACK:
        points = grade.read_from(rules.altreal.damage) if grade else 0
    elif name == AID:
        points = aid_points(grade, rules)
    else:
        points = evasion_points(grade, fumbled=fumbled, rules=rules)
    return Throw(name, roll, grade, fumbled, points)
