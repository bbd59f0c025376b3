"""What both games' forecasts share: choosing the sides, and handing the fight to the tracker."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any
from zlib import crc32

import ipywidgets as widgets

from aeious import RulesError, Ruleset
from aeious.fights.engine.entries import compact
from aeious.fights.engine.scene import MOST_COMBATANTS
from aeious.table import samples, shelves
from aeious.table.bookmarks import take_bookmark
from aeious.table.encounters import Encounter
from aeious.table.fights import starting_fight
from aeious.table.ledger.lines import SHELF
from aeious.table.table import Table
from aeious_widgets.kit.form_parts import offer
from aeious_widgets.kit.inputs import button, fold, menu, number_box, open_slider, pick, row
from aeious_widgets.kit.panel import ToolPanel, View
from aeious_widgets.live.hosts import Host, PageHost
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.state import State, unheard
from aeious_widgets.live.tree import name_controls, set_shown
from aeious_widgets.tools.bench.change_list import Line, Lines
from aeious_widgets.tools.bench.forecast_cast import Cast
from aeious_widgets.tools.bench.forecast_job import MOST_ON_THE_SLIDER, Job
from aeious_widgets.tools.bench.forecast_view import forecast_view
from aeious_widgets.tools.bench.library_menus import (
    character_choices,
    chosen_character,
    foe_choices,
    foe_groups,
)
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.handing_over import hand_over

_LINKED = "linked"
_TARGETS = {"At random": "random", "The weakest": "weakest"}


class Forecaster(ToolPanel):
    """Its link holds the cast, and so needs no library to repeat the forecast."""

    keeps = (SHELF,)

    def __init__(self, game: Game[Any, Any], number: int, rules: Ruleset) -> None:
        self._engine, self._rules = game.engine, rules
        self._host: Host = PageHost()
        first = next(one for one in samples.foes(game.engine) if one.name == game.sample_foe)
        self._cast = self._samples = Cast(tuple(samples.heroes(game.engine)), first)
        self._job: Job | None = None
        self._damage, self._further = "", False

        self._number = open_slider("Number of foes", number, 1, MOST_ON_THE_SLIDER)
        self._targeting = pick("Everyone picks a target", _TARGETS.items())
        self._seed = number_box("Seed for the dice")
        self._parcel = State("cast", in_link=True)
        self._asked_for = State("encounter", in_link=True)
        self._plain = self._settings()
        self._foe, self._newcomer = menu("Foe or encounter", []), menu("Someone to add", [])
        self._party, self._others = Lines("hero", "Remove"), Lines("foe", "Remove")
        self._run = button("Run this fight", self._hand_over, "primary")
        self._update = button("Use my library's", lambda: self._recast(self._in_library()))
        self._stale = widgets.VBox(
            [
                widgets.HTML(tag("p", "These characters differ from your library's.")),
                row(self._update),
            ]
        )
        self._lay_out()
        self._foe.observe(self._choose_foes, "value")
        self._parcel.observe(self._unpack, "value")
        marks(self._asked_for).take = self._open_encounter
        self._offer()

    def _lay_out(self) -> None:
        adding = {
            "add-hero": button("Add to the party", partial(self._add, "party")),
            "add-foe": button("Add to the foes", partial(self._add, "others")),
        }
        name_controls({"foe": self._foe, "newcomer": self._newcomer}, in_link=False)
        name_controls({"run": self._run, "update": self._update} | adding)
        lists = (self._party, self._others, self._newcomer, row(*adding.values()))
        super().__init__(
            self._forecast,
            {"number": self._number, "targeting": self._targeting, "seed": self._seed},
            [self._number, self._foe],
            after=[
                *(self._stale, self._targeting, row(self._run)),
                *(fold("The party, and more foes", *lists), fold("Other dice", self._seed)),
                *(self._parcel, self._asked_for),
            ],
        )
        self.add_class("forecast")
        self.prepared = [[self._number]]

    @property
    def filled_from_table(self) -> set[widgets.Widget]:
        return {self._foe}  # the cast says what it shows

    @property
    def _table(self) -> Table:
        return self._host.table

    def keep_in(self, host: Host) -> None:
        self._host = host
        self._offer()
        self._unpack()

    def follow_table(self) -> None:
        record = take_bookmark(self._table, f"{self._engine.name}/forecast")
        if self._offered_at != self._table.revision:
            self._offer()
            if not self._parcel.value:
                self._unpack()
        if record:
            try:
                self._open_encounter(record)
            except RulesError as error:
                self._damage = str(error)
                self.refresh()

    def link_followed(self, link: Mapping[str, str]) -> None:
        if link and not link.keys() & {"cast", "encounter"}:  # it was made with the samples
            self._recast(self._samples)

    def _open_encounter(self, record: str) -> None:
        """The library names one. From here on, the cast says who fights."""
        if record:
            party = tuple(shelves.party(self._table, self._engine))
            self._face(record, replace(self._cast, party=party, others=()))

    @property
    def unfinished(self) -> bool:
        return bool(self._job and self._job.unfinished and not self._run.disabled)

    def go_on(self) -> None:
        self._further = True
        self.refresh()

    def _forecast(self) -> View:
        further, self._further = self._further, False
        self._run.disabled = True  # and so it stays, if this is refused
        if self._damage:
            raise RulesError(self._damage)
        job, asked = self._job, (self._cast, self._targeting.value, self._seed.value)
        if job is None or (job.cast, job.targeting, job.seed) != asked:
            job = self._job = Job(*asked, self._rules)
        job.ask(self._number.value)
        if further:
            job.go_on()
        self._run.disabled = False
        return forecast_view(job)

    def _settings(self) -> tuple[object, ...]:
        return self._number.value, self._targeting.value, self._seed.value

    def _unpack(self, _: object = None) -> None:
        if not self._parcel.value:
            # With no cast, a link that sets anything else was made with the samples.
            is_plain = self._settings() == self._plain
            party = shelves.party(self._table, self._engine) if is_plain else self._samples.party
            self._recast(replace(self._samples, party=tuple(party)))
            return
        try:
            cast = Cast.from_parcel(self._parcel.value, self._engine)
        except RulesError as error:
            self._damage = str(error)
            self.refresh()
            return
        own = cast.as_in(self._table, self._engine)  # which has the notes that a link leaves out
        self._recast(own if self._packed(own) == self._packed(cast) else cast)

    def _packed(self, cast: Cast) -> str:
        return "" if cast == self._samples else cast.parcel(self._engine)

    def _in_library(self) -> Cast:
        return self._cast.as_in(self._table, self._engine)

    def _recast(self, cast: Cast, chosen: str = "") -> None:
        parcel = self._packed(cast)
        self._cast, self._damage = cast, ""
        self._show_cast(chosen, parcel)
        self.refresh()

    def _offer(self) -> None:
        self._offered_at = self._table.revision
        offer(self._newcomer, character_choices(self._table, self._engine))
        self._show_cast(self._foe.value or "", self._parcel.value)

    def _show_cast(self, chosen: str, parcel: str) -> None:
        cast, choices = self._cast, foe_choices(self._table, self._engine)
        records = {record for _, record in choices}
        chosen = chosen if chosen in records else cast.foe.record
        if chosen not in records:
            chosen = _LINKED
            choices.insert(0, (f"{cast.foe.name} (from the link)", chosen))
        with unheard(self._foe, self._choose_foes), unheard(self._parcel, self._unpack):
            self._foe.options = choices
            self._foe.value, self._parcel.value = chosen, parcel
        self._party.show(self._lines("party", "In the party"))
        self._others.show(self._lines("others", "With the foes"))
        set_shown(self._stale, self._packed(self._in_library()) != self._packed(cast))

    def _lines(self, side: str, about: str) -> Iterator[Line]:
        for one, number in Counter(getattr(self._cast, side)).items():
            name = shelves.label(one) + f" × {number}" * (number > 1)
            text = join(tag("strong", name), tag("small", about))
            key = f"{crc32(compact(one).encode()):08x}"
            yield key, one.name, text, partial(self._remove, side, one)

    def _choose_foes(self, change: Any) -> None:
        if change.new == _LINKED:
            return
        was_encounter = isinstance(self._table.thing(change.old), Encounter)
        try:
            self._face(change.new, replace(self._cast, others=()) if was_encounter else self._cast)
        except RulesError:
            self._show_cast(change.old, self._parcel.value)
            raise

    def _face(self, record: str, cast: Cast) -> None:
        """Set the party of this cast against a foe or an encounter."""
        groups = foe_groups(self._table, self._engine, record)
        (foe, number), *rest = sorted(groups, key=lambda group: -group[1])
        with self.changing_many():
            if isinstance(self._table.thing(record), Encounter):
                others = tuple(one for one, copies in rest for _ in range(copies))
                cast, self._number.value = replace(cast, others=others[:MOST_COMBATANTS]), number
            self._recast(replace(cast, foe=foe), record)

    def _add(self, side: str) -> None:
        newcomer = chosen_character(self._table, self._engine, self._newcomer.value)
        self._change(side, [*getattr(self._cast, side), newcomer])

    def _remove(self, side: str, one: object) -> None:
        left = list(getattr(self._cast, side))
        left.remove(one)
        self._change(side, left)

    def _change(self, side: str, members: list[Any]) -> None:
        changes: dict[str, Any] = {side: tuple(members)}
        self._recast(replace(self._cast, **changes))

    def _hand_over(self) -> None:
        everyone = self._cast.combatants(self._number.value)
        edits = starting_fight(self._table, self._engine, everyone, self._rules)
        hand_over(self._host, self._engine.name, edits)
