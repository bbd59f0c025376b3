"""The library's page: three shelves, and what can be done with the thing that is tapped."""

from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import quote

import ipywidgets as widgets

from aeious import RulesError, Ruleset
from aeious.core.stats import stats_of
from aeious.core.working import number
from aeious.table import samples
from aeious.table.library import Encounter, Shelf
from aeious_widgets.kit.form_parts import section
from aeious_widgets.kit.inputs import button, pick, row
from aeious_widgets.live.abilities import Abilities, Role
from aeious_widgets.live.hosts import Host
from aeious_widgets.live.internals import css
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.tree import Answer, name_controls, set_shown
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.kept_library import LIBRARY, STAGED, KeptLibrary
from aeious_widgets.tools.library import edits
from aeious_widgets.tools.library.edits import Kept, Thing
from aeious_widgets.tools.library.encounter_form import EncounterForm
from aeious_widgets.tools.library.listing import Listing
from aeious_widgets.tools.library.transfers import Action, Transfers

_ADVICE = {
    Shelf.PARTY: "The samples are our own. They stand in until the party has a hero of yours.",
    Shelf.BESTIARY: "The samples are our own, since the sources have no bestiary.",
    Shelf.ENCOUNTERS: "An encounter is a named group of foes, ready to run against the party.",
}


