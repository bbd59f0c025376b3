"""AltReal's defences: evading with an action, and the free actions that need none."""

from dataclasses import dataclass, replace
from enum import StrEnum

from aeious.altreal.chart import ChartRow, Grade, fumbling_rolls, held_row, success_chart
from aeious.core.errors import PlainInts, whole
from aeious.core.working import Shown
from aeious.settings import altreal_notes as notes
from aeious.settings.chart import key_number
from aeious.settings.ruleset import AS_WRITTEN, Ruleset


class FreeAction(StrEnum):
    FD = "FD"
    FP = "FP"
    FS = "FS"


@dataclass(frozen=True)
class Defence(PlainInts, Shown):
    """What a defender puts up against one attack. None means that it is not used."""

    evasion_sc: int | None = None
    evasion_penalty: int = 0
    agility: int | None = None
    """AGL, for a Free Dodge."""
    fp_sc: int | None = None
    fs_sc: int | None = None
    armor: int = 0
    dodge_modifier: int = 0
    """On the SC of a Free Dodge, which is only a share of AGL."""

    def __post_init__(self) -> None:
        super().__post_init__()
        whole(self.armor, "Armor", 0)
        whole(self.evasion_penalty, "The defender's penalty")

    def evasion(self, rules: Ruleset) -> ChartRow | None:
        if self.evasion_sc is None:
            return None
        return success_chart(self.evasion_sc, -self.evasion_penalty, rules=rules)

    def free_actions(self, rules: Ruleset) -> dict[FreeAction, ChartRow]:
        """Those in use, in the order to roll them: best chance first."""
        rows = {}
        if self.agility is not None:
            rows[FreeAction.FD] = free_dodge(self.agility, self.dodge_modifier, rules=rules)
        for action, sc in ((FreeAction.FP, self.fp_sc), (FreeAction.FS, self.fs_sc)):
            if sc is not None:
                rows[action] = success_chart(sc, rules=rules)
        return dict(sorted(rows.items(), key=lambda item: (-item[1].tops[-1], -item[1].sc)))


@held_row
def free_dodge(agility: int, modifier: int = 0, *, rules: Ruleset = AS_WRITTEN) -> ChartRow:
    """The row of the chart that a Free Dodge rolls on."""
    share = rules.altreal.free_dodge_percent
    sc = whole(agility, "AGL", 0) * share // 100
    row = success_chart(sc, modifier, rules=rules)
    if not rules.altreal.free_dodge_on_chart:
        row = _unrounded(row, rules)

    halving = rules.step(f"{share}% of AGL {agility} is {sc}.", "altreal.free_dodge_percent")
    if rules.altreal.free_dodge_on_chart:
        reading = rules.step(f"Read {sc} on the chart as an SC.", note=notes.FREE_DODGE)
        return replace(row, working=(halving, reading, *row.working))
    text = f"No chance is lost to rounding: E ends at {row.bands[Grade.E][-1]}."
    return replace(row, working=(halving, *row.working, rules.step(text, note=notes.FREE_DODGE)))


def _unrounded(row: ChartRow, rules: Ruleset) -> ChartRow:
    """The row with grade E stretched to the SC itself, up to the key number."""
    *better, e_top = row.tops
    top = max(e_top, min(row.sc, key_number(row.sc, rules.altreal.chart)))
    return replace(row, tops=(*better, top), fumbles=fumbling_rolls(top, rules))


def evasion_points(grade: Grade | None, *, fumbled: bool, rules: Ruleset) -> int:
    """What one evasion or free action does to the attack's damage percentage."""
    if grade is not None:
        return -grade.read_from(rules.altreal.evasion)
    return rules.altreal.fumbled_evasion if fumbled else 0
