"""The Background roll, on a d20 made of two d10."""

import ipywidgets as widgets
from markupsafe import Markup

from aeious.altreal import d20_from, extraordinary_attribute, notes
from aeious.altreal.background import ATTRIBUTES, D10, UNNAMED, background_working, read_die
from aeious_widgets.kit.calculator import calculator
from aeious_widgets.kit.html_pieces import badge, headline, table
from aeious_widgets.kit.inputs import DICE, button, slider
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.kit.python_lines import recorded
from aeious_widgets.live.markup import join
from aeious_widgets.live.tree import name_controls


@calculator
def background_calculator() -> widgets.Widget:
    first = slider("First d10 (its 0 is 10)", 3, 0, D10[-1])
    second = slider("Second d10 (its 0 is 10)", 8, 0, D10[-1])

    def throw() -> None:
        first.value, second.value = DICE.choice(D10), DICE.choice(D10)

    def solve() -> View:
        rolls = read_die(first.value), read_die(second.value)
        d20 = recorded(d20_from, "d20")(*rolls)
        attribute = recorded(extraordinary_attribute, "attribute")(d20)
        answer = headline(attribute, f"The d20 is {d20}.")
        steps = background_working(*rolls)
        return View(answer, attributes_table(attribute), steps)

    roller = button("Roll the dice", throw)
    name_controls({"dice": roller})
    return Panel(solve, {"first": first, "second": second}, [first, second, roller])


def attributes_table(marked: str | None = None) -> Markup:
    rows = [
        [f"{faces[0]}–{faces[-1]}", join(name, badge(notes.PSI_FACES.label) * (name in UNNAMED))]
        for faces, name in ATTRIBUTES.items()
    ]
    place = list(ATTRIBUTES.values()).index(marked) if marked else None
    return table("Extraordinary attributes", ["d20", "Attribute"], rows, marked=place, cls="wordy")