class LibraryPage(Abilities, widgets.VBox):
    role = Role.TOOL
    journals = (LIBRARY, STAGED)
    offers_link = False

    def __init__(self, game: Game[Any, Any], rules: Ruleset) -> None:
        self._kept: Kept = KeptLibrary(game.equipped(rules))
        self._summary = game.summary
        self._chosen: Thing | None = None
        self._answer, self._warning, self._advice = Answer(), widgets.HTML(), widgets.HTML()
        self._shelves = pick("Shelf", [(shelf.title(), shelf.value) for shelf in Shelf])
        self._shelves.observe(lambda _: self._turn_to(""), "value")
        self._undo = button("Undo", partial(self._attempt, self._take_back))
        name_controls({"shelf": self._shelves, "undo": self._undo}, in_link=False)
        self._form = EncounterForm(self._attempt)
        self._listing = Listing(self._tools(), self._describe, self._refresh)
        self._name = widgets.Text()
        self._add = button("Add", partial(self._attempt, self._add_new), "primary")
        adding = {"name": self._name, "add": self._add}
        self._transfers = Transfers(self._kept, rules, self._attempt)
        parts = [
            widgets.HBox([self._answer, self._undo], **css("standing")),
            *(self._warning, self._shelves, self._listing, self._advice),
            section("new", adding, row(*adding.values())),
            self._transfers,
        ]
        super().__init__(parts, **css("library"))
        self._refresh()

    def keep_in(self, host: Host) -> None:
        self._kept = KeptLibrary(self._kept.game, host)
        self._refresh()

    @property
    def _shelf(self) -> Shelf:
        return Shelf(self._shelves.value)

    def _tools(self) -> widgets.Widget:
        def tool(text: str, action: Callable[[Kept, Any], str], style: str = "") -> widgets.Button:
            return button(text, lambda: self._attempt(lambda k: action(k, self._chosen)), style)

        self._link = widgets.HTML(**css("onward"))
        self._buttons = {
            "run": tool("Run this fight", self._run, "primary"),
            "go": tool("", self._go),
            "copy": tool("Duplicate", self._duplicate),
            "move": tool("", lambda kept, one: edits.move(kept, one, self._other_shelf)),
            "delete": tool("Delete", edits.delete),
        }
        name_controls(self._buttons)
        run, *others = self._buttons.values()
        return widgets.VBox([self._form, row(run, self._link, *others)], **css("tools"))

    @property
    def _other_shelf(self) -> Shelf:
        return Shelf.BESTIARY if self._shelf is Shelf.PARTY else Shelf.PARTY

    def _attempt(self, action: Action) -> None:
        news: Content
        try:
            news = action(self._kept)
        except RulesError as error:
            news = tag("strong", str(error), cls="refusal")
        except OSError as error:
            news = tag("strong", f"It could not be saved: {error.strerror}.", cls="refusal")
        self._refresh(news)

    def _refresh(self, news: Content = None) -> None:
        kept, shelf = self._kept, self._shelf
        own = {one: kept.library.shelved(kept.game, one) for one in Shelf}
        counts = (edits.counted(one, len(things)) for one, things in own.items() if things)
        standing = ", ".join(counts) or "Only samples so far"
        news = tag("p", news or "Tap a name to see what you can do with it.", cls="news")
        self._answer.show(join(tag("p", standing, cls="counts"), " ", news))
        self._warning.value = kept.warning and tag("p", kept.warning, cls="warning", role="alert")
        self._undo.disabled = not kept.library.can_undo
        self._advice.value = tag("p", _ADVICE[shelf], cls="advice")
        self._name.description = f"A new {edits.NOUNS[shelf]}'s name"
        ours = {Shelf.PARTY: samples.heroes, Shelf.BESTIARY: samples.foes}.get(shelf)
        things = sorted(own[shelf], key=lambda one: one.name.casefold())
        chosen = self._listing.show([*things, *(ours(kept.game) if ours else ())], kept.label)
        self._chosen = chosen
        if chosen:
            self._show_tools(chosen)

    def _show_tools(self, thing: Thing) -> None:
        kept, buttons = self._kept, self._buttons
        is_encounter, is_own = isinstance(thing, Encounter), thing.record in kept.library.items
        if isinstance(thing, Encounter):
            self._form.show(kept, thing)
            words, address = (
                "Forecast it",
                f"forecast.html?v=1&{kept.game.name}_forecast.encounter={quote(thing.record)}",
            )
        else:
            words = "Open the sheet"
            address = f"sheet.html?v=1&{kept.game.name}_sheet.who={quote(thing.record)}"
        # A notebook has no addresses, so there a button turns the page.
        self._link.value = tag("a", words, href=address, cls="button") if kept.host.site else ""
        buttons["go"].description = words
        buttons["move"].description = f"Move to the {self._other_shelf}"
        shown = {"run": is_encounter, "go": not kept.host.site, "delete": is_own}
        for name, visible in (shown | {"move": is_own and not is_encounter}).items():
            set_shown(buttons[name], visible)
            buttons[name].disabled = not visible
        set_shown(self._form, is_encounter)

    def _describe(self, thing: Thing) -> str:
        if isinstance(thing, Encounter):
            return ", ".join(edits.told(self._kept, one) for one in thing.groups) or "No foes yet"
        stats, values = stats_of(type(thing)), vars(thing)
        known = (name for name in self._summary if values[name] is not None)
        return " · ".join(f"{stats[name].title}\xa0{number(values[name])}" for name in known)

    def _turn_to(self, record: str) -> None:
        self._listing.choose(record)
        self._refresh()

    def _add_new(self, kept: Kept) -> str:
        record = edits.add(kept, self._shelf, self._name.value)
        self._name.value = ""
        return self._added(record)

    def _duplicate(self, kept: Kept, thing: Thing) -> str:
        return self._added(edits.duplicate(kept, self._shelf, thing))

    def _added(self, record: str) -> str:
        self._listing.choose(record)
        return f"Added {self._kept.library.items[record].thing.name}."

    def _take_back(self, kept: Kept) -> str:
        with kept.changing() as library:
            library.undo()
        self._transfers.withdraw_offer()
        return "The last change is undone."

    def _run(self, kept: Kept, encounter: Encounter) -> str:
        if not encounter.groups:
            raise RulesError(f"Add a foe to {encounter.name} first.")
        kept.stage([*kept.party(), *kept.foes_of(encounter.groups)])
        kept.host.go(f"{kept.game.name}/tracker")
        return f"{encounter.name} is ready in the tracker."

    def _go(self, kept: Kept, thing: Thing) -> str:
        page = "forecast" if isinstance(thing, Encounter) else "sheet"
        kept.host.go(f"{kept.game.name}/{page}")
        return f"Choose {thing.name} on the {page}'s page."
