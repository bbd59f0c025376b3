"""The percentile check."""

from collections.abc import Iterable

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, Check, Kind, Ruleset, check
from aeious.core.dice import show_roll
from aeious.core.working import percent
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.html_pieces import headline, verdict
from aeious_widgets.kit.inputs import LevelInput, RollInput, fold, modifier_input, open_slider, pick
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.kit.python_lines import recorded
from aeious_widgets.kit.roll_pictures import Band, hundred_rolls


@calculator
def check_calculator(
    level: int = 20, *, rules: Ruleset = AS_WRITTEN, brief: bool = False
) -> widgets.Widget:
    """A `brief` one leads with the dice, and leaves out the working."""
    level_input, kind = LevelInput("Level", level), kind_input(Kind)
    modifier, luck, dice = modifier_input(), luck_input(), RollInput()

    def solve() -> View:
        result = recorded(check, "result")(
            level_input.value, kind.value, modifier.value, luck.value, rules=rules
        )
        return View(
            headline(
                to_roll(result), f"{percent(result.chance)} chance.", outcome(result, dice.roll)
            ),
            check_picture(result, dice.roll),
            () if brief else result.working,
        )

    inputs = {"level": level_input, "kind": kind, "modifier": modifier, "luck": luck, "roll": dice}
    if brief:
        more = fold("Kind, modifier and Luck", kind, modifier, luck)
        return Panel(solve, inputs, [level_input, dice], after=[more])
    more = fold("Modifier and Luck", modifier, luck)
    return Panel(solve, inputs, [level_input, kind], after=[dice, more])


def short_name(kind: Kind) -> str:
    return "IA" if kind is Kind.IA else kind.term


def kind_input(
    kinds: Iterable[Kind], description: str = "Kind", value: Kind | None = None
) -> widgets.ToggleButtons:
    return pick(description, [(short_name(kind), kind) for kind in kinds], value)


def luck_input() -> LevelInput:
    return open_slider("Luck", 0, 0, 100)


def to_roll(result: Check) -> str:
    return f"Roll {show_roll(result.target)} or lower" if result.target else "No roll succeeds"


def outcome(result: Check, roll: int | None) -> Markup | None:
    if roll is None:
        return None
    good = recorded(result.succeeds)(roll)
    return verdict(f"{show_roll(roll)} {'succeeds' if good else 'fails'}.", good=good)


def check_picture(result: Check, roll: int | None) -> Markup:
    bands = [Band("Success", result.successes, "success"), Band("Failure", result.failures, "fail")]
    return hundred_rolls(bands, roll)
