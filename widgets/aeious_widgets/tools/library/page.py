"""The library's page: three shelves, and what can be done with the thing that is tapped."""

from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import quote

import ipywidgets as widgets

from aeious import RulesError, Ruleset
from aeious.core.working import count
from aeious.table import samples, shelves, shelving
from aeious.table.bookmarks import leave_bookmark
from aeious.table.characters import Shelf
from aeious.table.encounters import Encounter
from aeious.table.fights import starting_fight
from aeious.table.ledger.changes import Change
from aeious.table.rosters import counted
from aeious_widgets.kit.form_parts import section
from aeious_widgets.kit.inputs import pick, row
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.state import unheard
from aeious_widgets.live.tree import Answer, name_controls
from aeious_widgets.tools.arrivals.control import Arrivals
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.handing_over import hand_over
from aeious_widgets.tools.library.encounter_form import EncounterForm
from aeious_widgets.tools.library.listing import Listing, Thing
from aeious_widgets.tools.library.rosters import Rosters
from aeious_widgets.tools.library.rows import about
from aeious_widgets.tools.safekeeping import Safekeeping
from aeious_widgets.tools.table_tool import TableTool

_ENCOUNTERS = "encounters"
_NOUNS = {Shelf.PARTY.value: "hero", Shelf.BESTIARY.value: "foe", _ENCOUNTERS: "encounter"}
_SAMPLES = {Shelf.PARTY.value: samples.heroes, Shelf.BESTIARY.value: samples.foes}
_ADVICE = {
    Shelf.PARTY.value: "The samples are not in your party. They stand in until you add a hero.",
    Shelf.BESTIARY.value: "The samples are our own, since the sources have no bestiary.",
    _ENCOUNTERS: "An encounter is a named group of foes, ready to run against the party.",
}


