"""Every threshold and switchable ruling of AEIOUS, with its value as written."""

from dataclasses import dataclass
from functools import partial

from aeious.core.errors import RulesError
from aeious.core.setting import Table, setting
from aeious.core.working import Label

of_targets = partial(setting, group="Targets")
of_powers = partial(setting, group="Powers")
of_periods = partial(setting, group="Periods")


@dataclass(frozen=True)
class Divisors(Table):
    skill: int = setting(1, "Skill divisor", 1, 100)
    combat: int = setting(1, "Combat divisor", 1, 100)
    sequra: int = setting(5, "Sequra divisor", 1, 100)
    ia: int = setting(10, "Innate Ability divisor", 1, 100)
    omega: int = setting(15, "Omega divisor", 1, 100)


@dataclass(frozen=True)
class Chions(Table):
    ia: int = setting(5, "Chions per Innate Ability level", 0, 100)
    omega: int = setting(10, "Chions per Omega level", 0, 100)
    racial_percent: int = setting(50, "Cost of a racial power, %", 0, 100)
    racial_rounds_up: bool = setting(True, "A racial cost rounds up", label=Label.RULING)
    paid_on_failure: bool = setting(True, "A failed attempt costs Chions", label=Label.RULING)


@dataclass(frozen=True)
class Skills(Table):
    aptitudes: int = setting(10, "Aptitudes in a Skill", 2, 20)
    specialisation_percent: int = setting(
        35, "Share of a specialisation, %", 1, 100, label=Label.RULING
    )
    fortes: int = setting(3, "Fortes in a specialisation", 2, 10)
    forte_percent: int = setting(200, "Level of the chosen forte, %", 100, 500)
    other_forte_percent: int = setting(50, "Level of the other fortes, %", 0, 100)


@dataclass(frozen=True)
class AeiousSettings(Table):
    """The [aeious] table of a house-rules file."""

    ceiling: int = of_targets(90, "Ceiling", 1, 99)
    expertise_step: int = of_targets(1000, "Levels per point of expertise", 1, 100_000)
    expertise_cap: int = of_targets(99, "Highest target", 1, 99)
    expertise_rounding: str = of_targets(
        "nearest", "Expertise rounds", choices=("nearest", "down", "up"), label=Label.RULING
    )
    lowest_target: int = of_targets(1, "Lowest target", 0, 99, label=Label.RULING)
    level_rounds_up: bool = of_targets(False, "Level ÷ divisor rounds up", label=Label.RULING)
    modifier_on_target: bool = of_targets(
        False, "Skill and power modifiers apply to the final target", label=Label.RULING
    )
    divisors: Divisors = setting(Divisors(), "Divisors")
    turn_off_divisor: int = of_powers(2, "Divisor for turning an Omega off", 1, 100)
    turn_off_expertise: bool = of_powers(
        True, "Expertise applies to turning off", label=Label.RULING
    )
    chions: Chions = setting(Chions(), "Chions")
    skills: Skills = setting(Skills(), "Skills")
    period_seconds: int = of_periods(60, "Seconds in a period", 1, 600)
    reflex_divisor: int = of_periods(2, "Slots per Reflex action", 1, 10)
    reflex_rounds_up: bool = of_periods(False, "The Reflex allowance rounds up", label=Label.RULING)
    reflex_without_slots: bool = of_periods(
        False, "Reflex actions remain with no slots left", label=Label.RULING
    )

    def validate(self) -> None:
        """Refuse settings that are each allowed but contradict one another."""
        if self.ceiling > self.expertise_cap:
            raise RulesError(
                f"aeious.ceiling ({self.ceiling}) cannot be above "
                f"aeious.expertise_cap ({self.expertise_cap})."
            )
        if self.lowest_target > self.ceiling:
            raise RulesError(
                f"aeious.lowest_target ({self.lowest_target}) cannot be above "
                f"aeious.ceiling ({self.ceiling})."
            )
