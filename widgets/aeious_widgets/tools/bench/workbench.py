"""What both games' house-rules workbenches share: one draft, its controls, and its uses."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any
from zlib import crc32

import ipywidgets as widgets

from aeious import AS_WRITTEN, RulesError, Ruleset
from aeious.core.setting import Value
from aeious.settings.content import LISTS
from aeious.settings.house_rules import MOST_BYTES, read_rules, write_rules
from aeious.settings.ruleset import GAMES, SETTINGS
from aeious.table import library
from aeious.tuning.balance import effects
from aeious_widgets.edition import RULES_FILE, rules_id
from aeious_widgets.kit.files import download_link, upload
from aeious_widgets.kit.inputs import button, fold, menu, row
from aeious_widgets.kit.panel import ToolPanel, View
from aeious_widgets.live.hosts import Host, PageHost
from aeious_widgets.live.internals import css, set_classes
from aeious_widgets.live.journals import StaleError
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.state import State
from aeious_widgets.live.tree import Detail, name_controls, refusal_html, walk
from aeious_widgets.tools.bench.change_list import Lines, change_lines
from aeious_widgets.tools.bench.change_report import effects_headline, effects_tables
from aeious_widgets.tools.bench.content_editor import ContentEditor
from aeious_widgets.tools.bench.draft import Changes, Draft, changes_between, settled
from aeious_widgets.tools.bench.goal_seek import GoalSeek
from aeious_widgets.tools.bench.matchup import first_pair
from aeious_widgets.tools.bench.setting_controls import SettingControls, in_plain_words
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.kept_library import LIBRARY, KeptLibrary
from aeious_widgets.tools.reference.differences import changes_in_words
from aeious_widgets.tools.reference.rules_link import rules_sharing

DRAFT = "draft"
_GAMES = {"Both games": "both", **{f"{name} alone": game for game, name in GAMES.items()}}


class Workbench(ToolPanel):
    """The controls start at the published rules, so that a link means the same to every reader."""

    journals = (DRAFT, LIBRARY)
    resets_itself = True
    children: tuple[widgets.Widget, ...]

    def __init__(self, game: Game[Any, Any], rules: Ruleset, published: Ruleset | None) -> None:
        self._game, self._comparison = game, game.comparison()
        self._in_force, self._published = rules.differences(), (published or rules).differences()
        self._draft = Draft(self._published)
        self._host: Host | None = None
        self._pair = first_pair(KeptLibrary(game.engine))
        self._showing, self._filling = False, ""
        self._settings = SettingControls(game.name)
        self._title = widgets.Text(description="The edition's title", placeholder="Thursday table")
        self._games = menu("The edition holds", _GAMES.items())
        # One link serves both games, so what has no control here rides along.
        self._carried = State("carried", in_link=True)
        self._fill = State("fill", in_link=True)  # the Missing note to write a rule for
        self._editor = ContentEditor(game.name)
        self._writing = fold("Your table's own rules, weapons and tables", self._editor)
        self._goal = GoalSeek(game.name, game.goal, self._rules, self._apply)
        self._changes, self._heading = Lines("reset", "Reset"), widgets.HTML()
        self._download, self._sharing, self._notice = Detail(), Detail(), widgets.HTML()
        self._play = button("Play with these rules", self._put_in_force, "primary")
        self._undo = button("Undo", self._take_back)
        self._controls = {**self._settings.by_key, "title": self._title}
        self._show_draft()

        for key, control in self._controls.items():
            control.observe(partial(self._edited, lambda key, value: {key: value}, key), "value")
        self._games.observe(partial(self._edited, _games_from, "games"), "value")
        self._editor.observe(partial(self._edited, _lists_from, ""), "value")
        self._carried.observe(partial(self._edited, self._carried_from, ""), "value")
        self._fill.observe(self._begin_filling, "value")
        self._lay_out()

    def _lay_out(self) -> None:
        game, own = self._game, dict.fromkeys(self._settings.by_key)
        starts = {
            _slug(name): button(name, partial(self._do, f"“{name}”", own | dict(changes)))
            for name, changes in {"As written": {}, **game.presets}.items()
        }
        opener = upload("Open a file", MOST_BYTES, self._open)
        resets = {
            "reset": button("Reset all", lambda: self._replace("Reset", self._published)),
            "in-force": button(
                "Back to the rules in force", lambda: self._replace("going back", self._in_force)
            ),
        }
        inputs = {key.removeprefix(f"{self._game.name}."): it for key, it in self._controls.items()}
        inputs |= {"games": self._games, "carried": self._carried, "fill": self._fill}
        name_controls({"open": opener, "play": self._play, "undo": self._undo})
        name_controls(starts | resets | inputs)
        self._journaled = {part for control in inputs.values() for part in walk(control)}
        super().__init__(
            self._compared,
            self._comparison.controls,
            [*self._settings.laid_out(game.leading_settings), *self._comparison.controls.values()],
            after=[
                fold("Start from a preset", row(*starts.values())),
                fold("Start from a goal", self._goal),
                *self._settings.folds(without=game.leading_settings),
            ],
        )
        answer, *tuning, reasons = self.children
        keeping = [
            *(self._writing, self._heading, self._changes, row(*resets.values())),
            *(row(self._title, self._games), row(self._download, opener)),
        ]
        self.children = (
            answer,
            widgets.VBox(tuning, **css("panel")),
            widgets.VBox([*keeping, self._carried, self._fill], **css("draft")),
            reasons,
            widgets.VBox(
                [self._notice, self._sharing, row(self._play, self._undo)], **css("deeds")
            ),
        )
        set_classes(self, "workbench")
        first = (
            *(self._controls[key] for key in game.leading_settings),
            *self._comparison.controls.values(),
        )
        self.prepared = [[control] for control in first]

    @property
    def journaled(self) -> set[widgets.Widget]:
        return self._journaled

    def keep_in(self, host: Host) -> None:
        """Take up the kept draft. A link's values are set by now, and go on top of it."""
        linked = changes_between(self._published, self._draft.changes) if not self._host else {}
        address, notice = self._address(), ""
        self._host, self._draft = host, Draft(self._in_force)
        self._pair = first_pair(KeptLibrary(library.GAMES[self._game.name], host))
        try:
            for line in host.journal(DRAFT).read()[-1:]:
                self._draft = Draft.from_line(line)
        except RulesError as error:
            notice = refusal_html(f"Your kept draft could not be opened. {error}")
        is_new_link = bool(linked) and self._draft.addresses.get(self._game.name) != address
        if is_new_link and self._draft.changes == self._published:
            self._draft.update(linked)
        elif is_new_link:
            own = {key: self._published.get(key) for key in self._settings.by_key}
            if self._draft.do("opening the link", self._draft.linked(own | linked)):
                notice = tag("p", "The link changed your draft. Undo brings yours back.")
        self._show_draft()
        self.refresh()
        self._say(notice)
        # A reader who has only looked keeps no draft, and so goes on following the rules in force.
        if is_new_link or (self._draft.addresses and not notice):
            self._keep()
        if self._filling:
            self._editor.begin(self._game.name, fills=self._filling)
            self._filling = ""

    def _rules(self) -> Ruleset:
        return AS_WRITTEN.changed(self._draft.changes)

    def _compared(self) -> View:
        changes = self._draft.changes
        self._changes.show(change_lines(changes, self._do))
        heading = "Your changes, in both games" if changes else "Both games are as written."
        self._heading.value = tag("p", tag("strong", heading))
        self._undo.disabled = not self._draft.undoable
        self._undo.tooltip = "".join(f"Undo {deed}" for deed, _ in self._draft.undoable[-1:])
        self._download.value = self._sharing.value = ""
        try:
            rules = self._rules()
        except RulesError as error:
            # An answer and not a refusal, so that the link keeps the half-finished work.
            self._play.disabled = True
            self._settings.tell_effects({}, [], "")
            return View(refusal_html(f"That cannot work. {in_plain_words(str(error))}"))
        self._play.disabled = False
        text = f"Download {RULES_FILE}"
        self._download.value = download_link(text, RULES_FILE, write_rules(rules))
        if self._host and self._draft.played and self._draft.played == rules_id(rules):
            offer = tag("summary", "Give these rules to your players")
            self._sharing.value = tag("details", offer, rules_sharing(rules, self._host))
        found = effects(self._game.name, AS_WRITTEN, rules)
        view = self._comparison.view(*self._pair, rules)
        self._settings.tell_effects(changes, found, "No figure that is measured here moves.")
        own = len(changes.keys() & self._settings.by_key) + len(rules.content(self._game.name))
        answer = effects_headline(found, own, GAMES[self._game.name], view.answer)
        return View(answer, view.picture, tables=join(effects_tables(found), view.tables))

    def _show_draft(self) -> None:
        changes, self._showing = self._draft.changes, True
        try:
            for key, control in self._controls.items():
                control.value = changes.get(key, AS_WRITTEN.value(key))
            self._games.value = changes["games"][0] if "games" in changes else "both"
            self._editor.value = {key: changes[key] for key in LISTS if key in changes}
            rest = self._without_controls(changes)
            self._carried.value = write_rules(settled(rest)[0]) if rest else ""
        finally:
            self._showing = False

    def _without_controls(self, changes: Changes) -> Changes:
        return {key: it for key, it in changes.items() if key not in {"games", *self._controls}}

    def _carried_from(self, _: str, text: str) -> Changes:
        carried = read_rules(text.encode(), "The link").differences()
        return self._without_controls(changes_between(self._draft.changes, carried))

    def _address(self) -> str:
        linked = (*self._controls.values(), self._games, self._carried)
        return f"{crc32(ascii([control.value for control in linked]).encode()):08x}"

    def _edited(self, meaning: Callable[[str, Any], Changes], key: str, change: Any) -> None:
        if not self._showing:
            self._draft.update(meaning(key, change.new))
            self._moved_on(redraw=not key)

    def _moved_on(self, notice: str = "", *, redraw: bool = True) -> None:
        if redraw:
            self._show_draft()
        self._goal.forget()
        self.refresh()
        self._say(notice and tag("p", notice))
        self._keep()

    def _keep(self) -> None:
        if self._host is None:
            return
        self._draft.addresses[self._game.name] = self._address()
        try:
            self._host.journal(DRAFT).write(self._draft.to_line(), restart=True)
        except StaleError:
            self.keep_in(self._host)
            self._say(refusal_html("The draft moved on in another notebook. Here it is now."))
        except OSError as error:
            self._say(refusal_html(f"The draft is not being kept: {error.strerror}. Download it."))

    def _say(self, html: str) -> None:
        self._notice.value = html and tag("div", html, role="alert")

    def _do(self, deed: str, values: Changes) -> None:
        changed = self._draft.do(deed, values)
        self._moved_on(f"You can undo {deed}." if changed else "That changes nothing.")

    def _replace(self, deed: str, changes: Changes) -> None:
        self._do(deed, changes_between(self._draft.changes, changes))

    def _apply(self, key: str, value: Value) -> None:
        self._do(f"setting {SETTINGS[key].title}", {key: value})

    def _take_back(self) -> None:
        self._moved_on(f"Undid {self._draft.undo()}.")

    def _open(self, name: str, content: Callable[[], bytes]) -> None:
        """A file replaces each game that it speaks of, and leaves the other as it is."""
        try:
            opened = read_rules(content(), name)
        except RulesError as error:
            self._say(refusal_html(f"{error} Your settings are unchanged."))
            return
        self._draft.do(f"opening {name}", self._draft.overlaid(opened, self._game.name))
        self._moved_on(f"Opened {name}. You can undo that.")

    def _put_in_force(self) -> None:
        rules = self._rules()
        try:
            said = (self._host or PageHost()).play(rules, changes_in_words(rules))
        except OSError as error:
            self._say(refusal_html(f"{RULES_FILE} could not be written: {error.strerror}."))
            return
        self._in_force, self._draft.played = rules.differences(), rules_id(rules)
        self._moved_on(said)

    def _begin_filling(self, change: Any) -> None:
        if change.new:
            self._fill.value = ""  # or the link would ask again on every reload
            self._editor.begin(self._game.name, fills=change.new)
            self._filling, self._writing.selected_index = change.new, 0


def _games_from(key: str, choice: str) -> Changes:
    return {key: None if choice == "both" else (choice,)}


def _lists_from(_: str, lists: Changes) -> Changes:
    return {key: lists.get(key) for key in LISTS}


def _slug(name: str) -> str:
    return "preset-" + re.sub(r"\W+", "-", name.lower())
