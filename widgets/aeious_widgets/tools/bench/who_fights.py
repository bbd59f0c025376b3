"""The bench's party and foes: the table's own, which are remembered, or those that a link lends."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any
from zlib import crc32

import ipywidgets as widgets

from aeious import RulesError
from aeious.fights.engine.entries import compact
from aeious.fights.engine.scene import MOST_COMBATANTS
from aeious.table import samples, shelves
from aeious.table.characters import Shelf
from aeious.table.encounters import Encounter
from aeious.table.ledger.changes import Change
from aeious.table.line_ups import LineUp, line_up_of, lining_up
from aeious.table.shelving import groups_of
from aeious_widgets.kit.form_parts import offer
from aeious_widgets.kit.inputs import button, fold, menu, number_box, open_slider, pick, row
from aeious_widgets.live import values
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.state import State
from aeious_widgets.live.tree import is_control, name_controls, walk
from aeious_widgets.tools.bench.change_list import Line, Lines
from aeious_widgets.tools.bench.forecast_cast import Cast
from aeious_widgets.tools.bench.library_menus import (
    character_choices,
    chosen_character,
    foe_choices,
)
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.table_tool import TableTool

LINKED = ("cast", "number", "targeting", "seed")
Loan = tuple[Cast, LineUp]

_MOST_ON_THE_SLIDER = 20
_FROM_THE_LINK = "linked"
_TARGETS = {"Any foe": "random", "The weakest foe": "weakest"}


class WhoFights:
    """Parts for the bench to lay out. After `draw`, it holds a `cast`, or else a `refusal`."""

    def __init__(self, tool: TableTool, game: Game[Any, Any], number: int) -> None:
        self._tool, self._engine, self._usual_number = tool, game.engine, number
        first = next(one for one in samples.foes(game.engine) if one.name == game.sample_foe)
        self.cast = self._samples = self._shown = Cast(tuple(samples.heroes(game.engine)), first)
        self.loan: Loan | None = None
        self.refusal = ""

        self.number = open_slider("Number of foes", number, 1, _MOST_ON_THE_SLIDER)
        self.targeting = pick("Whom does everyone attack?", _TARGETS.items())
        self.seed = number_box("Seed for the dice")
        self._boxes = {"number": self.number, "targeting": self.targeting, "seed": self.seed}
        name_controls(self._boxes)
        for name, control in self._boxes.items():
            for part in filter(is_control, walk(control)):
                marks(part).take = partial(self._set, name)
        self.foe, self.newcomer = menu("Foe or encounter", []), menu("Someone to add", [])
        name_controls({"foe": self.foe, "newcomer": self.newcomer}, in_link=False)
        self._parcel, asked_for = State("cast", in_link=True), State("encounter", in_link=True)
        marks(self._parcel).take = lambda _: None
        marks(self.foe).take = marks(asked_for).take = self.face
        self._party, self._others = Lines("hero", "Remove"), Lines("foe", "Remove")
        buttons = {
            "add-hero": button("Add to the party", partial(self._add, "party")),
            "add-foe": button("Add to the foes", partial(self._add, "others")),
            "start-again": button("Start again", self._start_again),
        }
        name_controls(buttons)
        lists = (self._party, self._others, self.newcomer, row(*buttons.values()))
        self.folds: list[widgets.Widget] = [
            fold("Change the party, or add more foes", *lists),
            fold("Roll different dice", self.seed),
            *(self._parcel, asked_for),
        ]
        self._show_cast()

    @property
    def is_in_link(self) -> bool:
        usual = [self._usual_number, LineUp.targeting, LineUp.seed]
        return bool(self._parcel.value) or [box.value for box in self._boxes.values()] != usual

    def draw(self) -> None:
        table, chosen = self._tool.table, self._line_up
        choices = foe_choices(table, self._engine)
        if self.loan:
            choices.insert(0, (f"{self.loan[0].foe.name} (from the link)", _FROM_THE_LINK))
        record = chosen.foe if chosen.foe in dict(choices).values() else self._first_foe()
        offer(self.foe, choices)
        offer(self.newcomer, character_choices(table, self._engine))
        self.foe.value, self.refusal = record, ""
        try:
            self.cast, number = self._cast_against(record)
        except RulesError as error:
            self.cast, number, self.refusal = self._samples, self._usual_number, str(error)
        if chosen.number is not None and chosen.foe == record:
            number = chosen.number
        self.number.value = number
        is_known = chosen.targeting in _TARGETS.values()
        self.targeting.value = chosen.targeting if is_known else LineUp.targeting
        self.seed.value = chosen.seed
        if self.cast != self._shown:
            self._show_cast()

    def described_by(self, link: Mapping[str, str]) -> Loan:
        """A link with no cast was made with the samples. A RulesError refuses a damaged one."""
        cast = Cast.from_parcel(link["cast"], self._engine) if link.get("cast") else self._samples
        chosen: dict[str, Any] = {"foe": _FROM_THE_LINK, "number": self._usual_number}
        for name in self._boxes.keys() & link.keys():
            *_, box = walk(self._boxes[name])
            trait, value = values.trait_for(box, link[name])
            chosen[name] = values.chosen(box, value) if trait == "index" else value
        return cast, LineUp(**chosen)

    def borrow(self, cast: Cast, chosen: LineUp) -> None:
        """Show a link's line-up. It is kept only if it is the table's own, and replaces nothing."""
        self.loan = None
        self.draw()
        boxes = {name: getattr(chosen, name) for name in self._boxes}
        if not self.refusal and self._packed(cast) == self._parcel.value:
            if all(self._boxes[name].value == value for name, value in boxes.items()):
                return
            if self._line_up == LineUp():
                self._choose(replace(chosen, foe=self.foe.value))
                return
        own = cast.as_in(self._tool.table, self._engine)  # which has the notes that a link lacks
        self.loan = (own if self._packed(own) == self._packed(cast) else cast), chosen

    def face(self, record: str) -> None:
        if record:
            is_one_foe = not any(
                isinstance(self._tool.table.thing(one), Encounter)
                for one in (record, self.foe.value)
            )
            chosen = replace(self._line_up, foe=record, number=self.number.value)
            self._choose(chosen if is_one_foe else chosen.against(record))

    @property
    def _line_up(self) -> LineUp:
        return self.loan[1] if self.loan else line_up_of(self._tool.table, self._engine.name)

    def _choose(self, chosen: LineUp) -> None:
        if self.loan:
            self.loan = self.loan[0], chosen
        else:
            self._tool.table.apply(Change("", lining_up(self._engine.name, chosen)))
        self._tool.refresh()

    def _start_again(self) -> None:
        self._choose(LineUp() if not self.loan else LineUp(_FROM_THE_LINK, self.number.value))

    def _set(self, name: str, value: Any) -> None:
        changes = {"foe": self.foe.value, "number": self.number.value} if name == "number" else {}
        self._choose(replace(self._line_up, **changes | {name: value}))

    def _first_foe(self) -> str:
        table, engine = self._tool.table, self._engine
        met = (one for one in table.encounters(engine) if groups_of(table, engine, one))
        own = table.characters(engine, Shelf.BESTIARY)
        return str((next(met, None) or next(iter(own), self._samples.foe)).record)

    def _cast_against(self, record: str) -> tuple[Cast, int]:
        """The cast, and the usual number of its main foe."""
        table, engine = self._tool.table, self._engine
        party = self._edited("party", self.loan[0].party if self.loan else None)
        if self.loan and record == _FROM_THE_LINK:
            foe, number, others = self.loan[0].foe, self._usual_number, list(self.loan[0].others)
        elif isinstance(encounter := table.thing(record), Encounter):
            if not (groups := groups_of(table, engine, encounter)):
                raise RulesError(
                    f"“{encounter.name}” has no foes yet. Add some in the library, "
                    "or choose other foes."
                )
            (foe, number), *rest = sorted(groups, key=lambda group: -group[1])
            others = [one for one, copies in rest for _ in range(copies)][:MOST_COMBATANTS]
        else:
            foe, others = chosen_character(table, engine, record), []
            is_samples = (party, foe) == (self._samples.party, self._samples.foe)
            number = self._usual_number if is_samples else max(1, len(party))
        return Cast(party, foe, self._edited("others", others)), number

    def _edited(self, side: str, members: Iterable[Any] | None) -> tuple[Any, ...]:
        """Less those left out, and with those added. None stands for the table's party."""
        table, chosen = self._tool.table, self._line_up
        left_out, kept = Counter(getattr(chosen, f"{side}_left_out")), []
        for one in shelves.party(table, self._engine) if members is None else members:
            left_out[one.record] -= 1
            if left_out[one.record] < 0:
                kept.append(one)
        added = (table.character(self._engine, it) for it in getattr(chosen, f"{side}_added"))
        return (*kept, *filter(None, added))

    def _add(self, side: str) -> None:
        self._move(self.newcomer.value, f"{side}_left_out", f"{side}_added")

    def _remove(self, side: str, record: str) -> None:
        self._move(record, f"{side}_added", f"{side}_left_out")

    def _move(self, record: str, off: str, onto: str) -> None:
        """Take them off one list, or if they are not on it, put them on the other."""
        chosen = self._line_up
        listed = list(getattr(chosen, off))
        changes: dict[str, Any] = {onto: (*getattr(chosen, onto), record)}
        if record in listed:
            listed.remove(record)
            changes = {off: tuple(listed)}
        self._choose(replace(chosen, **changes))

    def _packed(self, cast: Cast) -> str:
        return "" if cast == self._samples else cast.parcel(self._engine)

    def _show_cast(self) -> None:
        self._shown, self._parcel.value = self.cast, self._packed(self.cast)
        self._party.show(self._lines("party", "In the party"))
        self._others.show(self._lines("others", "With the foes"))

    def _lines(self, side: str, about: str) -> Iterator[Line]:
        for one, number in Counter(getattr(self.cast, side)).items():
            name = shelves.label(one) + (f" × {number}" if number > 1 else "")
            text = join(tag("strong", name), tag("small", about))
            key = f"{crc32(compact(one).encode()):08x}"
            yield key, one.name, text, partial(self._remove, side, one.record)
