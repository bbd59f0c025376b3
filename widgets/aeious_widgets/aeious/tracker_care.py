"""What the GM does to a character by hand: Hits, notes and a change of form."""

from collections.abc import Callable
from functools import partial

import ipywidgets as widgets

from aeious.fights import period
from aeious.fights.aeious.characters import Character, PeriodClock, Played
from aeious_widgets.kit.form_parts import needed_in, number_field, numbers_in, section
from aeious_widgets.kit.inputs import fold, row, switch
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import tag
from aeious_widgets.tools.tracker.tracker import Tracker


class Care:
    """For whoever is picked."""

    def __init__(self, tracker: Tracker[Character, PeriodClock]) -> None:
        self._tracker, self._once = tracker, tracker.one_offs
        self._name = widgets.HTML(**css("picked"))
        rare = fold("Note a wound, or change form", self._wound(), self._form())
        self.forms = [self._quick(), fold("Edit, remove and more", rare, tracker.editor.form)]

    def show(self, picked: Character | None) -> None:
        self._name.value = tag("b", picked.label) if picked else ""

    def _quick(self) -> widgets.Widget:
        tracker = self._tracker
        hits = self._once.option(number_field("Number of Hits", hint="1 Hit"))
        marks(hits).shortcut = "d"

        def change(move: Callable[..., Played]) -> None:
            tracker.fight.play(move, tracker.picked_id(), **numbers_in({"hits": hits}))

        controls = {
            "amount": hits,
            "hurt": tracker.button("Hurt", partial(change, period.hurt), "primary"),
            "heal": tracker.button("Heal", partial(change, period.heal)),
        }
        return section("care", controls, self._name, row(*controls.values())).add_class("quick")

    def _wound(self) -> widgets.Widget:
        tracker = self._tracker
        wound = self._once.option(widgets.Text(description="A wound or other note"))

        def note() -> None:
            who = tracker.picked_id()
            notes = "; ".join(filter(None, (tracker.scene[who].notes, wound.value.strip())))
            tracker.fight.play(period.override, who, notes=notes)

        noting = tracker.button("Add the note", note, "primary")
        return section("wound", {"text": wound, "note": noting}, row(wound, noting))

    def _form(self) -> widgets.Widget:
        tracker = self._tracker
        slots = self._once.option(number_field("The new form's A#"))
        normal = self._once.option(switch("The new form is Normal Mode"))

        def change() -> None:
            who = tracker.picked_id()
            tracker.fight.play(
                period.change_form, who, needed_in(slots), to_normal_mode=normal.value
            )

        shift = tracker.button("Change form", change, "primary")
        controls = {"slots": slots, "normal": normal, "change": shift}
        return section("form", controls, row(slots, shift), normal)
