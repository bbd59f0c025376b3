"""One AltReal action from intent to damage, worked out by `blow` and told by `telling`."""

from collections.abc import Mapping
from dataclasses import dataclass

from aeious.altreal.attack import Attack, Readiness
from aeious.altreal.blow import ROLL_NAMES, TABLE_ROLLS, declared, own_rolls, rolled
from aeious.altreal.chart import Grade
from aeious.altreal.defence import Defence
from aeious.altreal.telling import Stage, not_ready, reading, told
from aeious.core.dice import Amount, valid_roll
from aeious.core.errors import RulesError, one_of, quoted
from aeious.core.working import Label, Shown, Step, Summary, Working, number
from aeious.outcomes import Dealt, Lookup
from aeious.settings.ruleset import AS_WRITTEN, Ruleset

_FORMALITIES = (Stage.INTENT, Stage.RESPONSE, Stage.APPLY)


@dataclass(frozen=True)
class Resolution(Shown):
    stages: tuple[tuple[Stage, Working], ...]
    """The steps that were reached, each with its working."""
    rolls: tuple[tuple[str, int], ...]
    """The rolls that were used, in order."""
    waiting_for: str | None = None
    """The name of the roll that must be made before the action can go on."""
    grade: Grade | None = None
    percent: int = 0
    critical: bool = False
    as_called: bool = False
    damage: int = 0
    stopped_by: Step | None = None
    """Why it came to nothing: a weapon that is not ready, or the roll that missed."""
    idle: tuple[Stage, ...] = ()
    """The stages at which there was nothing to do."""
    lookups: tuple[Lookup, ...] = ()
    """The table's own d100 tables that the hit or the fumble calls for."""
    dealt: tuple[Dealt, ...] = ()
    """Every effect. `damage` has counted those that change it."""
    waiting_dice: Amount | None = None
    """Those of the awaited roll, if a house rule calls for it. Give what they show together."""

    @property
    def working(self) -> Working:
        return self._without()

    @property
    def outline(self) -> Working:
        """For a log: the gist less the steps at which nothing happened."""
        steps = self._without(*_FORMALITIES, *self.idle)
        return tuple(step for step in steps if step.label is not Label.MISSING)

    @property
    def gist(self) -> Working:
        """The working less its opening and closing formalities."""
        return self._without(*_FORMALITIES)

    def _without(self, *skipped: Stage) -> Working:
        return tuple(step for stage, steps in self.stages if stage not in skipped for step in steps)

    def summary(self) -> Summary:
        if self.waiting_for:
            return Summary(f"Waiting for the {self.waiting_for} roll", self.working)
        if self.grade is None:
            return Summary("A miss" if self.rolls else "No attack yet", self.working)
        answer = f"{number(self.damage)} damage, grade {self.grade} at {number(self.percent)}%"
        if self.critical:
            answer += ", critical"
        if self.as_called:
            answer += ", as called"
        return Summary(answer, self.working)


def resolve_attack(
    attack: Attack,
    defence: Defence,
    rolls: Mapping[str, int],
    *,
    weapon: str = Readiness.READY,
    rules: Ruleset = AS_WRITTEN,
) -> Resolution:
    """Play an attack as far as the rolls allow. `ROLL_NAMES` and `own_rolls` name them."""
    own = own_rolls(attack, rules)
    names = dict.fromkeys((*ROLL_NAMES, *TABLE_ROLLS, *own))
    for name in rolls:
        if name not in names:
            raise RulesError(f"A roll is one of {', '.join(names)}, not {quoted(name)}.")
    rolls = {name: roll if name in own else valid_roll(roll) for name, roll in rolls.items()}
    blow = declared(attack, defence, rules)
    readiness = one_of(Readiness, weapon, "The weapon")
    if readiness.actions(rules):
        delay = not_ready(readiness, rules)
        return Resolution(((Stage.INTENT, (delay,)),), (), stopped_by=delay)

    blow = rolled(blow, rolls, rules)
    stages, used = told(blow, rules), tuple((throw.name, throw.roll) for throw in blow.throws)
    if blow.strike is None or blow.waiting_for:
        return Resolution(stages, used, blow.waiting_for, waiting_dice=blow.waiting_dice)
    used += tuple((one.name, one.roll) for one in blow.lookups if one.roll)
    if blow.grade is None:
        miss = reading(blow.strike, rules)
        return Resolution(stages, used, stopped_by=miss, lookups=blow.lookups, dealt=blow.dealt)
    return Resolution(
        stages,
        used,
        dealt=blow.dealt,
        lookups=blow.lookups,
        grade=blow.grade,
        percent=blow.percent,
        critical=blow.critical,
        as_called=blow.as_called(rules),
        damage=blow.damage,
        idle=() if blow.response_rows else (Stage.OTHER_SC, Stage.OTHER_ROLL),
    )
