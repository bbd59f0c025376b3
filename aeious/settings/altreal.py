"""Every threshold, switchable ruling and starter table of AltReal, with its value as written."""

from dataclasses import dataclass
from functools import partial

from aeious.core.errors import RulesError
from aeious.core.setting import Table, setting
from aeious.core.working import Label
from aeious.settings.chart import SUCCESSES, Chart

of_loop = partial(setting, group="Combat loop")
of_defence = partial(setting, group="Defence")
of_health = partial(setting, group="Health")
starter = partial(setting, label=Label.HOUSE_RULE)


@dataclass(frozen=True)
class Damage(Table):
    a: int = setting(150, "Damage of an A, %", 0, 500)
    b: int = starter(125, "Damage of a B, %", 0, 500)
    c: int = starter(100, "Damage of a C, %", 0, 500)
    d: int = starter(75, "Damage of a D, %", 0, 500)
    e: int = starter(50, "Damage of an E, %", 0, 500)


@dataclass(frozen=True)
class Evasion(Table):
    a: int = starter(150, "An A evasion takes off", 0, 500)
    b: int = starter(125, "A B evasion takes off", 0, 500)
    c: int = starter(100, "A C evasion takes off", 0, 500)
    d: int = starter(75, "A D evasion takes off", 0, 500)
    e: int = starter(50, "An E evasion takes off", 0, 500)


@dataclass(frozen=True)
class Aid(Table):
    a: int = starter(50, "An aider's A adds", 0, 500)
    b: int = starter(40, "An aider's B adds", 0, 500)
    c: int = starter(30, "An aider's C adds", 0, 500)
    d: int = starter(20, "An aider's D adds", 0, 500)
    e: int = starter(10, "An aider's E adds", 0, 500)


@dataclass(frozen=True)
class Calls(Table):
    area: int = starter(10, "SC cost of calling an area", 0, 100)
    spot: int = starter(25, "SC cost of calling a spot", 0, 100)
    area_lands: str = starter("D", "Lowest grade that lands on an area", choices=SUCCESSES)
    spot_lands: str = starter("B", "Lowest grade that lands on a spot", choices=SUCCESSES)


@dataclass(frozen=True)
class AltRealSettings(Table):
    """The [altreal] table of a house-rules file."""

    chart: Chart = setting(Chart(), "Success Chart")
    iv_drop: int = of_loop(10, "IV drop after a turn", 1, 100)
    highest_iv: int = of_loop(59, "Highest IV", 1, 200)
    lowest_iv: int = of_loop(10, "Lowest IV that acts", 1, 200)
    everyone_acts: bool = of_loop(False, "Everyone acts at least once", label=Label.RULING)
    stringing_actions: int = of_loop(2, "Actions to string a bow", 0, 10)
    free_dodges: int = of_defence(1, "Free Dodges an instant, at least", 0, 10)
    free_dodge_percent: int = of_defence(50, "Free Dodge chance, % of AGL", 0, 200)
    free_dodge_on_chart: bool = of_defence(
        True, "A Free Dodge rounds down like any SC", label=Label.RULING
    )
    fumbled_evasion: int = of_defence(50, "A fumbled evasion adds", 0, 500)
    death_die: int = of_health(4, "Sides of the death countdown's die", 1, 20)
    instant_death: int = of_health(1, "Instants that Instant Death takes", 1, 20)
    pain_overflows: bool = of_health(True, "Pain past PR goes to MH", label=Label.RULING)
    damage: Damage = setting(Damage(), "Damage table (House rule)")
    evasion: Evasion = setting(Evasion(), "Evasion table (House rule)")
    aid: Aid = setting(Aid(), "Aid table (House rule)")
    calls: Calls = setting(Calls(), "Called shots (House rule)")

    def validate(self) -> None:
        """Refuse settings that are each allowed but contradict one another."""
        self.chart.validate()
        if self.lowest_iv > self.highest_iv:
            raise RulesError(
                f"altreal.lowest_iv ({self.lowest_iv}) cannot be above "
                f"altreal.highest_iv ({self.highest_iv})."
            )
