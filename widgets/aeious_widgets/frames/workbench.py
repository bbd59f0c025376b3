"""What both games' house-rules workbenches share: a control for each setting, and the file."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, RulesError, Ruleset
from aeious.balance import Shift
from aeious.house_rules import MOST_BYTES, read_rules, write_rules
from aeious.ruleset import GAMES, SETTINGS
from aeious.settings import Setting
from aeious.working import number
from aeious_widgets.edition import RULES_FILE
from aeious_widgets.frames.differences import changes_table
from aeious_widgets.kit.files import download_link, upload
from aeious_widgets.kit.inputs import LevelInput, button, fold, menu, pick, row, slider, switch
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.live.markup import join, tag
from aeious_widgets.live.tree import Detail, name_controls, refusal_html, set_shown

_GAMES = {"Both games": "both", **{f"{name} alone": game for game, name in GAMES.items()}}


class Workbench(Panel):
    """`compare` shows a Ruleset beside the rules as written. `leading` names the first sliders."""

    def __init__(
        self,
        game: str,
        rules: Ruleset,
        compare: Callable[[Ruleset], View],
        leading: Sequence[str],
        presets: Mapping[str, Mapping[str, object]],
        extras: Mapping[str, widgets.Widget],
    ) -> None:
        self._game, self._compare = game, compare
        settings = [setting for key, setting in SETTINGS.items() if key.startswith(f"{game}.")]
        self._controls = {setting.key: _control(setting) for setting in settings}
        self._title = widgets.Text(description="The edition's title", placeholder="Thursday table")
        self._games = menu("The edition holds", _GAMES.items())
        # One file serves both games, so what has no control here rides along.
        self._carried = widgets.Textarea(description="The other game's settings")
        set_shown(self._carried, False)
        self._download, self._notice = Detail(), widgets.HTML()
        self._set(rules)

        opener = upload("Open a file", MOST_BYTES, self._open)
        starts = {
            _slug(name): button(name, partial(self._start_from, changes))
            for name, changes in {"As written": {}, **presets}.items()
        }
        name_controls({"open": opener, **starts})
        others = [setting for setting in settings if setting.key not in leading]
        groups = list(dict.fromkeys(setting.group for setting in others))
        others.sort(key=lambda setting: groups.index(setting.group))
        folds = [
            fold(group, *(self._controls[setting.key] for setting in members))
            for group, members in groupby(others, lambda setting: setting.group)
        ]
        inputs = {key.removeprefix(f"{game}."): it for key, it in self._controls.items()}
        super().__init__(
            self._solve_for_inputs,
            inputs
            | {"title": self._title, "games": self._games, "carried": self._carried, **extras},
            [*(self._controls[key] for key in leading), *extras.values()],
            after=[fold("Start from a preset", row(*starts.values())), *folds],
        )
        keeping = [row(self._title, self._games), row(self._download, opener), self._notice]
        self.append(widgets.VBox([self._carried, *keeping], _dom_classes=("keep",)))
        self.add_class("workbench")
        first = (*(self._controls[key] for key in leading), *extras.values())
        self.prepared = [[control] for control in first]

    def _solve_for_inputs(self) -> View:
        self._notice.value = ""
        chosen = {key: control.value for key, control in self._controls.items()}
        games = list(GAMES) if self._games.value == "both" else [self._games.value]
        try:
            carried = read_rules(self._carried.value.encode(), "The link")
            rules = carried.changed(chosen | {"title": self._title.value, "games": games})
        except RulesError as error:
            # An answer and not a refusal, so that a reload keeps the half-finished work.
            self._download.value = ""
            return View(refusal_html(f"That cannot work. {_in_plain_words(str(error))}"))
        self._download.value = download_link(
            f"Download {RULES_FILE}", RULES_FILE, write_rules(rules)
        )
        view = self._compare(rules)
        return replace(view, tables=join(changes_table(rules, self._game), view.tables))

    def _set(self, rules: Ruleset) -> None:
        for key, control in self._controls.items():
            control.value = rules.value(key)
        self._title.value = rules.title
        self._games.value = rules.games[0] if len(rules.games) == 1 else "both"
        controlled = {"title", "games", *self._controls}
        rest = {key: value for key, value in rules.differences().items() if key not in controlled}
        self._carried.value = write_rules(AS_WRITTEN.changed(rest)) if rest else ""

    def _start_from(self, changes: Mapping[str, object]) -> None:
        with self.changing_many():
            for key, control in self._controls.items():
                control.value = changes.get(key, SETTINGS[key].default)

    def _open(self, name: str, content: Callable[[], bytes]) -> None:
        try:
            rules = read_rules(content(), name)
        except RulesError as error:
            message = refusal_html(f"{error} Your settings are unchanged.")
        else:
            with self.changing_many():
                self._set(rules)
            message = tag("p", f"Opened {name}.")
        self._notice.value = tag("div", message, role="alert")


def points(change: int) -> str:
    return f"+{change}" if change > 0 else number(change)


def shift_text(shift: Shift | None, scale: str) -> str:
    if shift is None:
        return "nobody"
    span = "and up" if shift.last is None else f"to {number(shift.last)}"
    span = "" if shift.last == shift.first else f" {span}"
    return f"{scale} {number(shift.first)}{span}, by up to {abs(shift.most)}"


def swing(shifts: Sequence[Shift | None]) -> str | None:
    """The largest gain and loss among these, or None if nothing moves."""
    sizes = [shift.most for shift in shifts if shift]
    if not sizes:
        return None
    if min(sizes) < 0 < max(sizes):
        return f"{points(min(sizes))} to {points(max(sizes))} points"
    most = max(sizes, key=abs)
    return f"Up to {points(most)} point{'s' * (abs(most) != 1)}"


def before_and_after(before: int, after: int) -> Markup:
    change = join(" ", tag("strong", f"({points(after - before)})")) if after != before else None
    return join(number(after), change)


def _control(setting: Setting) -> widgets.Widget:
    if setting.choices:
        return pick(setting.title, setting.choices)
    if isinstance(setting.default, bool):
        return switch(setting.title)
    if setting.high > 1000:
        return LevelInput(setting.title, int(setting.default))
    return slider(setting.title, int(setting.default), setting.low, setting.high)


def _in_plain_words(message: str) -> str:
    """The message with each key as the control that sets it is labelled."""
    return re.sub(
        r"\w+(?:\.\w+)+",
        lambda key: f"“{SETTINGS[key[0]].title}”" if key[0] in SETTINGS else key[0],
        message,
    )


def _slug(name: str) -> str:
    return "preset-" + re.sub(r"\W+", "-", name.lower())
