"""An AEIOUS attack, and the dodge or block that meets it."""

from dataclasses import dataclass
from fractions import Fraction

from aeious.check_working import modifying, telling
from aeious.checks import Check, Kind, divisor, held_check, work_out
from aeious.core.dice import ROLLS, show_rolls
from aeious.core.errors import RulesError, whole
from aeious.core.working import Shown, Step, Summary, Working, number, percent
from aeious.settings import aeious_notes as notes
from aeious.settings.ruleset import AS_WRITTEN, Ruleset


@dataclass(frozen=True)
class Exchange(Shown):
    attack: Check
    dodge: Check | None
    """None when no defence is made."""
    working: Working

    @property
    def chance(self) -> Fraction:
        """The chance that the attack lands."""
        return _landing(self.attack, self.dodge)

    def lands(self, attack_roll: int, dodge_roll: int | None = None) -> bool:
        if not self.attack.succeeds(attack_roll):
            return False
        if self.dodge is None:
            return True
        if dodge_roll is None:
            raise RulesError("The attack succeeds, so the defender's roll is needed.")
        return not self.dodge.succeeds(dodge_roll)

    def summary(self) -> Summary:
        dodge = f"dodge on {show_rolls(self.dodge.successes)}" if self.dodge else "no defence"
        rolls = f"attack on {show_rolls(self.attack.successes)}, {dodge}"
        return Summary(f"{percent(self.chance)} to land, {rolls}", self.working)


def exchange(
    offence: int,
    defence: int = 0,
    dodge: int | None = None,
    minuses: int = 0,
    *,
    attack_luck: int = 0,
    dodge_luck: int = 0,
    modifiers: tuple[int, int] = (0, 0),
    rules: Ruleset = AS_WRITTEN,
) -> Exchange:
    """Offence against defence, then dodge against the attack form's minuses.

    `modifiers` are on the attack and the dodge. A penalty adds to what each is up against.
    """
    on_attack, on_dodge = modifiers
    offence, defence = whole(offence, "The offence", 0), whole(defence, "The defence", 0)
    offence, defence = offence + max(on_attack, 0), defence - min(on_attack, 0)
    attack = _opposed(offence, defence, attack_luck, rules=rules)
    text = f"Attack: offence {number(offence)} against defence {number(defence)}."
    steps = [rules.step(text, note=notes.COMBAT_VALUES), *attack.working]
    if dodge is None:
        return Exchange(attack, None, (*steps, Step("No defence is made, so a success lands.")))

    dodge, minuses = whole(dodge, "The dodge", 0), whole(minuses, "The minuses", 0)
    dodge, minuses = dodge + max(on_dodge, 0), minuses - min(on_dodge, 0)
    evasion = _opposed(dodge, minuses, dodge_luck, rules=rules)
    text = f"Dodge: {number(dodge)} against the attack form's minuses of {number(minuses)}."
    steps += [rules.step(text, note=notes.COMBAT_VALUES), *evasion.working]
    text = (
        f"The attack must succeed ({percent(attack.chance)}) and the dodge must fail "
        f"({percent(1 - evasion.chance)}): {percent(_landing(attack, evasion))}."
    )
    return Exchange(attack, evasion, (*steps, rules.step(text, note=notes.LANDING)))


def is_critical(attack_roll: int) -> bool:
    """For a table's own critical table, if the attack lands. The game has no criticals."""
    return attack_roll == ROLLS[0]


def is_fumble(attack_roll: int) -> bool:
    """For a table's own fumble table."""
    return attack_roll == ROLLS[-1]


@held_check
def _opposed(level: int, against: int, luck: int, *, rules: Ruleset) -> Check:
    value = level - against  # before any divisor
    sums = work_out(value, divisor(Kind.COMBAT, rules=rules), rules, luck=whole(luck, "Luck", 0))
    working = (
        *modifying(level, -against, 1, value, None, rules),
        *telling(sums, "aeious.divisors.combat", rules),
    )
    return Check(Kind.COMBAT, level, sums.target, working)


def _landing(attack: Check, dodge: Check | None) -> Fraction:
    return attack.chance * (1 - dodge.chance if dodge else 1)
