"""A tracker's frame: the status line, undo, the log, autosave and files."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, Generic

import ipywidgets as widgets
from markupsafe import Markup

from aeious import RulesError, Ruleset
from aeious.fights import Fight, samples
from aeious.fights.entries import Entry
from aeious.fights.fight import MOST_BYTES, NewerFormatError
from aeious.fights.scene import Game, Move, Scene, When, Who
from aeious_widgets.frames.kept_library import LIBRARY, STAGED, KeptLibrary
from aeious_widgets.frames.trackers.from_library import FromLibrary
from aeious_widgets.frames.trackers.roster import RosterForms
from aeious_widgets.kit.files import upload
from aeious_widgets.kit.html_pieces import badge, headline, working
from aeious_widgets.kit.inputs import button, fold, row
from aeious_widgets.live.hosts import OWN, Host, PageHost
from aeious_widgets.live.journals import StaleError
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.tree import Answer, name_controls, set_shown

_LOG_PAGE = 12
STORAGE_ADVICE = (
    "A browser may clear what it keeps: Safari deletes a site's data after seven days without a "
    "visit. Save to a file whatever must last."
)


class Tracker(widgets.VBox, Generic[Who, When]):
    """A game's tracker supplies `add`, `override`, `status`, `roll_call` and `show_controls`."""

    journals = (OWN, LIBRARY, STAGED)

    def __init__(
        self,
        game: Game[Who, When],
        rules: Ruleset,
        advance: widgets.Button,
        controls: Sequence[widgets.Widget],
        folds: Sequence[widgets.Widget],
    ) -> None:
        self.fight, self.rules = Fight(game, rules=rules), rules
        self._host: Host = PageHost()
        self._autosaving, self._warning, self._log_skip = True, "", 0
        self._answer, self._table, self._log = Answer(), widgets.HTML(), widgets.HTML()
        self._warnings, self._latest = widgets.HTML(), widgets.HTML()
        self._roster, self._library = RosterForms(self), FromLibrary(self)
        self._buttons = buttons = {
            "undo": self.button("Undo", self._undo),
            "redo": self.button("Redo", self._redo),
            "next": advance,
            "example": self.button("Load example", self._load_example),
            "new": self.button("New fight", lambda: self.fight.start(rules=self.rules)),
            "save": button("Save to a file", self._save),
            "open": upload("Open a saved fight", MOST_BYTES, self._open),
            "earlier": button("Earlier", partial(self._turn_log, _LOG_PAGE)),
            "later": button("Later", partial(self._turn_log, -_LOG_PAGE)),
        }
        name_controls(buttons)
        self._playing = widgets.VBox([*controls, self._latest, self._table, *folds])
        self._paging = row(buttons["earlier"], buttons["later"])
        parts = [
            self._answer,
            self._warnings,
            row(buttons["undo"], buttons["redo"], advance),
            self._playing,
            self._library.form,
            *self._roster.folds,
            fold("The log", self._log, self._paging, opened=True),
            row(*(buttons[name] for name in ("example", "new", "save", "open"))),
            widgets.HTML(tag("p", STORAGE_ADVICE, cls="advice")),
        ]
        super().__init__(parts, _dom_classes=("tracker",))
        self.refresh()

    def add(self, scene: Scene[Who, When], newcomers: Sequence[Who]) -> Move[Who, When]:
        raise NotImplementedError

    def override(self, scene: Scene[Who, When], who: int, stats: dict[str, Any]) -> Move[Who, When]:
        raise NotImplementedError

    def status(self) -> tuple[str, Content]:
        """Where the fight stands, and a remark on it."""
        raise NotImplementedError

    def roll_call(self) -> Markup:
        raise NotImplementedError

    def show_controls(self) -> None:
        """Bring the game's own controls up to date with the scene."""
        raise NotImplementedError

    @property
    def scene(self) -> Scene[Who, When]:
        return self.fight.scene

    def button(
        self, text: str, action: Callable[[], str | None], style: str = ""
    ) -> widgets.Button:
        return button(text, partial(self.attempt, action), style)

    def attempt(self, action: Callable[[], str | None]) -> None:
        """Do something to the fight and autosave it, or say why it is refused."""
        before = self.fight.latest
        try:
            news: Content = action()
        except RulesError as error:
            news = tag("strong", str(error), cls="refusal")
        if self.fight.latest is not before:
            self._log_skip = 0
            news = self._autosave() or news or self.fight.latest.text
        self.refresh(news)

    def refresh(self, news: Content = None) -> None:
        scene, latest = self.scene, self.fight.latest
        title, remark = self.status()
        if not scene.combatants:
            remark = "Nobody is here yet. Add combatants, or load the example."
        self._answer.show(join(headline(title, remark), tag("p", news, cls="news")))
        warnings = [self._warning]
        if scene.rules != self.rules:
            warnings.append(
                "This fight keeps the rules that it began with, which differ from this edition's."
            )
        self._warnings.value = join(tag("p", w, cls="warning", role="alert") for w in warnings if w)
        self._buttons["undo"].disabled = not self.fight.can_undo
        self._buttons["redo"].disabled = not self.fight.can_redo
        set_shown(self._playing, bool(scene.combatants))
        self._latest.value = working(steps) if (steps := latest.working) else ""
        self._table.value = self.roll_call()
        self.show_controls()
        self._roster.refresh()
        self._show_log()

    def keep_in(self, host: Host) -> None:
        """Autosave there from now on, and take up whatever it holds."""
        self._host, kept = host, KeptLibrary(self.fight.game, host)
        self._library.read(kept)
        self._restore()
        with suppress(RulesError):  # a damaged hand-over leaves the fight as it is
            if staged := kept.take_staged():
                self.attempt(partial(self._start, staged))

    def _restore(self) -> None:
        self.fight = Fight(self.fight.game, rules=self.rules)
        try:
            self.fight.restore(self._host.journal().read())
        except (NewerFormatError, OSError) as error:
            self._autosaving = False
            self._warning = f"Autosave is off, to spare a fight that cannot be read here. {error}"
        except RulesError as error:
            self._warning = f"Part of the autosave was lost, and this is the rest. {error}"
        self.refresh(self.fight.latest.text if self.scene.combatants else None)

    def _autosave(self) -> Content:
        if not self._autosaving:
            return None
        line, restart = self.fight.changes()
        try:
            self._host.journal().write(line, restart=restart)
            self._warning = ""
        except OSError as error:
            self._warning = f"The fight is not being autosaved: {error.strerror}."
        except StaleError:
            self._restore()
            moved_on = "This fight has moved on in another notebook, so that was not applied."
            return tag("strong", moved_on, cls="refusal")
        return None

    def _undo(self) -> str:
        undone = self.fight.latest.text
        self.fight.undo()
        return f"Undone: {undone}"

    def _redo(self) -> None:
        self.fight.redo()

    def _load_example(self) -> None:
        self._start(samples.example(self.fight.game))

    def _start(self, everyone: Sequence[Who]) -> None:
        self.fight.start(lambda scene: self.add(scene, everyone), rules=self.rules)

    def _save(self) -> None:
        try:
            self.refresh(self._host.offer(f"{self.fight.game.name}-fight.json", self.fight.save()))
        except OSError as error:
            self.refresh(tag("strong", f"It could not be saved: {error.strerror}.", cls="refusal"))

    def _open(self, name: str, content: Callable[[], bytes]) -> None:
        def opening() -> str:
            self.fight.open(content(), name)
            return f"Opened {name}."

        self.attempt(opening)

    def _turn_log(self, by: int) -> None:
        self._log_skip += by
        self._show_log()

    def _show_log(self) -> None:
        entries = self.fight.log(_LOG_PAGE, self._log_skip)
        lines = join(map(_log_line, reversed(entries)))
        self._log.value = tag("ol", lines, reversed=True, start=entries[-1].place + 1, cls="log")
        self._buttons["earlier"].disabled = entries[0].place == 0
        self._buttons["later"].disabled = self._log_skip == 0
        set_shown(self._paging, self.fight.latest.place >= _LOG_PAGE)


@lru_cache(maxsize=2 * _LOG_PAGE)
def _log_line(entry: Entry[Any, Any]) -> Markup:
    steps = [join(step.text, badge(step.label), " ") for step in entry.working]
    return tag("li", entry.text, tag("small", steps) if steps else None)