class LibraryPage(TableTool):
    offers_link = False

    def __init__(self, game: Game[Any, Any], rules: Ruleset) -> None:
        super().__init__(f"{game.name}/library")
        self._game, self._engine, self._rules = game, game.engine, rules
        self._answer, self._advice = Answer(), widgets.HTML()
        self._shelf = pick("Show", [(shelf.title(), shelf) for shelf in _NOUNS])
        self._shelf.observe(self._change_shelf, "value")
        name_controls({"shelf": self._shelf}, in_link=False)
        self._form = EncounterForm(self, self._engine, self._chosen)
        self._make_tools()
        self._listing = Listing(self._tools, lambda one: about(self.table, game, one), self._browse)
        self._name = widgets.Text()
        adding = {"name": self._name, "add": self.button("Add", self._add_new, "primary")}
        self._rosters = Rosters(self, game.equipped(rules), self._turn_to)
        self._arrivals = Arrivals(
            self, arrived=self._show_arrival, other=self._rosters.import_file, other_name="a roster"
        )
        self._safekeeping = Safekeeping(self)
        self.children = [
            widgets.HBox([self._answer, self.undo_button], **css("standing")),
            *(self._shelf, self._listing, self._advice),
            section("new", adding, row(*adding.values())),
            *(self._rosters, self._arrivals, self._safekeeping),
        ]
        self.add_class("library")
        self.refresh()

    def _make_tools(self) -> None:
        def tool(text: str, action: Callable[[Any], Any], style: str = "") -> widgets.Button:
            return self.button(text, lambda: action(self._chosen()), style)

        self._link = widgets.HTML(**css("onward"))
        self._buttons = {
            "run": tool("Run this fight", self._run, "primary"),
            "go": tool("", self._go),
            "copy": tool("Duplicate", self._duplicate),
            "move": tool("", lambda one: shelving.moving(one, self._other_shelf)),
            "delete": tool("Delete", lambda one: shelving.deleting(self.table, self._engine, one)),
        }
        name_controls(self._buttons)
        self._actions, self._tools = row(), widgets.VBox(**css("tools"))

    def draw(self) -> None:
        table, engine, shelf = self.table, self._engine, self._shelf.value
        own: dict[str, list[Any]] = {one.value: table.characters(engine, one) for one in Shelf}
        counts = [counted(one, len(own[one])) for one in Shelf if own[one]]
        own[_ENCOUNTERS] = table.encounters(engine)
        if own[_ENCOUNTERS]:
            counts.append(count(len(own[_ENCOUNTERS]), "encounter"))
        standing = tag("p", ", ".join(counts) or "Only samples so far", cls="counts")
        news = self.news("Tap a name to see what you can do with it.")
        self._answer.show(join(standing, " ", news))
        self._advice.value = tag("p", _ADVICE[shelf], cls="advice")
        self._name.description = f"A new {_NOUNS[shelf]}'s name"
        things = sorted(own[shelf], key=lambda one: one.name.casefold())
        ours = _SAMPLES[shelf](engine) if shelf in _SAMPLES else []
        if chosen := self._listing.show([*things, *ours]):
            self._show_tools(chosen)
        for part in (self._rosters, self._arrivals, self._safekeeping):
            part.draw()

    def _show_tools(self, thing: Thing) -> None:
        buttons, (words, page, key) = self._buttons, _onward(thing)
        address = f"{page}.html?v=1&{self._game.name}_{page}.{key}={quote(thing.record)}"
        self._link.value = tag("a", words, href=address, cls="button")
        buttons["go"].description = words
        buttons["move"].description = f"Move to the {self._other_shelf}"
        for one in buttons.values():
            marks(one).subject = thing.record
        # A notebook has no addresses, so there a button turns the page.
        actions = [self._link if self.host.site else buttons["go"], buttons["copy"]]
        if isinstance(thing, Encounter):
            self._form.show(thing)
            self._actions.children = [buttons["run"], *actions, buttons["delete"]]
            self._tools.children = [self._form, self._actions]
        else:
            for_own = [] if shelves.is_sample(thing) else [buttons["move"], buttons["delete"]]
            self._actions.children = [*actions, *for_own]
            self._tools.children = [self._actions]

    @property
    def _other_shelf(self) -> Shelf:
        return Shelf.BESTIARY if self._shelf.value == Shelf.PARTY else Shelf.PARTY

    def _chosen(self) -> Any:
        """As the table has it now, which another tab may have changed."""
        record = self._listing.chosen
        if found := self.table.character(self._engine, record) or self.table.thing(record):
            return found
        raise RulesError("It has been deleted in another tab. The history can bring it back.")

    def _change_shelf(self, _: object) -> None:
        self._listing.choose("")
        self._browse()

    def _browse(self) -> None:
        """Looking elsewhere clears the news of the last action."""
        self.attempt(lambda: None)

    def _turn_to(self, record: str) -> None:
        with unheard(self._shelf, self._change_shelf):
            self._shelf.value = self.table.fields(record).get("shelf", _ENCOUNTERS)
        self._listing.choose(record)

    def _show_arrival(self, records: Sequence[str]) -> None:
        if ours := [one for one in records if self.table.character(self._engine, one)]:
            self._turn_to(ours[0])

    def _add_new(self) -> Content:
        shelf, engine = self._shelf.value, self._engine
        name = self._name.value.strip() or f"New {_NOUNS[shelf]}"
        if shelf == _ENCOUNTERS:
            change = shelving.planning(self.table, engine, Encounter(name=name))
        else:
            who = engine.combatant(name=name)
            change = shelving.shelving(self.table, engine, Shelf(shelf), who)
        said = self._make_new(change)
        self._name.value = ""
        return said

    def _duplicate(self, thing: Thing) -> Content:
        return self._make_new(shelving.copying(self.table, self._engine, thing))

    def _make_new(self, change: Change) -> Content:
        said, [record] = self.make(change), change.edits
        self._turn_to(record)
        return said

    def _run(self, encounter: Encounter) -> str:
        table, engine = self.table, self._engine
        if not (foes := table.foes_of(engine, encounter)):
            raise RulesError(f"Add a foe to {encounter.name} first.")
        edits = starting_fight(table, engine, [*shelves.party(table, engine), *foes], self._rules)
        return hand_over(self.host, engine.name, edits, f"The fight “{encounter.name}” begins.")

    def _go(self, thing: Thing) -> str:
        _, page, _ = _onward(thing)
        leave_bookmark(self.table, f"{self._game.name}/{page}", thing.record)
        self.host.go(f"{self._game.name}/{page}")
        return f"Opening {thing.name} in the {page}."


def _onward(thing: Thing) -> tuple[str, str, str]:
    """The words of its link, the page that opens it, and the key that names it there."""
    if isinstance(thing, Encounter):
        return "Forecast this fight", "forecast", "encounter"
    return "Open the sheet", "sheet", "who"
