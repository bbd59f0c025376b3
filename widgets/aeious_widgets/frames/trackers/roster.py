"""Adding, changing and removing combatants, and setting the clock."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Protocol

import ipywidgets as widgets

from aeious import RulesError
from aeious.fights import Fight, read_roster, samples
from aeious.fights.columns import columns_of
from aeious.fights.fight import MOST_BYTES
from aeious.fights.scene import Game, Move, Scene, When, Who, removing, set_clock
from aeious.fights.stats import stats_of
from aeious.house_rules import text_of
from aeious_widgets.frames.trackers.forms import StatsForm, chosen, named, offer, section
from aeious_widgets.kit.files import upload
from aeious_widgets.kit.inputs import fold, menu, row
from aeious_widgets.live.markup import tag
from aeious_widgets.live.tree import set_shown


class Keeper(Protocol[Who, When]):
    """What the roster's forms need of the tracker that holds them."""

    fight: Fight[Who, When]

    def add(self, scene: Scene[Who, When], newcomers: Sequence[Who]) -> Move[Who, When]: ...

    def override(
        self, scene: Scene[Who, When], who: int, stats: dict[str, Any]
    ) -> Move[Who, When]: ...

    def attempt(self, action: Callable[[], str | None]) -> None: ...

    def button(
        self, text: str, action: Callable[[], str | None], style: str = ""
    ) -> widgets.Button: ...


def roster_box(game: Game[Who, When]) -> widgets.Textarea:
    sample = samples.first_lines(game)
    return widgets.Textarea(description="Type or paste a roster", placeholder=sample, rows=4)


def roster_advice(game: Game[Who, When]) -> str:
    stats = stats_of(game.combatant)
    titles = ", ".join(stats[name].title for name in columns_of(game))
    return (
        f"One combatant to a line. Only {stats['name'].title} and {stats[game.required].title} are "
        "needed. With a header, the columns may come in any order, and a Qty column makes copies. "
        f"Without one, the order is: {titles}."
    )


class RosterForms(Generic[Who, When]):
    def __init__(self, tracker: Keeper[Who, When]) -> None:
        self._tracker, self._game = tracker, tracker.fight.game
        stats = stats_of(self._game.combatant)
        self._typed = roster_box(self._game)
        add = tracker.button("Add to the fight", self._add_typed, "primary")
        opener = upload("Open a CSV file", MOST_BYTES, self._add_file)
        adding = section(
            "roster",
            {"text": self._typed, "add": add, "file": opener},
            self._typed,
            widgets.HTML(tag("p", roster_advice(self._game), cls="advice")),
            row(add, opener),
        )

        self._who, self._stats = menu("Whom to change", []), StatsForm(stats)
        self._who.observe(lambda _: self._show_stats(afresh=True), "value")
        apply = tracker.button("Apply the changes", self._override, "primary")
        remove = tracker.button("Remove from the fight", self._remove)
        self._editor = widgets.VBox([row(*self._stats.named.values()), row(apply, remove)])
        editing = section(
            "edit",
            {"who": self._who, **self._stats.named, "apply": apply, "remove": remove},
            self._who,
            self._editor,
        )
        self._clock = StatsForm(stats_of(self._game.clock))
        set_time = tracker.button("Set the clock", self._set_clock, "primary")
        clock = section(
            "clock",
            {**self._clock.named, "set": set_time},
            row(*self._clock.named.values(), set_time),
        )
        self._changing = fold("Change any number, or remove someone", editing, clock)
        self.folds = (self._changing, fold("Add combatants", adding))

    def refresh(self) -> None:
        scene = self._tracker.fight.scene
        set_shown(self._changing, bool(scene.combatants))
        offer(self._who, [("(choose)", 0), *named(scene.combatants)])
        self._show_stats()
        self._clock.show(scene.clock)

    def _show_stats(self, *, afresh: bool = False) -> None:
        known = next(
            (c for c in self._tracker.fight.scene.combatants if c.id == self._who.value), None
        )
        # With nobody chosen, a second tap on Remove cannot remove somebody else.
        set_shown(self._editor, known is not None)
        if known:
            self._stats.show(known, afresh=afresh)

    def _add_typed(self) -> str | None:
        news = self._add(self._typed.value)
        self._typed.value = ""
        return news

    def _add_file(self, name: str, content: Callable[[], bytes]) -> None:
        def adding() -> str | None:
            saved = content()
            try:
                return self._add(text_of(saved, "Save it as CSV, or paste it."))
            except RulesError as error:
                raise RulesError(f"{name}: {error}") from None

        self._tracker.attempt(adding)

    def _add(self, text: str) -> str:
        roster, fight = read_roster(text, self._game), self._tracker.fight
        fight.play(self._tracker.add, roster.combatants)
        return " ".join([fight.latest.text, *roster.notices])

    def _override(self) -> None:
        self._tracker.fight.play(self._tracker.override, chosen(self._who), self._stats.read())

    def _remove(self) -> None:
        self._tracker.fight.play(removing, chosen(self._who))

    def _set_clock(self) -> None:
        self._tracker.fight.play(set_clock, **self._clock.read())
